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
import java.util.Set;

/** Volcano's objects. */
final class Volcano {
  static final Kind<PodGroup> POD_GROUP =
      Kinds.declared("podgroups.scheduling.volcano.sh", PodGroup.class);
  static final Kind<Queue> QUEUE = Kinds.declared("queues.scheduling.volcano.sh", Queue.class);
  static final Kind<Job> JOB = Kinds.declared("jobs.batch.volcano.sh", Job.class);

  private Volcano() {}

  record PodGroup(Meta metadata, PodGroup.Spec spec, PodGroup.Status status) implements ApiObject {
    record Spec(String queue, long minMember, Map<String, Quantity> minResources) {}

    record Status(String phase, List<Condition> conditions) {}

    String queue() {
      return spec.queue().isEmpty() ? "default" : spec.queue();
    }

    boolean isPending() {
      return status.phase().isEmpty() || status.phase().equals("Pending");
    }
  }

  record Queue(Meta metadata, Queue.Spec spec, Queue.Status status) implements ApiObject {
    record Spec(String parent, Map<String, Quantity> capability, Guarantee guarantee) {}

    record Guarantee(Map<String, Quantity> resource) {}

    record Status(String state, Map<String, Quantity> allocated) {}

    /** A resource that is not listed has no limit, and neither has CPU or memory of zero. */
    Optional<Quantity> limit(String resource) {
      return Optional.ofNullable(spec.capability().get(resource))
          .filter(limit -> limit.millis() > 0 || !Set.of("cpu", "memory").contains(resource));
    }
  }

  record Job(Meta metadata, Job.Spec spec) implements ApiObject {
    record Spec(List<Task> tasks) {}

    record Task(long replicas, Kueue.Template template) {}
  }
}
