package dev.gpumedic.support.text;

/** Tells where a mail program or a terminal has broken a long line. */
public final class LineWrap {
  /** What to tell someone whose text cannot be read for it. */
  public static final String PROBLEM =
      "a long line is wrapped here, as by a mail program or a narrow terminal";

  private static final int NARROWEST = 56;

  private LineWrap() {}

  /** Whether the first word of {@code next} would not have fitted on {@code line}. */
  public static boolean breaks(String line, String next, int width) {
    return !line.isEmpty()
        && !next.isBlank()
        && line.length() + 1 + next.split(" ", 2)[0].length() > Math.max(width, NARROWEST)
        && !PastedText.isPrompt(next);
  }
}
