package dev.gpumedic.source.archive.input;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The end of one container's log, without the time stamps that kubectl can add. */
public final class LogTail {
  private static final int MOST_CHARACTERS = 1 << 20;
  private static final Pattern TIMESTAMP =
      Pattern.compile(
          "\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d\\.\\d{9}(Z|[+-]\\d\\d:\\d\\d)( |$)");

  /** What dumps write in place of a log that they could not get. */
  private static final Pattern NO_LOG =
      Pattern.compile(
          "Request log error: |Create log request error: |unable to retrieve container logs for "
              + "|Error from server");

  private final Deque<String> lines = new ArrayDeque<>();
  private int characters;

  public static LogTail of(SavedFile entry) throws IOException {
    LogTail tail = new LogTail();
    LineStream lines = entry.lines();
    while (lines.hasNext()) {
      tail.add(lines.next());
    }
    return tail;
  }

  public void add(String line) {
    Matcher timestamp = TIMESTAMP.matcher(line);
    String kept = timestamp.lookingAt() ? line.substring(timestamp.end()) : line;
    lines.add(kept);
    characters += kept.length() + 1;
    while (characters > MOST_CHARACTERS) {
      characters -= lines.remove().length() + 1;
    }
  }

  /** Whether the dump got the log, and not an error in its place. */
  public boolean wasRead() {
    return lines.size() != 1 || !NO_LOG.matcher(lines.element()).lookingAt();
  }

  public String text() {
    return lines.isEmpty() ? "" : String.join("\n", lines) + "\n";
  }
}
