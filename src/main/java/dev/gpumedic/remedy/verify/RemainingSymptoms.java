package dev.gpumedic.remedy.verify;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.driver.DeviceSupply;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.spec.Severity;
import dev.gpumedic.remedy.select.PodOwners;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What ails the objects that a finding was about, in a later diagnosis. */
final class RemainingSymptoms {
  private final Diagnosis before;
  private final Finding finding;

  /** With their owners for pods. */
  private final Set<Ref> concerned;

  private final Set<Ref> hadPods;

  /** The owners of pods that had a node and did not work there. Only a Ready pod clears those. */
  private final Set<Ref> failing;

  RemainingSymptoms(Diagnosis before, Finding finding) {
    this.before = before;
    this.finding = finding;
    List<Ref> named =
        Stream.of(
                finding.subjects(),
                finding.affected(),
                finding.traces().stream().map(Trace::subject).toList())
            .flatMap(List::stream)
            .toList();
    this.concerned =
        named.stream()
            .map(ref -> PodOwners.lasting(ref, before))
            .collect(Collectors.toCollection(LinkedHashSet::new));
    List<PodFacts> pods =
        named.stream().flatMap(ref -> PodOwners.pod(ref, before).stream()).toList();
    this.hadPods = pods.stream().map(PodFacts::owner).collect(Collectors.toSet());
    this.failing =
        pods.stream().filter(PodFacts::stalled).map(PodFacts::owner).collect(Collectors.toSet());
  }

  Set<Ref> concerned() {
    return concerned;
  }

  /** A sentence for each object that is not well. */
  Map<Ref, String> in(Diagnosis now) {
    Set<String> playbooks =
        finding.traces().stream()
            .map(trace -> trace.playbook().id().text())
            .collect(Collectors.toSet());
    Map<Ref, String> symptoms = new LinkedHashMap<>();
    now.traces().stream()
        .filter(
            trace ->
                playbooks.contains(trace.playbook().id().text())
                    && isUnsettled(trace)
                    && isWatched(trace.subject(), now))
        .forEach(trace -> symptoms.put(trace.subject(), trace.subject() + " is not healthy"));
    pods(now).stream()
        .filter(pod -> !pod.ready() && !isStarting(pod))
        .forEach(
            pod ->
                symptoms.put(
                    pod.ref(),
                    pod.ref() + (pod.waiting() ? " waits for a node" : " is not Ready")));
    Set<Ref> owners = livePods(now).map(PodFacts::owner).collect(Collectors.toSet());
    for (Ref ref : concerned) {
      if (ref.is(Kinds.NODE) && isImpaired(ref, before) && isImpaired(ref, now)) {
        symptoms.put(ref, ref + " is not Ready, or does not advertise all of its devices");
      } else if (!owners.contains(ref) && wantsPods(ref, now)) {
        symptoms.put(ref, ref + " has created no pod");
      } else if (!owners.contains(ref) && hadPods.contains(ref) && !seesPodsOf(ref, now)) {
        symptoms.put(ref, "the pods of " + ref + " cannot be read");
      }
    }
    return symptoms;
  }

  /** The pods that it is about, as they are now. */
  List<PodFacts> pods(Diagnosis now) {
    return livePods(now)
        .filter(pod -> concerned.contains(pod.owner()) && isWatched(pod.ref(), now))
        .toList();
  }

  /** A pod that lacked a node and has one now may pull its image for minutes, which is no fault. */
  boolean isStarting(PodFacts pod) {
    return pod.stalled()
        && !failing.contains(pod.owner())
        && pod.object().status().containerStatuses().stream()
            .allMatch(container -> container.restartCount() == 0);
  }

  /** A playbook that also runs on the healthy has passed if its steps have. */
  private boolean isUnsettled(Trace trace) {
    return trace.symptom() == Verdict.UNKNOWN
        || trace.open().contains(finding.id())
        || trace.leads().stream()
            .anyMatch(lead -> lead.conclusion().cause().severity() != Severity.ADVICE);
  }

  /** Where the fix is on nodes, a DaemonSet's pods on other nodes are none of its business. */
  private boolean isWatched(Ref ref, Diagnosis now) {
    Ref owner = PodOwners.lasting(ref, now);
    boolean onNodes = finding.subjects().stream().allMatch(subject -> subject.is(Kinds.NODE));
    return concerned.contains(owner)
        && (!onNodes
            || !owner.is(Kinds.DAEMON_SET)
            || PodOwners.pod(ref, now)
                .map(pod -> concerned.contains(Ref.node(pod.nodeName())))
                .orElse(true));
  }

  private static boolean isImpaired(Ref node, Diagnosis in) {
    return Unknown.ifKnown(
            () -> in.facts().node(node.name()).map(DeviceSupply::impaired).orElse(false))
        .orElse(true);
  }

  /** Whether it is a controller that should have pods, and they would have been seen. */
  private static boolean wantsPods(Ref ref, Diagnosis now) {
    return Unknown.ifKnown(() -> now.facts().controller(ref))
            .flatMap(found -> found)
            .map(ControllerFacts::object)
            .filter(
                controller ->
                    controller
                            .spec()
                            .replicas()
                            .orElse(controller.status().desiredNumberScheduled())
                        > 0)
            .isPresent()
        && seesPodsOf(ref, now);
  }

  private static boolean seesPodsOf(Ref owner, Diagnosis now) {
    Scope scope =
        owner.is(Kinds.POD)
            ? new Scope.Named(owner.namespace(), owner.name())
            : new Scope.InNamespace(owner.namespace());
    return now.snapshot().has(new Need.Listing(Kinds.POD, scope));
  }

  private static Stream<PodFacts> livePods(Diagnosis now) {
    return now.snapshot().seen(Kinds.POD).stream()
        .filter(pod -> !pod.isFinished())
        .map(now.facts()::pod)
        .filter(pod -> !pod.terminating());
  }
}
