package dev.gpumedic.diagnosis;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.health.SubjectSelection;
import dev.gpumedic.facts.job.FirstFailure;
import dev.gpumedic.facts.job.JobFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.playbook.MissingEvidence;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Keeps a job's failure to one finding. The pods that only suffer from it are not diagnosed, and
 * join the finding that names the pod where it began, whichever playbook made that.
 */
final class JobPeers {
  private static final int JOBS_QUOTED = 2;
  private static final int CHARACTERS_COMPARED = 200;

  private final List<JobFacts> failing = new ArrayList<>();
  private final Set<Ref> leftOut = new HashSet<>();

  JobPeers(SubjectSelection survey, MissingEvidence missingEvidence) {
    for (JobFacts job : JobFacts.inFocus(survey)) {
      Unknown.askToRun(
          unknown -> {
            missingEvidence.require(unknown);
            if (survey.cluster().isWorthAsking(unknown)) {
              job.pods().forEach(pod -> leftOut.add(pod.ref()));
            }
          },
          () -> {
            if (job.unwell() && job.firstFailure().outcome() != FirstFailure.Outcome.NONE) {
              add(job, missingEvidence);
            }
          });
    }
  }

  boolean leavesOut(Subject subject) {
    return subject instanceof PodFacts && leftOut.contains(subject.ref());
  }

  /** The pods of the jobs whose failure is among what is named already. */
  List<Ref> accountedFor(Set<Ref> named) {
    return failing.stream()
        .filter(job -> origins(job).stream().anyMatch(named::contains))
        .flatMap(job -> job.firstFailure().peers().stream())
        .toList();
  }

  /** Not by its own name, which the groups of a LeaderWorkerSet share. */
  boolean isAccountedFor(JobFacts job, Set<Ref> named) {
    return !failing.contains(job) || origins(job).stream().anyMatch(named::contains);
  }

  List<Finding> extend(List<Finding> findings) {
    List<Finding> extended = new ArrayList<>(findings);
    int[] quoted = new int[findings.size()];
    for (JobFacts job : failing) {
      origins(job).stream()
          .map(origin -> naming(origin, findings))
          .flatMapToInt(OptionalInt::stream)
          .findFirst()
          .ifPresent(
              at -> extended.set(at, with(extended.get(at), job, quoted[at]++ < JOBS_QUOTED)));
    }
    return failing.isEmpty() ? findings : FindingMerger.listed(extended);
  }

  private void add(JobFacts job, MissingEvidence missingEvidence) {
    FirstFailure failure = job.firstFailure();
    failing.add(job);
    failure.lacks().forEach(missingEvidence::require);
    // Where no rank stands out, any log that was read may still hold a known line.
    Set<Ref> diagnosed = failure.pod().isEmpty() ? failure.read() : Set.of();
    failure.peers().stream().filter(pod -> !diagnosed.contains(pod)).forEach(leftOut::add);
  }

  /** What a finding must name to be about this job's failure, the most telling first. */
  private static List<Ref> origins(JobFacts job) {
    FirstFailure failure = job.firstFailure();
    return failure
        .pod()
        .map(pod -> List.of(pod.ref()))
        .orElseGet(
            () ->
                Stream.of(
                        Stream.of(job.ref()),
                        job.pods().stream().map(PodFacts::owner),
                        failure.peers().stream())
                    .flatMap(each -> each)
                    .distinct()
                    .toList());
  }

  private static OptionalInt naming(Ref origin, List<Finding> findings) {
    return IntStream.range(0, findings.size())
        .filter(at -> findings.get(at).cause().accountsForUnwell())
        .filter(at -> findings.get(at).names(origin))
        .findFirst();
  }

  private static Finding with(Finding finding, JobFacts job, boolean quoted) {
    FirstFailure failure = job.firstFailure();
    List<Quote> evidence = new ArrayList<>(finding.evidence());
    for (Quote quote :
        quoted ? Unknown.ifKnown(failure::evidence).orElse(List.of()) : List.<Quote>of()) {
      if (evidence.stream().noneMatch(known -> repeats(quote, known))) {
        evidence.add(quote);
      }
    }
    Set<Ref> subjects = new HashSet<>(finding.subjects());
    return finding.with(
        Stream.of(finding.affected(), failure.peers(), List.of(job.ref()))
            .flatMap(List::stream)
            .filter(ref -> !subjects.contains(ref))
            .distinct()
            .sorted()
            .toList(),
        evidence);
  }

  /** A signature quotes a long line in part, and the job may cut the same line elsewhere. */
  private static boolean repeats(Quote quote, Quote known) {
    String part = known.text().replace("…", "").strip();
    String start = part.substring(0, Math.min(part.length(), CHARACTERS_COMPARED));
    return quote.source().equals(known.source())
        && (quote.text().contains(start) || part.contains(quote.text()));
  }
}
