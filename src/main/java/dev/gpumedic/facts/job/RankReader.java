package dev.gpumedic.facts.job;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.logs.RankSign;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads as few of a job's logs as it can: those that the pods' statuses single out come first. */
final class RankReader {
  private static final int AT_ONCE = 8;
  private static final int MOST = 32;

  private final List<Rank> ranks;
  private final List<Rank> byStatus;

  private RankReader(List<Rank> ranks) {
    this.ranks = ranks;
    Map<String, Long> alike =
        ranks.stream().collect(Collectors.groupingBy(Rank::ending, Collectors.counting()));
    List<Rank> sorted =
        ranks.stream()
            .sorted(
                Comparator.comparing((Rank rank) -> alike.getOrDefault(rank.ending(), 0L))
                    .thenComparing(Rank::ended))
            .toList();
    // A stalled rank ends last, and the leader knows who joined.
    this.byStatus =
        Stream.of(
                sorted.stream().limit(AT_ONCE - 2),
                ranks.stream().max(Comparator.comparing(Rank::ended)).stream(),
                ranks.stream().limit(1),
                sorted.stream())
            .flatMap(each -> each)
            .distinct()
            .toList();
  }

  static void read(List<Rank> ranks) {
    new RankReader(ranks).read();
  }

  private void read() {
    for (int count = 0; count < MOST && !isSettled(); count += AT_ONCE) {
      Unknown.mapAll(next(), Rank::read);
    }
    // A log that is at hand costs no request.
    for (Rank rank : byStatus) {
      if (!rank.wasTried() && rank.hasLogAtHand() && (ranks.size() <= MOST || !isSettled())) {
        Unknown.ifKnown(rank::read);
      }
    }
  }

  /** A peer that an error names is nearer to the failure than the rank that names it. */
  private List<Rank> next() {
    List<String> named =
        ranks.stream()
            .flatMap(rank -> rank.log().stream())
            .flatMap(log -> log.peers().stream())
            .distinct()
            .toList();
    return Stream.concat(
            byStatus.stream().filter(rank -> named.stream().anyMatch(rank::answersTo)),
            byStatus.stream())
        .filter(rank -> !rank.wasTried())
        .distinct()
        .limit(AT_ONCE)
        .toList();
  }

  private boolean isSettled() {
    return ranks.stream()
        .filter(Rank::wasTried)
        .anyMatch(
            rank ->
                rank.failsByState()
                    || rank.says(RankSign.STALLED)
                    || rank.log().filter(log -> log.sign().isOwnFailure()).isPresent());
  }
}
