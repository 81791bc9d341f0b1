package dev.gpumedic.facts.job;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.health.SubjectSelection;
import dev.gpumedic.facts.logs.RankLog;
import dev.gpumedic.facts.logs.RankSign;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.JobPods;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A job whose pods depend on each other, so that one's failure is every one's. */
public final class JobFacts implements Subject {
  /** Ranks that start at different times complain of each other for this long. */
  private static final Duration STARTING = Duration.ofMinutes(5);

  private final JobPods group;
  private final Lazy<FirstFailure> firstFailure = new Lazy<>(() -> new FirstFailure(this));
  private final Lazy<Boolean> unwell = new Lazy<>(this::findUnwell);
  private final Lazy<Integer> expectedRanks = new Lazy<>(this::findExpectedRanks);
  private final Lazy<Integer> presentRanks = new Lazy<>(this::findPresentRanks);
  private final Lazy<PartialPlacement> placement = new Lazy<>(() -> new PartialPlacement(this));

  private JobFacts(JobPods group) {
    this.group = group;
  }

  public static Optional<JobFacts> of(PodFacts pod) {
    return JobPods.of(pod).map(group -> group.analysis(JobFacts.class, () -> new JobFacts(group)));
  }

  /** The jobs of the pods in focus. */
  public static List<JobFacts> inFocus(SubjectSelection survey) {
    return survey.pods().stream()
        .flatMap(pod -> survey.askFor(() -> of(pod)).flatMap(job -> job).stream())
        .distinct()
        .filter(job -> job.leader().workload())
        .toList();
  }

  @Override
  @Fact("KIND/NAMESPACE/NAME of the object that its user made: the TrainJob, not its JobSet")
  public Ref ref() {
    return group.ref();
  }

  @Override
  public boolean canBeAffected() {
    return true;
  }

  @Fact("Its name")
  public String name() {
    return ref().name();
  }

  @Fact("Its namespace")
  public String namespace() {
    return ref().namespace();
  }

  @Fact("Its pods, in the order of their ranks")
  public List<PodFacts> pods() {
    return group.pods();
  }

  @Fact("The pod that the others connect to, or else its first")
  public PodFacts leader() {
    return group.leader();
  }

  @Fact("The labels that select its pods")
  public Map<String, String> podLabels() {
    return group.labels();
  }

  @Fact("The same, as kubectl's -l takes them")
  public String selector() {
    return LabelSelector.of(podLabels()).toString();
  }

  @Fact("Whether one of its pods is unwell, or they all run and have stopped at an error")
  public boolean unwell() {
    return unwell.get();
  }

  @Fact("Where its failure began")
  public FirstFailure firstFailure() {
    return firstFailure.get();
  }

  @Fact("How its ranks find their leader")
  public Rendezvous rendezvous() {
    return rendezvous(firstFailure());
  }

  @Fact("What it holds while some of its pods wait for devices")
  public PartialPlacement placement() {
    return placement.get();
  }

  @Fact("How many pods it needs")
  public int expectedRanks() {
    return expectedRanks.get();
  }

  @Fact("For how many of those no pod exists")
  public int absentRanks() {
    return group.isComplete() ? expectedRanks() - presentRanks.get() : 0;
  }

  JobPods group() {
    return group;
  }

  ClusterFacts cluster() {
    return pods().get(0).cluster();
  }

  Rendezvous rendezvous(FirstFailure failure) {
    return new Rendezvous(
        this,
        failure.those(Rank::seeksLeader).stream().flatMap(rank -> rank.log().stream()).findFirst());
  }

  private boolean findUnwell() {
    if (Unknown.mapAll(pods(), Rank::isUnwell).contains(true)) {
      return true;
    }
    // When one rank hangs, so do all, and two of them tell.
    List<PodFacts> sample =
        Stream.of(leader(), pods().get(pods().size() - 1))
            .distinct()
            .filter(pod -> pod.phase().equals("Running") && !pod.terminating())
            .toList();
    return Unknown.mapAll(sample, this::hasStopped).contains(true);
  }

  private boolean hasStopped(PodFacts pod) {
    boolean hadTime = pod.trouble().runningFor().compareTo(STARTING) > 0;
    int restarts = pod.trouble().restarts();
    if (!hadTime && restarts == 0) {
      return false;
    }
    return log(pod, false)
        .filter(log -> !log.goesOn() || hangsInMesh(log, hadTime))
        .filter(
            log ->
                switch (log.sign()) {
                  case STALLED, TIMED_OUT, WAITING, UNREACHABLE -> hadTime;
                  case LOOKUP_FAILS ->
                      new Rendezvous(this, Optional.of(log)).nameCannotResolve()
                          || gaveUpBefore(pod);
                  case NONE -> hangsInMesh(log, hadTime) || gaveUpBefore(pod);
                  default -> false;
                })
        .isPresent();
  }

  private boolean hangsInMesh(RankLog log, boolean hadTime) {
    return hadTime && log.sign() == RankSign.NONE && log.starting() && group.sidecar().isPresent();
  }

  /** Its last run timed out at the start, and this one has not yet lasted longer. */
  private boolean gaveUpBefore(PodFacts pod) {
    Rank rank = new Rank(pod, "");
    return rank.end().isPresent()
        && (pod.trouble().restarts() > 1 || absentRanks() > 0)
        && pod.trouble().runningFor().compareTo(Duration.between(rank.started(), rank.ended())) < 0
        && log(pod, true)
            .filter(log -> log.sign() == RankSign.WAITING || log.sign() == RankSign.UNREACHABLE)
            .isPresent();
  }

  private Optional<RankLog> log(PodFacts pod, boolean previous) {
    return cluster()
        .askFor(() -> pod.trouble().log(pod.trouble().container(), previous))
        .map(log -> RankLog.of(log.text()));
  }

  private int findPresentRanks() {
    return (int) pods().stream().map(group::rank).distinct().count();
  }

  private int findExpectedRanks() {
    int declared =
        group
            .declaredSize()
            .or(
                () ->
                    cluster()
                        .askFor(() -> cluster().controller(ref()))
                        .flatMap(found -> found)
                        .map(controller -> controller.object().spec())
                        .flatMap(spec -> spec.completions().or(spec::replicas)))
            .orElse(0);
    return Math.max(declared, presentRanks.get());
  }
}
