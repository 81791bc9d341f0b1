package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Container;
import dev.gpumedic.evidence.kube.ContainerStatus;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.facts.logs.DecisiveLine;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Quantity;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How a pod fails, and all that it has said. */
public final class PodTrouble {
  /** How long a new pod may take to start. */
  public static final Duration START = Duration.ofMinutes(3);

  private static final Set<String> STARTING = Set.of("ContainerCreating", "PodInitializing");
  private static final Set<String> PULL_FAILURES =
      Set.of(
          "ErrImagePull",
          "ImagePullBackOff",
          "InvalidImageName",
          "ErrImageNeverPull",
          "ImageInspectError",
          "RegistryUnavailable",
          "SignatureValidationFailed");

  private static final Duration LONG_RUN = Duration.ofHours(1);
  private static final long GIBIBYTE = 1 << 30;
  private static final int MANY_RESTARTS = 3;
  private static final int KILLED = 137;
  private static final int SEGFAULT = 139;
  private static final int TERMINATED = 143;
  private static final Pattern SEGFAULT_WORDS =
      Pattern.compile("Segmentation fault|SIGSEGV|(?:exitcode:|return code =) -11\\b");

  private final PodFacts pod;
  private final Optional<ContainerStatus> status;

  PodTrouble(PodFacts pod) {
    this.pod = pod;
    Pod.Status reported = pod.object().status();
    List<ContainerStatus> unwell =
        Stream.concat(
                reported.initContainerStatuses().stream().filter(each -> !hasCompleted(each)),
                reported.containerStatuses().stream())
            .filter(each -> !each.ready())
            .toList();
    this.status =
        Stream.of(
                unwell.stream().filter(PodTrouble::hasFailed),
                unwell.stream(),
                RestartHistory.restarting(pod).stream(),
                reported.containerStatuses().stream().filter(each -> hasDevices(pod, each.name())),
                reported.containerStatuses().stream())
            .flatMap(Function.identity())
            .findFirst();
  }

  public PodFacts pod() {
    return pod;
  }

  /** The container that holds the pod back, or else its first. */
  public Optional<ContainerStatus> status() {
    return status;
  }

  /** That container's spec. */
  public Optional<Container> spec() {
    return pod.spec().allContainers().stream()
        .filter(each -> each.name().equals(container()))
        .findFirst();
  }

  @Fact("The container that holds the pod back, or else its first")
  public String container() {
    return status
        .map(ContainerStatus::name)
        .orElseGet(
            () -> pod.spec().containers().stream().map(Container::name).findFirst().orElse(""));
  }

  @Fact("That container's image")
  public String image() {
    return spec().map(Container::image).orElse("");
  }

  @Fact("That container's memory limit, or empty")
  public String memoryLimit() {
    return limit().map(Quantity::toString).orElse("");
  }

  @Fact("A memory limit with room: twice the present one, and 1Gi at the least")
  public String roomyMemory() {
    return Quantity.of(Math.max(GIBIBYTE, 2 * limit().map(Quantity::whole).orElse(0L))).toString();
  }

  @Fact("Whether that is an init container")
  public boolean inInit() {
    return pod.spec().initContainers().stream().anyMatch(each -> each.name().equals(container()));
  }

  @Fact("Whether it has ended in an error, restarts, or cannot be pulled or created")
  public boolean failing() {
    return pod.stalled()
        && (pod.phase().equals("Failed") || status.filter(PodTrouble::hasFailed).isPresent());
  }

  @Fact("Whether it runs just now, but has restarted often and ended in an error in the last hour")
  public boolean flapping() {
    return restarts() >= MANY_RESTARTS
        && status
            .filter(each -> each.state().running().isPresent() && !each.endedByReboot())
            .flatMap(ContainerStatus::lastEnd)
            .filter(
                end ->
                    end.exitCode() != 0
                        && end.finishedAt().plus(Duration.ofHours(1)).isAfter(pod.cluster().now()))
            .isPresent();
  }

