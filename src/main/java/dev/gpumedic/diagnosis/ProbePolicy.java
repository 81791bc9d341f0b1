package dev.gpumedic.diagnosis;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Kinds;
import java.util.Set;

/** Where diagnostic pods and commands inside pods are allowed. */
public record ProbePolicy(Reach reach, Set<String> nodes, String whyNot) {
  /** How far {@code --probe} goes. */
  public enum Reach {
    /** Only the nodes that are listed, if any. */
    LISTED,
    /** Wherever a step needs it. */
    SUSPECTS,
    /** Every accelerator node too. */
    ALL
  }

  public static final ProbePolicy NONE =
      refused(
          "--probe was not given; it allows a privileged pod or an exec into a pod, and both only read");
  public static final ProbePolicy SUSPECTS = new ProbePolicy(Reach.SUSPECTS, Set.of(), "");
  public static final ProbePolicy ALL = new ProbePolicy(Reach.ALL, Set.of(), "");

  public static ProbePolicy refused(String why) {
    return new ProbePolicy(Reach.LISTED, Set.of(), why);
  }

  /** These nodes, suspect or not, and no others. */
  public static ProbePolicy of(Set<String> nodes) {
    return new ProbePolicy(Reach.LISTED, nodes, NONE.whyNot);
  }

  boolean allows(Need need, Snapshot snapshot) {
    if (!need.probes() || reach != Reach.LISTED) {
      return true;
    }
    if (need instanceof Need.Exec exec) {
      return snapshot
          .inventory(Kinds.POD)
          .within(new Scope.Named(exec.namespace(), exec.pod()))
          .stream()
          .anyMatch(pod -> nodes.contains(pod.spec().nodeName()));
    }
    return need instanceof Need.OnHost host && nodes.contains(host.node());
  }

  boolean insistsOn(String node) {
    return reach == Reach.ALL || nodes.contains(node);
  }
}
