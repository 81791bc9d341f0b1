package dev.gpumedic.facts.queue;

import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.support.document.Quantity;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The objects of the KAI scheduler. */
final class Kai {
  static final Kind<PodGroup> POD_GROUP =
      Kinds.declared("podgroups.scheduling.run.ai", PodGroup.class);
  static final Kind<Queue> QUEUE = Kinds.declared("queues.scheduling.run.ai", Queue.class);

  private Kai() {}

  record PodGroup(Meta metadata, PodGroup.Spec spec, PodGroup.Status status) implements ApiObject {
    record Spec(String queue, long minMember, String preemptibility, String priorityClassName) {}

    record Status(List<Refusal> schedulingConditions) {}

    record Refusal(List<Condition> reasons) {}

    /** Those of its latest condition. */
    List<Condition> reasons() {
      List<Refusal> all = status.schedulingConditions();
      return all.isEmpty() ? List.of() : all.get(all.size() - 1).reasons();
    }

    boolean isPreemptible(QueueRules rules) {
      return spec.preemptibility().isEmpty()
          ? rules.preemptibleClasses().contains(spec.priorityClassName())
          : spec.preemptibility().equals("preemptible");
    }

    boolean isRefusedAs(String reason) {
      return reasons().stream().anyMatch(each -> each.reason().equals(reason));
    }
  }

  record Queue(Meta metadata, Queue.Spec spec) implements ApiObject {
    record Spec(String parentQueue, Map<String, Share> resources) {}
  }

  /** In GPUs, thousandths of a CPU, or megabytes. Below zero means no limit. */
  record Share(Optional<Quantity> quota, Optional<Quantity> limit) {}
}
