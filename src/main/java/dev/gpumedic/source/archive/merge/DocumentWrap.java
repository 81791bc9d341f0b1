package dev.gpumedic.source.archive.merge;

import dev.gpumedic.support.text.LineWrap;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** Watches the lines of JSON or YAML for the first one that was wrapped. */
final class DocumentWrap {
  /** How a line of such a document starts, or the output that follows it. */
  private static final Pattern OWN_LINE =
      Pattern.compile("[-\\s#{}\\[\\]=]|\\w++:$|(?:apiVersion|kind|Name):");

  private String before;
  private int width;
  private OptionalInt first = OptionalInt.empty();

  DocumentWrap(String firstLine) {
    before = firstLine;
  }

  /** Whether this line goes on from the one before it. */
  boolean continues(String line, int number) {
    width = Math.max(width, before.length());
    boolean continues =
        !line.startsWith(" ")
            && (before.isBlank() || !OWN_LINE.matcher(line).lookingAt())
            && LineWrap.breaks(before, line, width);
    before = line;
    if (continues && first.isEmpty()) {
      first = OptionalInt.of(number - 1);
    }
    return continues;
  }

  OptionalInt firstWrapped() {
    return first;
  }
}
