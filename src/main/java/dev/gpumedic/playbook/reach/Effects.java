package dev.gpumedic.playbook.reach;

import dev.gpumedic.change.Reach;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.support.Words;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Collects effects. One whose evidence is unread becomes an unknown one, and spoils no other. */
final class Effects {
  private final Set<Reach.Effect> found = new LinkedHashSet<>();
  private final Consumer<Unknown> lacking;

  Effects(Consumer<Unknown> lacking) {
    this.lacking = lacking;
  }

  void attempt(Runnable analysis) {
    Unknown.askToRun(this::lack, analysis);
  }

  private void lack(Unknown unknown) {
    lacking.accept(unknown);
    unknown(
        "gpumedic could not read "
            + Words.list(
                Stream.concat(
                        unknown.needs().stream().map(Need::describe),
                        unknown.gaps().stream().map(Unknown.Gap::what))
                    .toList()));
  }

  void harmless(String what) {
    found.add(Reach.Effect.harmless(what));
  }

  void unknown(String why) {
    found.add(Reach.Effect.unknown(why));
  }

  /** Nothing, if none of the pods runs. */
  void ending(String what, List<PodFacts> pods) {
    List<Ref> running =
        pods.stream()
            .filter(pod -> pod.phase().equals("Running"))
            .map(PodFacts::ref)
            .sorted()
            .toList();
    if (!running.isEmpty()) {
      found.add(new Reach.Effect(what, running, true));
    }
  }

  /** An effect to know of even where it ends no pod. */
  void noting(String what, List<PodFacts> pods) {
    if (pods.stream().anyMatch(pod -> pod.phase().equals("Running"))) {
      ending(what, pods);
    } else {
      harmless(what);
    }
  }

  List<Reach.Effect> all() {
    return List.copyOf(found);
  }
}
