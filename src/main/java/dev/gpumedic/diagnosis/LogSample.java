package dev.gpumedic.diagnosis;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.driver.DeviceSupply;
import dev.gpumedic.facts.health.PodHealth;
import dev.gpumedic.facts.health.SubjectSelection;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.support.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where many pods fail, chooses a few of each controller's to stand for those that fail alike. The
 * others are not diagnosed, so their logs are not fetched; they join the finding of their sample.
 */
final class LogSample {
  private static final int READ_WHOLE = 50;
  private static final int OF_EACH = 5;

  private record Failure(
      String maker, List<String> images, String container, int exitCode, String endReason) {}

  private record Group(List<Ref> sample, List<Ref> rest) {}

  private final List<Group> groups = new ArrayList<>();
  private final Set<Ref> leftOut = new HashSet<>();

  LogSample(SubjectSelection survey) {
    List<PodFacts> crashed =
        survey.pods().stream()
            .filter(pod -> PodHealth.mayBeUnwell(pod) && pod.workload() && !pod.waiting())
            .filter(pod -> pod.trouble().exitCode() >= 0)
            .filter(pod -> Unknown.ifKnown(() -> PodHealth.unwell(pod)).orElse(false))
            .filter(pod -> Unknown.ifKnown(() -> isOnSoundNode(pod)).orElse(true))
            .filter(pod -> !survey.focus().targets().contains(pod.ref()))
            .toList();
    if (crashed.size() > READ_WHOLE) {
      Map<Failure, List<PodFacts>> alike = new LinkedHashMap<>();
      crashed.forEach(
          pod -> alike.computeIfAbsent(failure(pod), unused -> new ArrayList<>()).add(pod));
      alike.values().forEach(pods -> sample(pods, survey.cluster().snapshot()));
    }
  }

  boolean leavesOut(Subject subject) {
    return !leftOut.isEmpty() && leftOut.contains(subject.ref());
  }

  /** What the report says was not checked. */
  Optional<Unknown> gap() {
    return leftOut.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Unknown.because(
                "the logs of "
                    + Words.count(leftOut.size(), "pod")
                    + " that fail like others of their controller",
                "only a sample is read; gpumedic diagnose pod/NAMESPACE/NAME reads one"));
  }

  /** Puts each pod that was left out under the finding that names most of its sample. */
  List<Finding> extend(List<Finding> findings) {
    if (groups.isEmpty()) {
      return findings;
    }
    List<Set<Ref>> named = findings.stream().map(LogSample::accountedFor).toList();
    Set<Ref> taken = new HashSet<>();
    named.forEach(taken::addAll);
    List<Finding> extended = new ArrayList<>(findings);
    for (Group group : groups) {
      int best = -1;
      long most = 0;
      for (int index = 0; index < named.size(); index++) {
        long count = group.sample().stream().filter(named.get(index)::contains).count();
        if (count > most) {
          best = index;
          most = count;
        }
      }
      if (best >= 0) {
        Finding finding = extended.get(best);
        extended.set(
            best,
            finding.affecting(
                Stream.concat(finding.affected().stream(), group.rest().stream().filter(taken::add))
                    .sorted()
                    .toList()));
      }
    }
    return extended;
  }

  /** A log that is at hand costs nothing, and the others are taken from different nodes. */
  private void sample(List<PodFacts> pods, Snapshot snapshot) {
    Map<String, Integer> perNode = new HashMap<>();
    Map<PodFacts, Integer> turn = new HashMap<>();
    pods.forEach(pod -> turn.put(pod, perNode.merge(pod.nodeName(), 1, Integer::sum)));
    List<Ref> sample = new ArrayList<>();
    List<Ref> rest = new ArrayList<>();
    for (PodFacts pod : pods.stream().sorted(Comparator.comparing(turn::get)).toList()) {
      (sample.size() < OF_EACH || hasLog(pod, snapshot) ? sample : rest).add(pod.ref());
    }
    if (!rest.isEmpty()) {
      groups.add(new Group(sample, rest));
      leftOut.addAll(rest);
    }
  }

  private static boolean hasLog(PodFacts pod, Snapshot snapshot) {
    String container = pod.trouble().container();
    return Stream.of(false, true)
        .anyMatch(
            previous ->
                snapshot.has(new Need.Log(pod.namespace(), pod.name(), container, previous)));
  }

  private static boolean isOnSoundNode(PodFacts pod) {
    return pod.node().filter(node -> DeviceSupply.impaired(node)).isEmpty();
  }

  private static Failure failure(PodFacts pod) {
    return new Failure(
        pod.owner().equals(pod.ref()) ? pod.namespace() : pod.owner().toString(),
        pod.images(),
        pod.trouble().container(),
        pod.trouble().exitCode(),
        pod.trouble().endReason());
  }

  private static Set<Ref> accountedFor(Finding finding) {
    Set<Ref> refs = new HashSet<>();
    if (finding.cause().accountsForUnwell()
        || finding.traces().stream().anyMatch(trace -> trace.playbook().catchAll())) {
      refs.addAll(finding.subjects());
      refs.addAll(finding.affected());
    }
    return refs;
  }
}
