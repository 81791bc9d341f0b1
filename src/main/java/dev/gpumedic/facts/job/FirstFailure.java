package dev.gpumedic.facts.job;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.driver.DeviceSupply;
import dev.gpumedic.facts.logs.RankLog;
import dev.gpumedic.facts.logs.RankSign;
import dev.gpumedic.facts.model.JobPods;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.support.Fact;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tells the rank of a job that failed from those that only echo it. */
public final class FirstFailure {
  private static final int NODES_EXAMINED = 4;

  /** What the ranks' states and logs add up to. */
  public enum Outcome {
    RANK_FAILED,
    RANK_STALLED,
    RANK_MISSING,
    LEADER_UNREACHABLE,
    /** The ranks only echo a failure, and none stands out. */
    UNCLEAR,
    /** Nothing shows that one rank suffers from another. */
    NONE
  }

  private final JobFacts job;
  private final JobPods group;
  private final List<Rank> ranks;
  private final List<List<Rank>> attempts;
  private final Map<Rank, Integer> timesNamed = new HashMap<>();
  private final List<Rank> failed;
  private final Outcome outcome;
  private final List<Rank> first;

  FirstFailure(JobFacts job) {
    this.job = job;
    this.group = job.group();
    this.ranks =
        withoutHistory(group.pods().stream().map(pod -> new Rank(pod, group.rank(pod))).toList());
    RankReader.read(ranks);
    this.attempts = Attempts.of(ranks);
    ranks.stream()
        .flatMap(rank -> rank.log().stream())
        .flatMap(log -> log.peers().stream())
        .forEach(
            host ->
                those(rank -> rank.answersTo(host))
                    .forEach(rank -> timesNamed.merge(rank, 1, Integer::sum)));
    this.failed = findFailed();
    this.outcome = findOutcome();
    this.first =
        switch (outcome) {
          case RANK_FAILED -> failed;
          case RANK_STALLED -> stalled();
          case RANK_MISSING -> job.absentRanks() > 0 ? List.of() : silent();
          case LEADER_UNREACHABLE, UNCLEAR, NONE -> List.of();
        };
  }

  @Fact("rank-failed, rank-stalled, rank-missing, leader-unreachable, unclear or none")
  public Outcome outcome() {
    return outcome;
  }

  @Fact("The pod where the failure began, or the likeliest of several")
  public Optional<PodFacts> pod() {
    return first.stream().findFirst().map(Rank::pod);
  }

  @Fact("That pod, and any other that fails or stalls by itself")
  public List<PodFacts> pods() {
    return first.stream().map(Rank::pod).toList();
  }

  @Fact("Whether a rank's own state or words show it, and not only its silence")
  public boolean proven() {
    return outcome == Outcome.RANK_FAILED
        || (first.size() == 1 && first.get(0).says(RankSign.STALLED));
  }

  @Fact("The nodes to examine: that pod's, or else those of the likeliest suspects")
  public List<NodeFacts> nodes() {
    Stream<NodeFacts> likeliest =
        (first.isEmpty() ? suspects() : first)
            .stream().limit(NODES_EXAMINED).flatMap(rank -> rank.node().stream());
    Stream<NodeFacts> known =
        first.isEmpty()
            ? ranks.stream().flatMap(rank -> rank.node().stream()).filter(NodeFacts::probed)
            : Stream.empty();
    return Stream.concat(likeliest, known).distinct().toList();
  }

  @Fact("The job's other pods, which fail or wait because of it")
  public List<Ref> peers() {
    Set<Rank> own = new HashSet<>(first);
    return outcome == Outcome.NONE
        ? List.of()
        : ranks.stream()
            .filter(rank -> !own.contains(rank))
            .filter(rank -> rank.isUnwell() || !rank.pod().object().isFinished())
            .map(rank -> rank.pod().ref())
            .toList();
  }

