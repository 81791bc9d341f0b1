package dev.gpumedic.facts.logs;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;

/**
 * How the log of one pod of a job ends. The kind and the order of its messages decide; its clock is
 * never read.
 *
 * @param line the line that shows the sign, or else the last one
 * @param entered the last collective that it entered, if it says
 * @param peers the hosts and addresses that its errors name
 * @param goesOn whether the program printed more after its last error
 * @param starting whether it failed or fell silent while the ranks were still connecting to each
 *     other
 */
public record RankLog(
    RankSign sign,
    String line,
    Optional<Long> entered,
    List<String> peers,
    boolean goesOn,
    boolean starting) {
  /** Each round of a diagnosis asks about the same texts again. */
  private static final Map<String, RankLog> READ = Collections.synchronizedMap(new WeakHashMap<>());

  public static RankLog of(String log) {
    return READ.computeIfAbsent(log, text -> new RankLogScan(text).result());
  }

  /** A line of a rank's log, without the time and place that stand before its message. */
  public static String message(String line) {
    return RankMessages.BUILT_IN.withoutHeading(line);
  }
}