  @Fact("Whether its image cannot be pulled")
  public boolean pullFails() {
    return PULL_FAILURES.contains(reason());
  }

  @Fact("The state that kubectl shows, such as CrashLoopBackOff")
  public String reason() {
    if (!pod.object().status().reason().isEmpty()) {
      return pod.object().status().reason();
    }
    return status
        .flatMap(
            each ->
                each.state()
                    .waiting()
                    .map(ContainerStatus.Waiting::reason)
                    .or(() -> each.state().terminated().map(ContainerStatus.Terminated::reason)))
        .orElse(pod.phase());
  }

  @Fact("How often that container has restarted")
  public int restarts() {
    return status.map(ContainerStatus::restartCount).orElse(0);
  }

  @Fact("Why it last ended, such as Error or OOMKilled; empty if it never has")
  public String endReason() {
    return status
        .flatMap(ContainerStatus::lastEnd)
        .map(ContainerStatus.Terminated::reason)
        .orElse("");
  }

  @Fact("Its last exit code; -1 if it has never ended")
  public int exitCode() {
    return status
        .flatMap(ContainerStatus::lastEnd)
        .map(ContainerStatus.Terminated::exitCode)
        .orElse(-1);
  }

  @Fact("Its state in one line, to show as evidence")
  public Quote state() {
    String ending = exitCode() < 0 ? "" : ", last exit " + exitCode() + " (" + endReason() + ")";
    return new Quote(
        pod.ref().toString(),
        reason() + (restarts() == 0 ? "" : ", " + Words.count(restarts(), "restart")) + ending);
  }

  @Fact("The messages in the status of the pod and of that container")
  public List<Quote> messages() {
    return Stream.of(
            Optional.of(pod.object().status().message()),
            status.flatMap(each -> each.state().waiting()).map(ContainerStatus.Waiting::message),
            status.flatMap(ContainerStatus::lastEnd).map(ContainerStatus.Terminated::message))
        .flatMap(Optional::stream)
        .filter(message -> !message.isEmpty())
        .map(message -> new Quote(pod.ref() + " status", message))
        .toList();
  }

  @Fact("Its warning events, the newest first")
  public List<Quote> warnings() {
    return pod.cluster().events().warnings(pod.ref(), pod.object().metadata());
  }

  @Fact("The newest warning of each reason, less those that only echo a back-off or are outdated")
  public List<Quote> complaints() {
    Set<String> reasons = new HashSet<>(Set.of("BackOff"));
    if (!pod.waiting()) {
      reasons.add("FailedScheduling");
    }
    return pod.events().stream()
        .filter(event -> event.type().equals("Warning") && reasons.add(event.reason()))
        .map(event -> new Quote(pod.ref() + " event " + event.reason(), event.message()))
        .toList();
  }

  @Fact("That container's log, and its previous one if it keeps restarting")
  public List<Quote> logs() {
    if (status.isEmpty()
        || (status.get().state().running().isEmpty() && status.get().lastEnd().isEmpty())) {
      return List.of();
    }
    List<Supplier<Quote>> reads = new ArrayList<>();
    reads.add(() -> log(container(), false));
    if ((restarts() > 0 && !pod.ready()) || flapping() || RestartHistory.goOn(pod, status.get())) {
      reads.add(() -> log(container(), true));
    }
    return pod.cluster().askForAny(reads);
  }

  @Fact("Those logs, less what the program survived before it ended on an error of its own")
  public List<Quote> fatalLogs() {
    return logs().stream()
        .map(log -> new Quote(log.source(), DecisiveLine.withoutSurvived(log.text())))
        .toList();
  }

  @Fact(
      "Whether it fails for a reason that no fault of its node explains: its image, or its memory limit")
  public boolean ownFault() {
    return pullFails() || endReason().equals("OOMKilled");
  }

  @Fact("Whether it has run, and none of its logs could be read")
  public boolean logUnread() {
    return Unknown.ifKnown(this::logs).isEmpty();
  }

  @Fact("Whether none of its logs could be read, or they are empty")
  public boolean silent() {
    return Unknown.ifKnown(this::logs).orElse(List.of()).stream()
        .allMatch(log -> log.text().isBlank());
  }

