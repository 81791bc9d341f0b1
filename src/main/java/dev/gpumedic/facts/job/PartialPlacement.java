package dev.gpumedic.facts.job;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.scheduling.DeviceContention;
import dev.gpumedic.facts.scheduling.Scheduling;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A job that holds some of its devices and waits for the rest. */
public final class PartialPlacement {
  private final JobFacts job;
  private final Optional<PodFacts> waiting;
  private final Lazy<List<JobFacts>> rivals = new Lazy<>(this::findRivals);
  private final Lazy<Boolean> stuck = new Lazy<>(this::findStuck);

  PartialPlacement(JobFacts job) {
    this.job = job;
    this.waiting =
        job.pods().stream()
            .filter(pod -> pod.waiting() && !pod.devices().isEmpty())
            .filter(pod -> pod.spec().schedulingGates().isEmpty())
            .findFirst();
  }

  @Fact(
      "Whether no wait can end it: other jobs in the same state hold the rest, or there are too few devices for it")
  public boolean stuck() {
    return stuck.get();
  }

  @Fact("It, and the other partly placed jobs that hold devices which it could use")
  public List<Ref> jobs() {
    return all().map(JobFacts::ref).distinct().sorted().toList();
  }

  @Fact("What each of those holds and waits for")
  public List<Quote> holdings() {
    return all().map(each -> each.placement().holding()).toList();
  }

  private Stream<JobFacts> all() {
    return Stream.concat(Stream.of(job), rivals.get().stream());
  }

  private boolean findStuck() {
    return isPartial()
        && (!rivals.get().isEmpty()
            || contention().total() - contention().heldByPeers() < devices(PodFacts::waiting));
  }

  private boolean isPartial() {
    return waiting.isPresent()
        && job.pods().stream().anyMatch(pod -> holds(pod) && !pod.devices().isEmpty());
  }

  private List<JobFacts> findRivals() {
    return !isPartial()
        ? List.of()
        : contention().holdingPods().stream()
            .flatMap(pod -> JobFacts.of(pod).stream())
            .distinct()
            .filter(other -> !other.equals(job) && other.placement().isPartial())
            .toList();
  }

  private Quote holding() {
    return new Quote(
        job.ref().toString(),
        "has %d %s and waits for %d more; the matching nodes have %d"
            .formatted(
                devices(PartialPlacement::holds),
                contention().resource(),
                devices(PodFacts::waiting),
                contention().total()));
  }

  private long devices(Predicate<PodFacts> counted) {
    String resource = contention().resource();
    return job.pods().stream()
        .filter(counted)
        .mapToLong(pod -> pod.devices().getOrDefault(resource, 0L))
        .sum();
  }

  private DeviceContention contention() {
    return Scheduling.of(waiting.orElseThrow()).contention();
  }

  private static boolean holds(PodFacts pod) {
    return !pod.nodeName().isEmpty() && !pod.object().isFinished() && !pod.terminating();
  }
}
