package dev.gpumedic.facts.job;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.job.FirstFailure.Outcome;
import dev.gpumedic.facts.logs.RankLog;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.support.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Says why a rank is taken for the first to fail, and what is not known of the others. */
final class FailureEvidence {
  private static final int SUSPECTS_NAMED = 3;

  private final JobFacts job;
  private final FirstFailure failure;
  private final List<Quote> quotes = new ArrayList<>();

  FailureEvidence(JobFacts job, FirstFailure failure) {
    this.job = job;
    this.failure = failure;
  }

  List<Quote> quotes() {
    List<Rank> first = failure.first();
    List<Rank> echoing = failure.those(rank -> rank.echoes() || rank.seeksLeader());
    if (failure.outcome() == Outcome.RANK_FAILED || first.size() == 1) {
      nameFirst(first.get(0), echoing);
    } else if (!first.isEmpty() || failure.outcome() == Outcome.UNCLEAR) {
      nameSuspects(first.isEmpty() ? failure.suspects() : first);
    }
    echoing.stream()
        .filter(rank -> !first.contains(rank))
        .min(
            Comparator.comparing(
                rank -> rank.seeksLeader() != (failure.outcome() == Outcome.LEADER_UNREACHABLE)))
        .flatMap(Rank::lastWords)
        .ifPresent(quotes::add);
    nameUnknown();
    nameRepeats(first.stream().findFirst());
    return quotes;
  }

  private void nameFirst(Rank first, List<Rank> echoing) {
    boolean failed = failure.outcome() == Outcome.RANK_FAILED;
    if (failed && echoing.isEmpty() && (failure.first().size() > 1 || failure.peers().isEmpty())) {
      return;
    }
    String what =
        !failed
            ? first.pod().phase().equals("Succeeded")
                ? " exited with 0 while its peers still needed it"
                : " is the rank that its peers waited for"
            : first.end().isEmpty() && first.pod().phase().equals("Pending")
                ? " has not started, and the job cannot run without it"
                : " failed first";
    Optional<Instant> next = echoing.stream().map(Rank::ended).min(Comparator.naturalOrder());
    say(
        where(first)
            + what
            + next.filter(time -> first.ended().isBefore(time) && time.isBefore(Instant.MAX))
                .map(
                    time ->
                        ", and ended "
                            + Words.age(Duration.between(first.ended(), time))
                            + " before the next pod")
                .orElse("")
            + (echoing.isEmpty()
                ? ""
                : "; the errors of "
                    + Words.count(echoing.size(), "other pod")
                    + " follow from it"));
    if (!first.failsByState()) {
      first.lastWords().ifPresent(quotes::add);
    }
  }

  private void nameSuspects(List<Rank> suspects) {
    say("the evidence does not single out one rank; the likeliest come first");
    int place = 0;
    if (job.absentRanks() > 0) {
      say("suspect " + ++place + ": a rank whose pod is gone");
    }
    for (Rank rank : suspects.subList(0, Math.min(SUSPECTS_NAMED, suspects.size()))) {
      say("suspect " + ++place + ": " + where(rank) + ", " + reason(rank));
    }
  }

  private String reason(Rank rank) {
    if (FirstFailure.isOnImpairedNode(rank)) {
      return "whose node advertises too few devices";
    } else if (rank.log().isEmpty()) {
      return "whose log was not read";
    } else if (rank.isSilent()) {
      return "which reports no error";
    } else if (failure.timesNamed(rank) > 0) {
      return "named in the errors of " + Words.count(failure.timesNamed(rank), "pod");
    }
    return rank.log()
            .flatMap(RankLog::entered)
            .map(last -> "whose last collective was " + last + " and ")
            .orElse("")
        + (rank.end().isPresent() ? "which ended at " + rank.ended() : "which is still running");
  }

  private void nameUnknown() {
    if (job.absentRanks() > 0) {
      say(
          "no pod exists for "
              + job.absentRanks()
              + " of its "
              + job.expectedRanks()
              + " ranks, so their part is unknown");
    }
    List<Rank> unread = failure.those(rank -> rank.log().isEmpty() && !rank.lacks().isEmpty());
    if (!unread.isEmpty()) {
      say(
          "no log could be read of "
              + Words.list(unread.stream().map(rank -> rank.pod().name()).toList())
              + ", so their part is unknown");
    }
    int skipped = failure.those(rank -> !rank.wasTried()).size();
    if (skipped > 0) {
      say(
          "the logs of "
              + Words.count(failure.read().size(), "pod")
              + " were chosen by status, and those of the other "
              + skipped
              + " were not read");
    }
  }

  private void nameRepeats(Optional<Rank> first) {
    List<Rank> earlier = failure.firstInEarlierRuns();
    Map<String, Integer> perNode = new TreeMap<>();
    earlier.forEach(rank -> perNode.merge(rank.pod().nodeName(), 1, Integer::sum));
    perNode.forEach(
        (node, times) -> {
          boolean again = first.filter(rank -> rank.pod().nodeName().equals(node)).isPresent();
          if (again || times > 1) {
            say(
                "a pod on "
                    + node
                    + (again ? " also" : "")
                    + " failed first in "
                    + times
                    + " of "
                    + Words.count(earlier.size(), "earlier run"));
          }
        });
    first
        .map(Rank::pod)
        .filter(FailureEvidence::failedInBothRuns)
        .ifPresent(
            pod ->
                say(
                    pod.name()
                        + " on "
                        + pod.nodeName()
                        + " also failed by itself before its last restart"));
  }

  /** Between two restarts the kubelet serves the same run as both logs. */
  private static boolean failedInBothRuns(PodFacts pod) {
    List<Quote> logs = Unknown.ifKnown(pod.trouble()::logs).orElse(List.of());
    return logs.stream()
            .map(Quote::text)
            .distinct()
            .filter(log -> RankLog.of(log).sign().isOwnFailure())
            .count()
        > 1;
  }

  private static String where(Rank rank) {
    PodFacts pod = rank.pod();
    return pod.name() + (pod.nodeName().isEmpty() ? "" : " on " + pod.nodeName());
  }

  private void say(String text) {
    quotes.add(new Quote(job.ref().toString(), text));
  }
}
