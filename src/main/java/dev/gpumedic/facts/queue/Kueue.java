package dev.gpumedic.facts.queue;

import dev.gpumedic.evidence.kube.Affinity;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.Requirement;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.evidence.kube.Toleration;
import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Quantity;
import dev.gpumedic.support.document.Tree;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Kueue's objects. */
final class Kueue {
  static final String NAME = "Kueue";
  static final Kind<Workload> WORKLOAD = Kinds.declared("workloads.kueue.x-k8s.io", Workload.class);
  static final Kind<LocalQueue> LOCAL_QUEUE = Kinds.declared("LocalQueue", LocalQueue.class);
  static final Kind<ClusterQueue> CLUSTER_QUEUE =
      Kinds.declared("ClusterQueue", ClusterQueue.class);
  static final Kind<Cohort> COHORT = Kinds.declared("Cohort", Cohort.class);
  static final Kind<Flavor> FLAVOR = Kinds.declared("ResourceFlavor", Flavor.class);

  private Kueue() {}

  record Workload(Meta metadata, Workload.Spec spec, Workload.Status status) implements ApiObject {
    record Spec(String queueName, Optional<Boolean> active, long priority, List<PodSet> podSets) {}

    record Status(
        Optional<Reservation> admission,
        List<Condition> conditions,
        List<Total> resourceRequests,
        List<Check> admissionChecks,
        Requeue requeueState) {}

    record Requeue(Optional<Instant> requeueAt) {}

    boolean holds(String condition) {
      return Condition.find(status.conditions(), condition).filter(Condition::holds).isPresent();
    }

    boolean waits() {
      return !holds("Admitted") && !holds("Finished") && metadata.deletionTimestamp().isEmpty();
    }

    /** An eviction for its own fault sends it to the back. A preemption does not. */
    Instant queuedAt() {
      return Condition.find(status.conditions(), "Evicted")
          .filter(
              each ->
                  each.holds()
                      && Set.of("PodsReadyTimeout", "AdmissionCheck").contains(each.reason()))
          .map(Condition::lastTransitionTime)
          .orElse(metadata.creationTimestamp());
    }

    /** Until then it is out of the line, and blocks nobody. */
    Optional<Instant> backsOffUntil(Instant now) {
      return status.requeueState().requeueAt().filter(now::isBefore);
    }

    boolean holdsQuota() {
      return status.admission().isPresent() && !holds("Finished");
    }

    List<Assignment> assignments() {
      return status.admission().map(Reservation::podSetAssignments).orElse(List.of());
    }

    List<Ref> owners() {
      return metadata.ownerReferences().stream().map(owner -> owner.in(namespace())).toList();
    }

    boolean isOwnedBy(Ref job) {
      return owners().contains(job);
    }

    Ref job() {
      return owners().stream().findFirst().orElse(WORKLOAD.ref(this));
    }
  }

  /** With {@code minCount}, Kueue may admit it with fewer pods. */
  record PodSet(
      String name,
      Optional<Long> count,
      Optional<Long> minCount,
      Template template,
      Topology topologyRequest) {
    long fewest() {
      return minCount.or(() -> count).orElse(1L);
    }

    PodSpec podSpec() {
      return Documents.read(template.specOrEmpty().json(), PodSpec.class);
    }
  }

  record Template(Tree spec) {
    Tree specOrEmpty() {
      return spec.isNull() ? Tree.mapping() : spec;
    }
  }

  record Topology(String required) {}

  /** A pod set's requests, after Kueue's configuration has dropped or renamed some. */
  record Total(String name, Map<String, Quantity> resources) {}

  record Check(String name, String state, String message) {
    Check {
      message = Redaction.text(message);
    }
  }

  record Reservation(String clusterQueue, List<Assignment> podSetAssignments) {}

  record Assignment(
      String name, Map<String, String> flavors, Map<String, Quantity> resourceUsage) {}

