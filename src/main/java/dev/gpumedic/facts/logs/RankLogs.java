package dev.gpumedic.facts.logs;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.facts.logs.RankMessages.Prefixed;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Compares the logs of a job's ranks, with no cluster at hand. */
public final class RankLogs {
  private static final int SNIFFED = 4_000;

  private RankLogs() {}

  /** The logs that kubectl's or a launcher's prefixes tell apart, each named by its source. */
  public static List<Quote> split(String text) {
    RankMessages messages = RankMessages.BUILT_IN;
    boolean ofPods =
        text.substring(0, Math.min(text.length(), SNIFFED))
            .lines()
            .anyMatch(line -> !messages.pod(line).name().isEmpty());
    List<Quote> pods = ofPods ? split(text, "", messages::pod) : List.of();
    return pods.size() > 1 ? pods : split(DecisiveLine.tail(text), "rank ", messages::process);
  }

  /**
   * Those that are likeliest to have failed first, all equally so. Empty if no log shows a failure
   * that a peer could have caused.
   */
  public static List<Quote> firstToFail(List<Quote> logs) {
    Comparator<Quote> likeliest =
        Comparator.comparing(RankLogs::suspicion)
            .thenComparing(log -> RankLog.of(log.text()).entered().orElse(Long.MAX_VALUE));
    if (logs.size() < 2 || logs.stream().noneMatch(log -> sign(log).isEcho())) {
      return List.of();
    }
    Quote first = logs.stream().min(likeliest).orElseThrow();
    return logs.stream().filter(log -> likeliest.compare(log, first) == 0).toList();
  }

  /** A rank that says nothing while its peers time out is more suspect than they are. */
  private static RankSign suspicion(Quote log) {
    return sign(log).isSilent() ? RankSign.WAITING : sign(log);
  }

  private static RankSign sign(Quote log) {
    return RankLog.of(log.text()).sign();
  }

  private static List<Quote> split(String text, String noun, Function<String, Prefixed> prefix) {
    Map<String, StringBuilder> logs = new LinkedHashMap<>();
    text.lines()
        .map(prefix)
        .filter(line -> !line.name().isEmpty())
        .forEach(
            line ->
                logs.computeIfAbsent(noun + line.name(), unused -> new StringBuilder())
                    .append(line.rest())
                    .append('\n'));
    return logs.entrySet().stream()
        .map(log -> new Quote(log.getKey(), log.getValue().toString()))
        .toList();
  }
}
