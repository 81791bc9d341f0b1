package dev.gpumedic.facts.logs;

import java.util.Optional;

/**
 * The last real error of a log, past the shutdown that it caused and the launcher's echo of it.
 *
 * @param text one line, as the log has it
 * @param own the program crashed on it, and nothing there points at the platform
 * @param endsLog the program did not go on working after it
 */
public record DecisiveLine(String text, boolean own, boolean endsLog) {
  /** Empty if no line near the end reads as an error. */
  public static Optional<DecisiveLine> of(String log) {
    return new LogTail(log).decisiveLine();
  }

  /** The last line that says anything, for a log with no error. */
  public static Optional<String> lastWords(String log) {
    return new LogTail(log).lastWords();
  }
}