  record LocalQueue(Meta metadata, LocalQueue.Spec spec) implements ApiObject {
    record Spec(String clusterQueue, String stopPolicy) {}
  }

  record ClusterQueue(Meta metadata, ClusterQueue.Spec spec, ClusterQueue.Status status)
      implements ApiObject {
    record Spec(
        String cohort,
        String cohortName,
        String stopPolicy,
        String queueingStrategy,
        Optional<LabelSelector> namespaceSelector,
        Preemption preemption,
        AdmissionScope admissionScope,
        List<ResourceGroup> resourceGroups) {}

    record Preemption(String withinClusterQueue, String reclaimWithinCohort) {}

    record AdmissionScope(String admissionMode) {}

    record Status(List<Condition> conditions, List<FlavorUsage> flavorsReservation) {}

    /** v1beta2 renamed the field. */
    String cohort() {
      return spec.cohortName().isEmpty() ? spec.cohort() : spec.cohortName();
    }
  }

  record Cohort(Meta metadata, Cohort.Spec spec) implements ApiObject {
    record Spec(String parent, String parentName, List<ResourceGroup> resourceGroups) {}

    String parent() {
      return spec.parentName().isEmpty() ? spec.parent() : spec.parentName();
    }
  }

  record ResourceGroup(List<String> coveredResources, List<FlavorQuotas> flavors) {}

  record FlavorQuotas(String name, List<Quota> resources) {}

  record Quota(
      String name,
      Quantity nominalQuota,
      Optional<Quantity> borrowingLimit,
      Optional<Quantity> lendingLimit) {}

  record FlavorUsage(String name, List<Used> resources) {}

  record Used(String name, Quantity total) {}

  record Flavor(Meta metadata, Flavor.Spec spec) implements ApiObject {
    record Spec(
        Map<String, String> nodeLabels,
        List<Taint> nodeTaints,
        List<Toleration> tolerations,
        String topologyName) {}

    /**
     * Why Kueue does not give it to such a pod. It compares only the labels that the flavor sets.
     */
    Optional<String> refuses(PodSpec pod) {
      Map<String, String> labels = spec.nodeLabels();
      Predicate<Requirement> unmet =
          each -> labels.containsKey(each.key()) && !each.matches(labels);
      List<Affinity.Term> terms =
          pod.affinity()
              .nodeAffinity()
              .required()
              .map(Affinity.NodeSelector::nodeSelectorTerms)
              .orElse(List.of());
      boolean noTermMatches =
          terms.stream().allMatch(term -> term.matchExpressions().stream().anyMatch(unmet));
      return Stream.concat(
              LabelSelector.of(pod.nodeSelector()).requirements().stream(),
              terms.stream()
                  .filter(term -> noTermMatches)
                  .flatMap(term -> term.matchExpressions().stream()))
          .filter(unmet)
          .findFirst()
          .map(each -> "the job selects " + each + ", and it has " + labels.get(each.key()))
          .or(
              () ->
                  spec.nodeTaints().stream()
                      .filter(Taint::repels)
                      .filter(
                          taint ->
                              Stream.concat(pod.tolerations().stream(), spec.tolerations().stream())
                                  .noneMatch(toleration -> toleration.tolerates(taint)))
                      .findFirst()
                      .map(taint -> "the job does not tolerate its taint " + taint));
    }

    /** A pod's spec as Kueue changes it on admission. */
    Tree appliedTo(Tree pod) {
      Map<String, Tree> selector = new LinkedHashMap<>(pod.at("nodeSelector").fields());
      spec.nodeLabels().forEach((key, value) -> selector.put(key, Tree.of(value)));
      List<Tree> tolerations = new ArrayList<>(pod.at("tolerations").items());
      spec.tolerations().forEach(toleration -> tolerations.add(toleration.tree()));
      return pod.with("nodeSelector", new Tree.Fields(selector))
          .with("tolerations", new Tree.Items(tolerations));
    }
  }
}
