package dev.gpumedic.facts.operator;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.ContainerStatus;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.facts.model.OperatorProduct;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.support.Fact;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A pod, seen as an operator's operand. */
public record OperandPod(PodFacts pod) {
  private static final Set<String> STARTING = Set.of("", "ContainerCreating", "PodInitializing");

  @Fact("Whether a vendor's operator made it")
  public boolean managed() {
    return OperatorProduct.all(pod.cluster()).stream()
        .anyMatch(product -> product.made(pod.object().metadata(), pod.spec()));
  }

  @Fact("Whether any of its containers has been tried, which takes a sandbox")
  public boolean started() {
    return statuses()
        .anyMatch(
            status ->
                status.restartCount() > 0
                    || status.state().running().isPresent()
                    || status.lastEnd().isPresent()
                    || hasFailed(status));
  }

  @Fact("The first init container that has not finished, or empty")
  public String initStep() {
    return pod.object().status().initContainerStatuses().stream()
        .filter(
            status ->
                !status.ready()
                    && status.state().terminated().filter(end -> end.exitCode() == 0).isEmpty())
        .map(ContainerStatus::name)
        .findFirst()
        .orElse("");
  }

  @Fact("Whether one of its containers fails. A restart by a reboot is no failure")
  public boolean failed() {
    return !pod.ready()
        && (pod.phase().equals("Failed") || statuses().anyMatch(OperandPod::hasFailed));
  }

  @Fact("What it is doing, in a few words")
  public String doing() {
    if (failed()) {
      return pod.trouble().container() + " fails: " + pod.trouble().state().text();
    } else if (!started()) {
      return "no container has started";
    }
    return initStep().isEmpty()
        ? pod.trouble().container() + " is Running but not Ready"
        : "waits in init container " + initStep();
  }

  @Fact(
      "The logs of the container that holds it back and of those beside it, such as the Driver Toolkit")
  public List<Quote> logs() {
    List<Supplier<List<Quote>>> reads = new ArrayList<>();
    reads.add(pod.trouble()::logs);
    pod.object().status().containerStatuses().stream()
        .filter(
            status ->
                !status.name().equals(pod.trouble().container())
                    && (status.state().running().isPresent() || status.lastEnd().isPresent()))
        .forEach(status -> reads.add(() -> List.of(pod.trouble().log(status.name(), false))));
    return pod.cluster().askForAny(reads).stream().flatMap(List::stream).toList();
  }

  /** When its newest running container started. */
  Optional<Instant> runningSince() {
    return statuses()
        .flatMap(status -> status.state().running().stream())
        .map(ContainerStatus.Running::startedAt)
        .max(Comparator.naturalOrder());
  }

  private Stream<ContainerStatus> statuses() {
    Pod.Status status = pod.object().status();
    return Stream.concat(
        status.initContainerStatuses().stream(), status.containerStatuses().stream());
  }

  private static boolean hasFailed(ContainerStatus status) {

    return !status.ready()
        && (status
                .state()
                .waiting()
                .filter(waiting -> !STARTING.contains(waiting.reason()))
                .isPresent()
            || (status.lastEnd().filter(end -> end.exitCode() != 0).isPresent()
                && !status.endedByReboot()));
  }
}
