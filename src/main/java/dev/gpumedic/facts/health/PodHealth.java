package dev.gpumedic.facts.health;

import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.declaration.PodCommand;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.Container;
import dev.gpumedic.evidence.kube.ContainerStatus;
import dev.gpumedic.evidence.kube.Event;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.facts.logs.DecisiveLine;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.RestartHistory;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.facts.scheduling.ScaleUp;
import dev.gpumedic.facts.scheduling.Scheduling;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether a pod is unwell, from its state alone: no message decides it. */
public final class PodHealth {
  private static final Duration SCHEDULING = Duration.ofMinutes(2);

  /** A warning that outlasts this is no race at the pod's creation. */
  private static final Duration FIRST_RETRIES = Duration.ofMinutes(1);

  /** For an image of many gigabytes, or an init container that fetches a model. */
  private static final Duration DOWNLOAD = Duration.ofMinutes(30);

  /** For a model to load, where no probe allows longer. */
  private static final Duration LOADING = Duration.ofMinutes(20);

  /** For one whose log ends in a progress report. It does not say when that was written. */
  private static final Duration SLOW_LOADING = Duration.ofHours(1);

  @Table("loading")
  record Loading(Regex progress) {}

  private static final Duration PAST_GRACE_PERIOD = Duration.ofMinutes(5);
  private static final int CANNOT_EXECUTE = 126;

  private final PodFacts pod;
  private final Lazy<Ailment> ailment = new Lazy<>(this::findAilment);

  private PodHealth(PodFacts pod) {
    this.pod = pod;
  }

  public static PodHealth of(PodFacts pod) {
    return pod.analysis(PodHealth.class, () -> new PodHealth(pod));
  }

  /** Whether it has a node, and is unwell there or has not started yet. */
  public static boolean unsteady(PodFacts pod) {
    return !pod.nodeName().isEmpty()
        && ((pod.stalled() && pod.phase().equals("Pending")) || of(pod).ailment() != Ailment.NONE);
  }

  /** Whether its state shows a trouble that some finding must account for. */
  public static boolean unwell(PodFacts pod) {
    return pod.inStack() ? new StackTrouble(pod).isUnwell() : of(pod).ailment() != Ailment.NONE;
  }

  /** False where a glance shows that it is well, which spares a big cluster the catch-alls. */
  public static boolean mayBeUnwell(Subject subject) {
    return !(subject instanceof PodFacts pod && pod.ready() && of(pod).ailment() == Ailment.NONE);
  }

  @Fact(
      "none, held, unscheduled, not-started, failing, restarting, not-ready, stuck-terminating or check-failed")
  public Ailment ailment() {
    return ailment.get();
  }

  private Ailment findAilment() {
    if (pod.terminating()) {
      return when(isPast(deletionDue(), PAST_GRACE_PERIOD), Ailment.STUCK_TERMINATING);
    } else if (pod.phase().equals("Failed")) {
      return when(!new PodAttempts(pod).isOvertaken(), Ailment.FAILING);
    } else if (pod.phase().equals("Succeeded")) {
      return Ailment.NONE;
    } else if (pod.waiting()) {
      return whileWaiting();
    } else if (pod.ready()) {
      return RestartHistory.restarting(pod).isPresent()
          ? Ailment.RESTARTING
          : when(!failedChecks().isEmpty(), Ailment.CHECK_FAILED);
    } else if (pod.trouble().failing()) {
      return Ailment.FAILING;
    } else if (!failedChecks().isEmpty()) {
      return Ailment.CHECK_FAILED;
    }
    return pod.phase().equals("Pending")
        ? when(isLateToStart(), Ailment.NOT_STARTED)
        : when(isLateToBeReady(), Ailment.NOT_READY);
  }

  @Fact("How long it has had that ailment, as far as its state tells")
  public Duration lasted() {
    Instant since =
        pod.terminating()
            ? deletionDue()
            : pod.waiting()
                ? created()
                : pod.phase().equals("Pending") ? placed() : changed("Ready");
    return Duration.between(since, pod.cluster().now());
  }

  @Fact("The names of its scheduling gates")
  public List<String> gates() {
    return pod.spec().schedulingGates().stream().map(PodSpec.Gate::name).toList();
  }

  @Fact("The finalizers that its deletion waits for")
  public List<String> finalizers() {
    return pod.object().metadata().finalizers();
  }

  @Fact("The messages of its conditions that are not met, and of a disruption")
  public List<Quote> conditions() {
    return pod.object().status().conditions().stream()
        .filter(each -> each.holds() == each.type().equals("DisruptionTarget"))
        .filter(each -> !each.message().isEmpty() && !each.reason().startsWith("ContainersNot"))
        .map(each -> new Quote(pod.ref() + " condition " + each.type(), each.message()))
        .toList();
  }

  @Fact("What each vendor's tool printed that failed inside it. It asks for no probe")
  public List<Quote> failedChecks() {
    Snapshot snapshot = pod.cluster().snapshot();
    List<Quote> failed = new ArrayList<>();
    for (Container container : pod.spec().containers()) {
      for (PodCommand command : pod.cluster().declarations().podCommands()) {
        Need.Exec need = new Need.Exec(pod.namespace(), pod.name(), container.name(), command);
        if (command.check()
            && snapshot.has(need)
            && hasFailed(snapshot.exec(need))
            && isGivenDevices(container)) {
          CommandOutput output = snapshot.exec(need);
          failed.add(
              new Quote(
                  pod.ref() + " " + command.run(),
                  output.text().isBlank() ? "exit " + output.exit() : output.text().strip()));
        }
      }
    }
    return failed;
  }