  @Fact("Why that pod is the first, or who the suspects are, and what the peers say")
  public List<Quote> evidence() {
    return new FailureEvidence(job, this).quotes();
  }

  /** The first failure, then the suspects, then the rest. */
  public List<Rank> table() {
    return Stream.of(first, first.isEmpty() && outcome != Outcome.NONE ? suspects() : ranks)
        .flatMap(List::stream)
        .distinct()
        .toList();
  }

  /** The reads of logs that failed. */
  public List<Unknown> lacks() {
    return ranks.stream()
        .filter(rank -> rank.log().isEmpty())
        .flatMap(rank -> rank.lacks().stream())
        .toList();
  }

  /** The pods whose logs were asked for. */
  public Set<Ref> read() {
    return new HashSet<>(those(Rank::wasTried).stream().map(rank -> rank.pod().ref()).toList());
  }

  List<Rank> first() {
    return first;
  }

  List<Rank> those(Predicate<Rank> wanted) {
    return ranks.stream().filter(wanted).toList();
  }

  int timesNamed(Rank rank) {
    return timesNamed.getOrDefault(rank, 0);
  }

  /**
   * The likeliest first. A rank whose log is gone is unknown, and so comes before any that echoes.
   */
  List<Rank> suspects() {
    return ranks.stream()
        .sorted(
            Comparator.comparing((Rank rank) -> group.isLauncher(rank.pod()))
                .thenComparing(rank -> !isOnImpairedNode(rank))
                .thenComparing(rank -> !rank.isSilent())
                .thenComparing(rank -> rank.lacks().isEmpty() || rank.log().isPresent())
                .thenComparing(rank -> -timesNamed(rank))
                .thenComparing(FirstFailure::entered)
                .thenComparing(Rank::ended))
        .toList();
  }

  /** The pod that failed or ended first in each earlier run whose pods remain. */
  List<Rank> firstInEarlierRuns() {
    return attempts.stream()
        .takeWhile(attempt -> first.isEmpty() || !attempt.contains(first.get(0)))
        .limit(attempts.size() - 1)
        .flatMap(
            attempt ->
                attempt.stream()
                    .filter(rank -> rank.end().isPresent())
                    .min(
                        Comparator.comparing((Rank rank) -> !failed.contains(rank))
                            .thenComparing(Rank::ended))
                    .stream())
        .toList();
  }

  static boolean isOnImpairedNode(Rank rank) {
    return Unknown.ifKnown(() -> rank.node().filter(DeviceSupply::impaired).isPresent())
        .orElse(false);
  }

  /** Those that failed by themselves, the first of the latest run before the others. */
  private List<Rank> findFailed() {
    List<Rank> sure =
        those(
            rank ->
                rank.failsByState()
                    || (rank.log().filter(log -> log.sign().isOwnFailure()).isPresent()
                        && !isStillWorking(rank)
                        && !group.isLauncher(rank.pod())));
    Instant firstEcho =
        those(Rank::echoes).stream()
            .map(Rank::ended)
            .min(Comparator.naturalOrder())
            .orElse(Instant.MAX);
    Set<Rank> found =
        new HashSet<>(
            !sure.isEmpty()
                ? sure
                : those(
                    rank ->
                        (!isStillWorking(rank)
                                && (rank.says(RankSign.LIBRARY_ERROR)
                                    || rank.says(RankSign.OWN_ERROR)
                                    || rank.says(RankSign.KILLED)))
                            || (rank.diedSilently() && !rank.ended().isAfter(firstEcho))));
    List<Rank> ordered = new ArrayList<>();
    for (List<Rank> attempt : attempts) {
      ordered.addAll(
          0,
          attempt.stream()
              .filter(found::contains)
              .sorted(Comparator.comparing(Rank::ended).thenComparing(rank -> rank.pod().ref()))
              .toList());
    }
    return ordered;
  }

