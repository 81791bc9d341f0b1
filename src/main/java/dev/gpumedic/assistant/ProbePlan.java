package dev.gpumedic.assistant;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.support.Failure;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a probe would do, for the user to see first.
 *
 * @param manifest the YAML of the pod for the first node
 * @param commands what would also run inside pods on those nodes
 */
public record ProbePlan(List<String> nodes, String manifest, List<String> commands) {
  static ProbePlan of(Backend backend, Snapshot snapshot, List<Trace> traces, List<Ref> about) {
    List<Need> lacking =
        traces.stream()
            .flatMap(Trace::allSteps)
            .distinct()
            .flatMap(step -> step.lacks().needs().stream())
            .filter(Need::probes)
            .distinct()
            .toList();
    List<String> nodes = nodes(lacking.stream().map(ProbePlan::place), snapshot);
    if (nodes.isEmpty()) {
      nodes = nodes(about.stream().filter(ref -> ref.is(Kinds.NODE)), snapshot);
    }
    if (nodes.isEmpty()) {
      nodes = nodes(about.stream(), snapshot);
    }
    if (nodes.isEmpty()) {
      throw Failure.usage("No node is involved, so a probe would add nothing.");
    }
    return new ProbePlan(
        nodes,
        backend.probePod(nodes.get(0)).yaml(),
        lacking.stream().filter(Need.Exec.class::isInstance).map(Need::describe).toList());
  }

  /** The nodes among these objects, and those that their pods run on. */
  public static List<String> nodes(Stream<Ref> refs, Snapshot snapshot) {
    return refs.flatMap(
            ref ->
                ref.is(Kinds.POD)
                    ? snapshot
                        .inventory(Kinds.POD)
                        .within(new Scope.Named(ref.namespace(), ref.name()))
                        .stream()
                        .map(pod -> pod.spec().nodeName())
                    : Stream.of(ref.is(Kinds.NODE) ? ref.name() : ""))
        .filter(name -> !name.isEmpty())
        .distinct()
        .toList();
  }

  /** The node or the pod on which a probe's need is met. */
  private static Ref place(Need probe) {
    return probe instanceof Need.Exec exec
        ? Ref.pod(exec.namespace(), exec.pod())
        : Ref.node(((Need.OnHost) probe).node());
  }
}
