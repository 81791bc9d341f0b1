package dev.gpumedic.assistant;

import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.job.FirstFailure;
import dev.gpumedic.facts.job.JobFacts;
import dev.gpumedic.facts.logs.RankLog;
import dev.gpumedic.facts.model.ClusterFacts;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One pod in the table of a job's ranks.
 *
 * @param first whether the job's failure began here
 * @param lastWords empty if its log was not read
 */
public record RankRow(
    Ref pod, String node, String state, boolean first, Optional<Quote> lastWords) {
  private static final int PODS_TRIED = 4;

  /** Its last words, without the time and place that would fill a narrow column. */
  public Optional<String> message() {
    return lastWords.map(Quote::text).map(RankLog::message);
  }

  /** A pod that the finding names and that is a rank of a job. It asks for no evidence. */
  public static Optional<Ref> rankIn(Finding finding, ClusterFacts facts) {
    return Stream.concat(finding.subjects().stream(), finding.affected().stream())
        .filter(ref -> ref.is(Kinds.POD))
        .limit(PODS_TRIED)
        .filter(pod -> Unknown.ifKnown(() -> job(facts, pod).isPresent()).orElse(false))
        .findFirst();
  }

  /** The ranks of this pod's job, the first failure or the likeliest suspect first. */
  static List<RankRow> all(Diagnostician reader, Snapshot known, Ref pod) {
    return reader
        .ask(known, (facts, wants) -> job(facts, pod).map(job -> rows(job.firstFailure())))
        .value()
        .flatMap(rows -> rows)
        .orElse(List.of());
  }

  private static List<RankRow> rows(FirstFailure failure) {
    return failure.table().stream()
        .map(
            rank ->
                new RankRow(
                    rank.pod().ref(),
                    rank.pod().nodeName(),
                    rank.pod().trouble().reason(),
                    failure.pod().equals(Optional.of(rank.pod())),
                    rank.lastWords()))
        .toList();
  }

  private static Optional<JobFacts> job(ClusterFacts facts, Ref pod) {
    return facts
        .snapshot()
        .find(Kinds.POD, pod.namespace(), pod.name())
        .map(facts::pod)
        .flatMap(JobFacts::of);
  }
}
