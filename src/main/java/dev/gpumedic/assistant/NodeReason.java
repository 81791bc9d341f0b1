package dev.gpumedic.assistant;

import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.scheduling.NodeFit;
import dev.gpumedic.facts.scheduling.Scheduling;
import dev.gpumedic.support.Failure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The nodes that refuse a pod for the same reasons. No reasons means that they have room. */
public record NodeReason(List<String> nodes, List<String> reasons) {
  /** Every node, the nearest to taking the pod first. */
  static List<NodeReason> all(Diagnostician reader, Snapshot known, Ref pod) {
    Diagnostician.Answer<Optional<List<NodeReason>>> answer =
        reader.ask(
            known,
            (facts, wants) ->
                facts.snapshot().find(Kinds.POD, pod.namespace(), pod.name()).stream()
                    .flatMap(found -> Scheduling.of(facts.pod(found)).nodes().stream())
                    .collect(
                        Collectors.groupingBy(
                            NodeFit::reasons,
                            LinkedHashMap::new,
                            Collectors.mapping(fit -> fit.node().name(), Collectors.toList())))
                    .entrySet()
                    .stream()
                    .map(group -> new NodeReason(group.getValue(), group.getKey()))
                    .toList());
    return answer
        .value()
        .orElseThrow(
            () ->
                Failure.notDone(
                    "The nodes' reasons need "
                        + answer.unchecked().stream()
                            .map(each -> each.what() + ": " + each.why())
                            .collect(Collectors.joining("; "))
                        + "."));
  }
}
