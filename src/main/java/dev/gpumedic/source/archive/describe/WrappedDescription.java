package dev.gpumedic.source.archive.describe;

import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.text.LineWrap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Deals with the broken lines of a description. A message may have line breaks of its own, so it is
 * joined again; a break anywhere else shows that the columns are lost.
 */
public final class WrappedDescription {
  /** How kubectl starts a line: indented, or with a field's name. */
  private static final Pattern OWN_LINE = Pattern.compile("  |\t|[A-Z][\\w -]*+:(?:\\s|$)");

  /** A field, or the dashes under a table's last heading, which is "Message". */
  private static final Pattern MESSAGES_START =
      Pattern.compile("\\s*+Message:|\\s++----\\s[\\s-]*\\s-{7}\\s*+$|Events:\\s++<none>");

  private static final Pattern MESSAGES_END =
      Pattern.compile("\\s++(?:Exit Code|Ready):|(?:IP|Addresses):");

  private WrappedDescription() {}

  /**
   * Its lines that are not empty, with each message whole.
   *
   * @throws Malformed if other lines are wrapped
   */
  public static List<String> joined(List<String> text, int firstLine) {
    // Some chat tools put an empty line after every line.
    int step = text.size() > 2 && text.get(1).isEmpty() && !text.get(2).isEmpty() ? 2 : 1;
    List<String> lines =
        IntStream.range(0, text.size())
            .filter(at -> step == 1 || at % 2 == 0 || !text.get(at).isEmpty())
            .mapToObj(text::get)
            .toList();
    int width =
        lines.stream().filter(WrappedDescription::isOwn).mapToInt(String::length).max().orElse(0);
    // A terminal breaks within a word, and so fills line after line.
    boolean withinWords = isCutAtColumn(lines, width);
    List<String> joined = new ArrayList<>();
    boolean inMessages = false;
    boolean continuable = false;
    String before = "";
    for (int at = 0; at < lines.size(); at++) {
      String line = lines.get(at);
      boolean continues = continuable && continues(before, line, width, inMessages);
      if (continues && !inMessages) {
        throw new Malformed(firstLine + (at - 1) * step, LineWrap.PROBLEM);
      }
      if (continues) {
        boolean noGap = before.endsWith(" ") || (withinWords && before.length() == width);
        joined.add(joined.remove(joined.size() - 1) + (noGap ? "" : " ") + line);
      } else {
        joined.add(line);
        inMessages =
            MESSAGES_START.matcher(line).lookingAt()
                || (inMessages && !MESSAGES_END.matcher(line).lookingAt());
      }
      continuable = continues || isOwn(line);
      before = line;
    }
    return joined.stream().map(String::stripTrailing).filter(line -> !line.isEmpty()).toList();
  }

  private static boolean continues(String before, String line, int width, boolean inMessages) {
    boolean own =
        isOwn(line)
            && (!inMessages
                || Character.isWhitespace(line.charAt(0))
                || MESSAGES_END.matcher(line).lookingAt());
    return !own
        && LineWrap.breaks(before, line, width)
        && !(before.endsWith(".") && Character.isUpperCase(line.charAt(0)));
  }

  private static boolean isCutAtColumn(List<String> lines, int width) {
    List<Integer> broken =
        IntStream.range(1, lines.size())
            .filter(at -> !isOwn(lines.get(at)))
            .filter(at -> LineWrap.breaks(lines.get(at - 1), lines.get(at), width))
            .mapToObj(at -> lines.get(at - 1).length())
            .toList();
    return Collections.frequency(broken, width) > 1
        && broken.stream().allMatch(length -> length >= width - 1);
  }

  private static boolean isOwn(String line) {
    return OWN_LINE.matcher(line).lookingAt();
  }
}