  private Outcome findOutcome() {
    if (!failed.isEmpty()) {
      return Outcome.RANK_FAILED;
    }
    if (isCutOffByMesh()) {
      return Outcome.LEADER_UNREACHABLE;
    }
    boolean seeksLeader =
        any(RankSign.UNREACHABLE)
            || (any(RankSign.LOOKUP_FAILS)
                && (any(RankSign.WAITING) || job.rendezvous(this).nameCannotResolve()));
    boolean neverStarted = seeksLeader || any(RankSign.WAITING);
    if (!stalled().isEmpty() && (any(RankSign.STALLED) || !neverStarted)) {
      return Outcome.RANK_STALLED;
    } else if (seeksLeader && job.rendezvous(this).nameCannotResolve()) {
      return Outcome.LEADER_UNREACHABLE;
    } else if (neverStarted && (job.absentRanks() > 0 || !seeksLeader)) {
      return Outcome.RANK_MISSING;
    } else if (seeksLeader) {
      return Outcome.LEADER_UNREACHABLE;
    }
    return those(Rank::echoes).isEmpty() ? Outcome.NONE : Outcome.UNCLEAR;
  }

  /** A proxy accepts a connection and then drops or holds it, as if the peer had died or hung. */
  private boolean isCutOffByMesh() {
    List<RankLog> logs = ranks.stream().flatMap(rank -> rank.log().stream()).toList();
    return group.sidecar().isPresent()
        && job.absentRanks() == 0
        && lacks().isEmpty()
        && !any(RankSign.STALLED)
        && (those(Rank::echoes).stream()
                .flatMap(rank -> rank.log().stream())
                .anyMatch(RankLog::starting)
            || (!logs.isEmpty() && logs.stream().allMatch(RankLog::starting)));
  }

  /** Those that entered the fewest collectives, or else the few that say nothing. */
  private List<Rank> stalled() {
    List<Rank> idle = those(rank -> rank.says(RankSign.STALLED));
    if (!idle.isEmpty()) {
      long fewest = idle.stream().mapToLong(FirstFailure::entered).min().orElseThrow();
      return idle.stream().filter(rank -> entered(rank) == fewest).toList();
    }
    List<Rank> silent = silent();
    boolean leftEarly =
        any(RankSign.PEER_LOST)
            && silent.stream().allMatch(rank -> rank.pod().phase().equals("Succeeded"));
    return (any(RankSign.TIMED_OUT) || leftEarly)
            && silent.size() <= those(Rank::echoes).size()
            && job.absentRanks() == 0
        ? silent
        : List.of();
  }

  /** Under a launcher every worker is silent, and so is a pod that has just replaced another. */
  private List<Rank> silent() {
    if (ranks.stream().anyMatch(rank -> group.isLauncher(rank.pod()))) {
      return List.of();
    }
    Set<String> heard = new HashSet<>();
    those(rank -> rank.log().isPresent() && !rank.isSilent())
        .forEach(rank -> heard.add(rank.name()));
    return suspects().stream()
        .filter(rank -> rank.isSilent() && !heard.contains(rank.name()))
        .toList();
  }

  private boolean any(RankSign sign) {
    return ranks.stream().anyMatch(rank -> rank.says(sign));
  }

  private static boolean isStillWorking(Rank rank) {
    return rank.end().isEmpty() && rank.log().filter(RankLog::goesOn).isPresent();
  }

  private static long entered(Rank rank) {
    return rank.log().flatMap(RankLog::entered).orElse(Long.MAX_VALUE);
  }

  /** A pod that ended before any of the unwell ones started has no part in their failure. */
  private static List<Rank> withoutHistory(List<Rank> all) {
    Instant began =
        all.stream()
            .filter(Rank::isUnwell)
            .map(Rank::started)
            .min(Comparator.naturalOrder())
            .orElse(Instant.MAX);
    return all.stream()
        .filter(
            rank ->
                rank.isUnwell()
                    || !rank.pod().object().isFinished()
                    || (rank.end().isPresent() && rank.ended().isAfter(began)))
        .toList();
  }
}
