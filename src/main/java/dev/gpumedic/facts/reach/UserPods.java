package dev.gpumedic.facts.reach;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Container;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Vendor;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The users' pods that a change could end. */
public final class UserPods {
  /** Past this, one list of all pods costs less than a list for each node. */
  private static final int MOST_NODES_LISTED = 8;

  private UserPods() {}

  /** Those that are bound to these nodes and have not ended. */
  public static List<PodFacts> on(ClusterFacts cluster, Collection<String> nodes) {
    Set<String> names = new LinkedHashSet<>(nodes);
    Snapshot snapshot = cluster.snapshot();
    Stream<Pod> pods =
        names.size() > MOST_NODES_LISTED
            ? snapshot.list(Kinds.POD).stream().filter(pod -> names.contains(pod.spec().nodeName()))
            : Unknown.mapAll(names, name -> snapshot.list(Kinds.POD, new Scope.OnNode(name)))
                .stream()
                .flatMap(List::stream);
    return pods.map(cluster::pod).filter(UserPods::includes).toList();
  }

  public static List<PodFacts> usingDevicesOn(ClusterFacts cluster, Collection<String> nodes) {
    return on(cluster, nodes).stream().filter(UserPods::usesDevices).toList();
  }

  /** Those that a drain evicts. */
  public static List<PodFacts> drainedFrom(ClusterFacts cluster, Collection<String> nodes) {
    return on(cluster, nodes).stream().filter(pod -> !pod.owner().is(Kinds.DAEMON_SET)).toList();
  }

  /** Those of one top-level owner, or the pod itself. */
  public static List<PodFacts> of(ClusterFacts cluster, Ref owner) {
    return cluster.snapshot().list(Kinds.POD, new Scope.InNamespace(owner.namespace())).stream()
        .filter(pod -> PodFacts.ownerOf(pod).equals(owner) || Kinds.POD.ref(pod).equals(owner))
        .map(cluster::pod)
        .filter(UserPods::includes)
        .toList();
  }

  public static boolean includes(PodFacts pod) {
    return pod.workload()
        && !pod.terminating()
        && !pod.object().isFinished()
        && (!pod.namespace().equals("kube-system") || usesDevices(pod))
        && !"gpumedic".equals(pod.labels().get("app.kubernetes.io/managed-by"));
  }

  public static boolean usesDevices(PodFacts pod) {
    return !pod.devices().isEmpty()
        || !pod.spec().resourceClaims().isEmpty()
        || pod.cluster().vendors().all().stream().anyMatch(vendor -> usesUnasked(pod, vendor));
  }

  /** A vendor's runtime gives devices to a container that requests none, unless it hides them. */
  private static boolean usesUnasked(PodFacts pod, Vendor vendor) {
    boolean hasRuntime =
        !vendor.handler().isEmpty()
            && pod.spec()
                .runtimeClassName()
                .filter(name -> name.startsWith(vendor.handler()))
                .isPresent();
    for (Container container : pod.spec().containers()) {
      List<Boolean> hides =
          vendor.hidingVariables().stream()
              .flatMap(each -> container.variable(each.name()).map(each::hides).stream())
              .toList();
      if ((hasRuntime || !hides.isEmpty()) && !hides.contains(true)) {
        return true;
      }
    }
    return false;
  }
}
