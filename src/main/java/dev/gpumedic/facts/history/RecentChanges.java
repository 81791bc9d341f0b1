package dev.gpumedic.facts.history;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.ContainerStatus;
import dev.gpumedic.evidence.kube.Event;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.facts.stack.ComponentPlacement;
import dev.gpumedic.support.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What changed about a pod or a node in the day before its trouble began. */
public final class RecentChanges {
  private static final Duration BEFORE = Duration.ofDays(1);

  /** The kubelet's longest back-off, and a short run. */
  private static final Duration PER_RESTART = Duration.ofMinutes(6);

  private static final int MOST_EDITS = 5;

  /**
   * One change.
   *
   * @param rollout the controller and its two revisions, if it is a rollout
   */
  public record Change(Instant at, String what, Optional<Revisions> rollout) {}

  /** Two revisions of one controller. */
  public record Revisions(Ref controller, long from, long to) {}

  private final List<Change> found = new ArrayList<>();
  private final Consumer<Unknown> wish;

  private RecentChanges(Consumer<Unknown> wish) {
    this.wish = wish;
  }

  /** The newest first. What could not be read is left out, and handed to {@code wish}. */
  public static List<Change> before(Subject subject, Consumer<Unknown> wish) {
    RecentChanges changes = new RecentChanges(wish);
    if (subject instanceof PodFacts pod) {
      Unknown.askToRun(changes.wish, () -> changes.rollout(pod));
      Unknown.askToRun(changes.wish, () -> pod.node().ifPresent(changes::node));
      return changes.since(onset(pod));
    }
    if (subject instanceof NodeFacts node) {
      changes.node(node);
      // Nothing records when a node's devices went.
      return changes.since(node.cluster().now());
    }
    return List.of();
  }

  private List<Change> since(Instant onset) {
    return found.stream()
        .filter(change -> change.at().isAfter(onset.minus(BEFORE)))
        .distinct()
        .sorted(Comparator.comparing(Change::at).reversed())
        .toList();
  }

  /** A crash loop can turn Ready at every start, so its restarts date it better. */
  private static Instant onset(PodFacts pod) {
    Instant looping = pod.cluster().now().minus(PER_RESTART.multipliedBy(pod.trouble().restarts()));
    Instant unready =
        Condition.find(pod.object().status().conditions(), "Ready")
            .filter(ready -> !ready.holds() && ready.lastTransitionTime().isAfter(Instant.EPOCH))
            .map(Condition::lastTransitionTime)
            .filter(looping::isAfter)
            .orElse(looping);
    Instant created = pod.object().metadata().creationTimestamp();
    return pod.waiting() ? created : Collections.max(List.of(created, unready));
  }

  private void rollout(PodFacts pod) {
    Rollout.of(pod)
        .ifPresent(
            rollout -> {
              List<String> edits = rollout.edits();
              String more =
                  edits.size() > MOST_EDITS ? "; and " + (edits.size() - MOST_EDITS) + " more" : "";
              found.add(
                  new Change(
                      rollout.at(),
                      "revision %d of %s %s%s"
                          .formatted(
                              rollout.to(),
                              rollout.owner(),
                              String.join("; ", edits.stream().limit(MOST_EDITS).toList()),
                              more),
                      Optional.of(new Revisions(rollout.owner(), rollout.from(), rollout.to()))));
            });
  }

  private void node(NodeFacts node) {
    Instant joined = node.object().metadata().creationTimestamp();
    add(joined, node.name() + " joined the cluster");
    Optional<Instant> rebooted = reboot(node);
    rebooted.ifPresent(at -> add(at, node.name() + " rebooted"));
    Condition.find(node.object().status().conditions(), "Ready")
        .filter(
            ready -> ready.lastTransitionTime().isAfter(rebooted.orElse(joined).plus(PER_RESTART)))
        .ifPresent(
            ready ->
                add(
                    ready.lastTransitionTime(),
                    node.name() + (ready.holds() ? " became Ready again" : " became NotReady")));
    Unknown.askToRun(
        wish, () -> node.stackPods().forEach(pod -> Unknown.askToRun(wish, () -> rollout(pod))));
    if (node.probed()) {
      Unknown.ifKnown(() -> ComponentPlacement.plugin(node).hostChanged())
          .filter(at -> at.isAfter(rebooted.orElse(joined).plus(PER_RESTART)))
          .ifPresent(
              at ->
                  add(
                      at,
                      "on %s the runtime restarted, or the driver or toolkit changed"
                          .formatted(node.name())));
    }
  }

  /**
   * The kubelet's event expires within the hour; the containers that a reboot ended remember it.
   */
  private Optional<Instant> reboot(NodeFacts node) {
    List<Instant> times = new ArrayList<>();
    Unknown.askToRun(
        wish,
        () ->
            node.cluster().events().about(node.ref(), node.object().metadata()).stream()
                .filter(event -> event.reason().equals("Rebooted"))
                .map(Event::lastSeen)
                .forEach(times::add));
    Stream<Instant> ended =
        Unknown.ifKnown(node::stackPods).orElse(List.of()).stream()
            .flatMap(pod -> pod.object().status().containerStatuses().stream())
            .filter(ContainerStatus::endedByReboot)
            .flatMap(status -> status.lastEnd().stream())
            .map(ContainerStatus.Terminated::finishedAt);
    return Stream.concat(times.stream(), ended).max(Comparator.naturalOrder());
  }

  /** "3 h ago, gpu-1 rebooted". */
  public static String sentence(Change change, Instant now) {
    return Words.age(Duration.between(change.at(), Collections.max(List.of(now, change.at()))))
        + " ago, "
        + change.what();
  }

  private void add(Instant at, String what) {
    found.add(new Change(at, what, Optional.empty()));
  }
}