  @Fact("The decisive line of each log: its last real error, or else its last line")
  public List<Quote> lastWords() {
    return logs().stream()
        .flatMap(
            log ->
                DecisiveLine.of(log.text())
                    .map(DecisiveLine::text)
                    .or(() -> DecisiveLine.lastWords(log.text()))
                    .map(line -> new Quote(log.source(), line))
                    .stream())
        .toList();
  }

  @Fact("Whether its last run ended on an error of its own code, with no sign of the platform")
  public boolean ownError() {
    boolean endedItself =
        exitCode() > 0
            && exitCode() != KILLED
            && exitCode() != TERMINATED
            && !endReason().equals("OOMKilled")
            && pod.object().status().reason().isEmpty();
    if (!endedItself) {
      return false;
    }
    List<Quote> logs = logs();
    // The run that ended is the previous one, unless it has not been restarted since.
    boolean restarted = status.flatMap(each -> each.state().running()).isPresent();
    return (restarted ? logs.stream().skip(Math.max(0, logs.size() - 1)) : logs.stream())
        .flatMap(log -> DecisiveLine.of(log.text()).stream())
        .findFirst()
        .filter(DecisiveLine::own)
        .isPresent();
  }

  @Fact("Whether it, or a process that it started, ended on a segmentation fault")
  public boolean segfaults() {
    return exitCode() == SEGFAULT
        || (exitCode() > 0
            && Unknown.ifKnown(this::lastWords).orElse(List.of()).stream()
                .anyMatch(line -> SEGFAULT_WORDS.matcher(line.text()).find()));
  }

  @Fact("How long that container has been running; zero if it is not")
  public Duration runningFor() {
    return status
        .flatMap(each -> each.state().running())
        .map(running -> Duration.between(running.startedAt(), pod.cluster().now()))
        .orElse(Duration.ZERO);
  }

  /**
   * Whether its container is coming back from a reboot, or from a long run, that ended moments ago.
   */
  public boolean justRestarted() {
    return status
        .filter(PodTrouble::isComingBack)
        .flatMap(ContainerStatus::lastEnd)
        .filter(end -> end.finishedAt().plus(START).isAfter(pod.cluster().now()))
        .isPresent();
  }

  public Quote log(String container, boolean previous) {
    String text =
        pod.cluster()
            .snapshot()
            .log(new Need.Log(pod.namespace(), pod.name(), container, previous));
    return new Quote(pod.ref() + (previous ? " previous log" : " log"), text);
  }

  private Optional<Quantity> limit() {
    return spec().map(each -> each.resources().limits().get("memory"));
  }

  /** Its last end, unlike one of a crash loop, says nothing against this start. */
  private static boolean isComingBack(ContainerStatus status) {
    return status.endedByReboot()
        || (status.state().running().isPresent()
            && status
                .lastEnd()
                .filter(
                    end ->
                        end.startedAt().isAfter(Instant.EPOCH)
                            && end.startedAt().plus(LONG_RUN).isBefore(end.finishedAt()))
                .isPresent());
  }

  /** The kubelet lists containers by name, so a sidecar may come first. */
  private static boolean hasDevices(PodFacts pod, String container) {
    return pod.spec().containers().size() > 1
        && pod.spec().containers().stream()
            .filter(each -> each.name().equals(container))
            .flatMap(each -> each.resources().limits().keySet().stream())
            .anyMatch(pod.cluster().resourceNames()::isAccelerator);
  }

  private static boolean hasCompleted(ContainerStatus status) {
    return status.state().terminated().filter(end -> end.exitCode() == 0).isPresent();
  }

  private static boolean hasFailed(ContainerStatus status) {
    return (status.restartCount() > 0 && !isComingBack(status))
        || status
            .state()
            .waiting()
            .filter(waiting -> !STARTING.contains(waiting.reason()))
            .isPresent()
        || status.state().terminated().filter(end -> end.exitCode() != 0).isPresent();
  }
}
