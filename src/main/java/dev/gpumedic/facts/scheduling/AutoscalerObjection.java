package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.ResourceNames;
import dev.gpumedic.support.Fact;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What an autoscaler holds against a pod for which no node has the device. A pool at zero has no
 * node to judge, so the autoscaler's message is all that tells of its taints, labels and size.
 */
public record AutoscalerObjection(PodFacts pod, String said, boolean emptyPoolIsMeant) {
  private static final Pattern TAINT =
      Pattern.compile(
          "taint \\{([^\\s:{}]+): ?([^}]*)}|did not tolerate (?:taint, taint=)?([^\\s=:]+)=?([^\\s:]*):(\\w+)");
  private static final Pattern REQUIREMENTS =
      Pattern.compile("(?:nodepool|provisioner) \"([^\"]+)\"[^;]*incompatible requirements");

  @Fact(
      "What keeps it off the pool's future nodes: resource-name, taint, selector, other-resource-size or none")
  public Obstacle obstacle() {
    if (said.isEmpty() || Scheduling.of(pod).lastingObstacle() != Obstacle.NO_DEVICES) {
      return Obstacle.NONE;
    } else if (emptyPoolIsMeant && isMisspelt()) {
      return Obstacle.RESOURCE_NAME;
    } else if (!taints().isEmpty() || isOnlyComplaint("untolerated taint(s)")) {
      return Obstacle.TAINT;
    } else if (isOnlyComplaint("node affinity/selector")
        || REQUIREMENTS
            .matcher(said)
            .results()
            .anyMatch(pool -> NodePool.soundsAccelerated(pool.group(1)))) {
      return Obstacle.SELECTOR;
    }
    // A pool is tallied under each resource that it lacks, so one of these has the device.
    return emptyPoolIsMeant && Math.max(lacking("cpu"), lacking("memory")) > lackingDevice()
        ? Obstacle.OTHER_RESOURCE_SIZE
        : Obstacle.NONE;
  }

  @Fact("The taints that the autoscaler names, less those of pools without accelerators")
  public List<Taint> taints() {
    return TAINT
        .matcher(said)
        .results()
        .map(
            match ->
                match.group(1) != null
                    ? new Taint(match.group(1), match.group(2), "NoSchedule")
                    : new Taint(match.group(3), match.group(4), match.group(5)))
        .filter(
            taint ->
                NodePool.soundsAccelerated(taint.toString())
                    || (isOnlyComplaint(taint.key()) && !isOnOrdinaryNodes(taint)))
        .distinct()
        .toList();
  }

  private boolean isMisspelt() {
    return pod.vendor()
        .filter(
            vendor ->
                pod.devices().keySet().stream()
                    .anyMatch(asked -> ResourceNames.misspells(asked, vendor)))
        .isPresent();
  }

  private boolean isOnOrdinaryNodes(Taint taint) {
    return Scheduling.of(pod).assessment().candidates().stream()
        .map(each -> each.group().sample())
        .anyMatch(node -> !node.accelerated() && node.taints().contains(taint));
  }

  /** Whether no pool got as far as the device, so that the accelerator pool failed on this. */
  private boolean isOnlyComplaint(String reason) {
    return emptyPoolIsMeant && lackingDevice() == 0 && said.contains(reason);
  }

  private int lackingDevice() {
    return pod.devices().keySet().stream().mapToInt(this::lacking).max().orElse(0);
  }

  private int lacking(String resource) {
    Matcher tally =
        Pattern.compile("(\\d{1,9}) Insufficient " + Pattern.quote(resource)).matcher(said);
    return tally.find() ? Integer.parseInt(tally.group(1)) : 0;
  }
}
