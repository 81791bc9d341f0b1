package dev.gpumedic.facts.job;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.ContainerStatus;
import dev.gpumedic.facts.health.PodHealth;
import dev.gpumedic.facts.logs.RankLog;
import dev.gpumedic.facts.logs.RankSign;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.PodTrouble;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One pod of a job: what the kubelet says of it and, once that is read, what its log says. */
public final class Rank {
  /** A restart of a pod that is well again has no part in a failure after this long. */
  private static final Duration RECENT = Duration.ofHours(1);

  private static final int TERMINATED = 143;

  private final PodFacts pod;
  private final String name;
  private final boolean unwell;
  private final Optional<ContainerStatus.Terminated> end;
  private final List<Unknown> lacks = new ArrayList<>();
  private Optional<RankLog> log = Optional.empty();
  private String source = "";
  private boolean tried;

  Rank(PodFacts pod, String name) {
    this.pod = pod;
    this.name = name;
    this.unwell = isUnwell(pod);
    Instant recent = pod.cluster().now().minus(RECENT);
    this.end =
        pod.trouble()
            .status()
            .flatMap(ContainerStatus::lastEnd)
            .filter(
                last -> unwell || pod.object().isFinished() || last.finishedAt().isAfter(recent));
  }

  static boolean isUnwell(PodFacts pod) {
    return pod.cluster().askFor(() -> PodHealth.unwell(pod)).orElseGet(pod::stalled);
  }

  public PodFacts pod() {
    return pod;
  }

  /** Such as "worker 2". */
  public String name() {
    return name;
  }

  /** The line that tells most, if its log was read. */
  public Optional<Quote> lastWords() {
    return log.filter(read -> !read.line().isEmpty()).map(read -> new Quote(source, read.line()));
  }

  boolean isUnwell() {
    return unwell;
  }

  Optional<ContainerStatus.Terminated> end() {
    return end;
  }

  /** By the kubelet's clock. One that has not ended comes last. */
  Instant ended() {
    return end.map(ContainerStatus.Terminated::finishedAt).orElse(Instant.MAX);
  }

  Instant started() {
    return end.map(ContainerStatus.Terminated::startedAt).orElse(Instant.MAX);
  }

  /** Pods that fail alike have the same. */
  String ending() {
    return end.map(last -> last.exitCode() + last.reason()).orElse(pod.phase());
  }

  Optional<RankLog> log() {
    return log;
  }

  boolean wasTried() {
    return tried;
  }

  /** Why its log could not be read. */
  List<Unknown> lacks() {
    return lacks;
  }

  boolean says(RankSign sign) {
    return log.filter(read -> read.sign() == sign).isPresent();
  }

  boolean echoes() {
    return log.filter(read -> read.sign().isEcho()).isPresent();
  }

  boolean isSilent() {
    return log.filter(read -> read.sign().isSilent()).isPresent();
  }

  boolean seeksLeader() {
    return says(RankSign.UNREACHABLE) || says(RankSign.LOOKUP_FAILS);
  }

  /** Whether its state shows a failure that no peer can have caused. */
  boolean failsByState() {
    PodTrouble trouble = pod.trouble();
    boolean cannotStart =
        unwell && !hasRun() && !(trouble.inInit() && seeksLeader()) && !pod.terminating();
    return cannotStart
        || (unwell && trouble.pullFails())
        || end.filter(last -> last.reason().equals("OOMKilled")).isPresent()
        || (pod.phase().equals("Failed") && !pod.object().status().reason().isEmpty())
        || Condition.find(pod.object().status().conditions(), "DisruptionTarget")
            .filter(Condition::holds)
            .isPresent()
        || (!pod.object().isFinished() && node().filter(node -> !node.ready()).isPresent());
  }

  /** Whether it ended in an error that its log does not explain, and nobody told it to stop. */
  boolean diedSilently() {
    return says(RankSign.NONE)
        && !pod.terminating()
        && end.filter(last -> last.exitCode() != 0 && last.exitCode() != TERMINATED).isPresent();
  }

  Optional<NodeFacts> node() {
    return pod.cluster().askFor(pod::node).flatMap(found -> found);
  }

  /** Whether a message that names this host or address can mean this pod. */
  boolean answersTo(String host) {
    String first = host.split("\\.", 2)[0];
    return !host.isEmpty()
        && (host.equals(pod.object().status().podIP())
            || first.equals(pod.name())
            || first.equals(pod.spec().hostname())
            || (pod.spec().hostNetwork() && first.equals(pod.nodeName())));
  }

  boolean hasLogAtHand() {
    return Unknown.ifKnown(() -> text(false))
        .or(() -> Unknown.ifKnown(() -> text(true)))
        .isPresent();
  }

  /** Reads the log of the run that ended, or else of the present one. */
  Rank read() {
    Optional<ContainerStatus> status = pod.trouble().status();
    boolean runs = status.flatMap(each -> each.state().running()).isPresent();
    if (runs && end.isPresent()) {
      read(true);
    }
    if ((runs || end.isPresent()) && (log.isEmpty() || (says(RankSign.NONE) && runs))) {
      read(false);
    }
    if (!runs && end.isPresent() && log.isEmpty() && pod.trouble().restarts() > 0) {
      read(true);
    }
    tried = true;
    return this;
  }

  private void read(boolean previous) {
    Unknown.askFor(this::lack, () -> text(previous))
        .ifPresent(
            text -> {
              log = Optional.of(RankLog.of(text.text()));
              source = text.source();
            });
  }

  /** A log that can still be fetched is waited for. */
  private void lack(Unknown unknown) {
    if (pod.cluster().isWorthAsking(unknown)) {
      throw unknown;
    }
    lacks.add(unknown);
  }

  private Quote text(boolean previous) {
    return pod.trouble().log(pod.trouble().container(), previous);
  }

  private boolean hasRun() {
    return pod.object().status().containerStatuses().stream()
        .anyMatch(each -> each.state().running().isPresent() || each.lastEnd().isPresent());
  }
}