  private Ailment whileWaiting() {
    if (!pod.spec().schedulingGates().isEmpty()) {
      return Ailment.HELD;
    } else if (Scheduling.of(pod).awaitsPreemption()) {
      return Ailment.NONE;
    } else if (Scheduling.of(pod).queued()) {
      return Ailment.HELD;
    }
    return when(
        isPast(created(), SCHEDULING)
            && !Scheduling.of(pod).outdated()
            && !Scheduling.of(pod).roomIsComing()
            && !pod.cluster().askFor(() -> ScaleUp.of(pod).underWay()).orElse(false),
        Ailment.UNSCHEDULED);
  }

  private boolean isLateToStart() {
    if (!isPast(placed(), FIRST_RETRIES)) {
      return false;
    }
    Optional<Instant> initStarted = latestStart(pod.object().status().initContainerStatuses());
    Optional<List<Event>> events = pod.cluster().askFor(pod::events);
    Optional<Event> latest = events.flatMap(all -> all.stream().findFirst());
    if (latest.filter(PodHealth::isKubeletWarning).isPresent() && initStarted.isEmpty()) {
      return true;
    }
    boolean mayDownload =
        initStarted.isPresent()
            || events.isEmpty()
            || count(events.get(), "Pulling") > count(events.get(), "Pulled")
            || latest.filter(event -> event.reason().equals("Pulling")).isPresent();
    Instant lastProgress =
        Stream.concat(
                Stream.concat(Stream.of(placed()), initStarted.stream()),
                latest.filter(event -> !isKubeletWarning(event)).map(Event::lastSeen).stream())
            .max(Comparator.naturalOrder())
            .orElseThrow();
    return isPast(lastProgress, mayDownload ? DOWNLOAD : NodeStartup.POD);
  }

  private boolean isLateToBeReady() {
    Instant started =
        latestStart(pod.object().status().containerStatuses()).orElseGet(this::placed);
    boolean wasReady = changed("Ready").isAfter(started.plus(FIRST_RETRIES));
    if (wasReady) {
      return isPast(changed("Ready"), NodeStartup.POD);
    }
    return isPast(started, LOADING)
        && pod.spec().containers().stream().allMatch(each -> isPast(started, allowance(each)))
        && (isPast(started, SLOW_LOADING) || !showsProgress());
  }

  private boolean showsProgress() {
    Regex progress = pod.cluster().vendors().tables().get(Loading.class).progress();
    return pod.cluster().askFor(pod.trouble()::logs).orElse(List.of()).stream()
        .flatMap(log -> DecisiveLine.lastWords(log.text()).stream())
        .anyMatch(progress::finds);
  }

  /** How long its author expects the container to take. */
  private static Duration allowance(Container container) {
    long startup =
        container
            .startupProbe()
            .map(
                probe ->
                    probe.initialDelaySeconds()
                        + (long) probe.periodSeconds() * probe.failureThreshold())
            .orElse(0L);
    long delay =
        Stream.concat(container.readinessProbe().stream(), container.livenessProbe().stream())
            .mapToLong(Container.Probe::initialDelaySeconds)
            .max()
            .orElse(0);
    return Duration.ofSeconds(startup + delay).plus(FIRST_RETRIES);
  }

  /** An image without the tool says nothing about the device. */
  private static boolean hasFailed(CommandOutput output) {
    return !output.succeeded()
        && output.exit() != CommandOutput.NOT_INSTALLED
        && output.exit() != CANNOT_EXECUTE;
  }

  private boolean isGivenDevices(Container container) {
    return !pod.spec().resourceClaims().isEmpty()
        || container.resources().limits().keySet().stream().anyMatch(pod.devices()::containsKey);
  }

  private static boolean isKubeletWarning(Event event) {
    return event.type().equals("Warning") && !event.reason().equals("FailedScheduling");
  }

  private static long count(List<Event> events, String reason) {
    return events.stream().filter(event -> event.reason().equals(reason)).count();
  }

  private static Optional<Instant> latestStart(List<ContainerStatus> statuses) {
    return statuses.stream()
        .flatMap(each -> each.state().running().stream())
        .map(ContainerStatus.Running::startedAt)
        .max(Comparator.naturalOrder());
  }

  private Instant created() {
    return pod.object().metadata().creationTimestamp();
  }

  private Instant placed() {
    return changed("PodScheduled");
  }

  private Instant changed(String condition) {
    return Condition.find(pod.object().status().conditions(), condition)
        .map(Condition::lastTransitionTime)
        .filter(created()::isBefore)
        .orElseGet(this::created);
  }

  /** The deletion timestamp is the end of the grace period. */
  private Instant deletionDue() {
    return pod.object().metadata().deletionTimestamp().orElseGet(pod.cluster()::now);
  }

  private boolean isPast(Instant since, Duration allowed) {
    return since.plus(allowed).isBefore(pod.cluster().now());
  }

  private static Ailment when(boolean unwell, Ailment ailment) {
    return unwell ? ailment : Ailment.NONE;
  }
}
