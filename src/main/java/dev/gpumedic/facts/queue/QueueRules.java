package dev.gpumedic.facts.queue;

import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import java.util.List;
import java.util.Map;

/**
 * How each queue system shows itself, and what its words mean.
 *
 * @param queueLabel the label with which a job names its LocalQueue
 * @param queuedPodByPod the kinds whose pods each have an entry of their own
 * @param gates the scheduling gates that Kueue sets
 * @param groupGates those that a batch scheduler sets on the pods of its PodGroups
 * @param waits what a queue says of a job that only waits its turn
 * @param notCovered what Kueue says of a resource without quota
 * @param flavorsJudged what Kueue says once it has tried the flavors
 * @param overCapability what Volcano says of a job that its queue has no room for
 * @param notEnqueued what Volcano says of a job that its queue or the cluster has no room for
 * @param quotaOnlyKeys the keys of a PodGroup's minResources that only a ResourceQuota reads
 * @param fractionAnnotations the annotations with which a pod asks KAI for a part of a GPU
 */
@Table("queues")
record QueueRules(
    Map<String, Controllers> systems,
    String queueLabel,
    String kaiQueueLabel,
    List<String> queuedPodByPod,
    Regex gates,
    Regex groupGates,
    Regex waits,
    Regex notCovered,
    Regex flavorsJudged,
    Regex overCapability,
    Regex notEnqueued,
    Regex quotaOnlyKeys,
    List<String> preemptibleClasses,
    List<String> fractionAnnotations) {
  /** The image of the Deployment that admits or places a system's jobs. */
  record Controllers(Regex image) {}

  static QueueRules of(ClusterFacts cluster) {
    return cluster.vendors().tables().get(QueueRules.class);
  }
}
