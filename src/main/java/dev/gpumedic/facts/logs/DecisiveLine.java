package dev.gpumedic.facts.logs;

import dev.gpumedic.evidence.Quote;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The last real error of a log, past the shutdown that it caused and the launcher's echo of it.
 *
 * @param text one line, as the log has it
 * @param own the program crashed on it, and nothing there points at the platform
 * @param endsLog the program did not go on working after it
 * @param fatal it ends the log, and is an exception, a panic or the like, which ends a program
 */
public record DecisiveLine(String text, boolean own, boolean endsLog, boolean fatal) {
  private static final int MOST_CHARACTERS = 200_000;

  /** The part of a log that is read. It begins with a line, of which only the start may be kept. */
  public static String tail(String log) {
    int cut = Math.max(0, log.length() - MOST_CHARACTERS);
    int lineStart = log.lastIndexOf('\n', cut) + 1;
    if (cut - lineStart <= MOST_CHARACTERS) {
      return log.substring(lineStart);
    }
    int lineEnd = log.indexOf('\n', cut);
    return log.substring(lineStart, lineStart + MOST_CHARACTERS)
        + (lineEnd < 0 ? "" : log.substring(lineEnd));
  }

  /** Empty if no line near the end reads as an error. */
  public static Optional<DecisiveLine> of(String log) {
    return new BackwardScan(log).decisiveLine();
  }

  /** The log, less what the program survived before it ended on an error of its own. */
  public static String withoutSurvived(String log) {
    return new BackwardScan(log).ownFailure().orElse(log);
  }

  /** The log from shortly before its fatal error; all of it if it has none. */
  public static String lastFailure(String log) {
    return new BackwardScan(log).lastFailure().orElse(log);
  }

  /** The error with which the log of a running program ends. */
  public static Optional<String> closingError(String log) {
    return new BackwardScan(log).closingError();
  }

  /** The same, quoted from the first of a pod's logs, which is its current one. */
  public static Stream<Quote> closingErrorOfFirst(List<Quote> logs) {
    return logs.stream()
        .limit(1)
        .flatMap(
            log -> closingError(log.text()).map(line -> new Quote(log.source(), line)).stream());
  }

  /** The last line that says anything, for a log with no error. */
  public static Optional<String> lastWords(String log) {
    return new BackwardScan(log).lastWords();
  }
}
