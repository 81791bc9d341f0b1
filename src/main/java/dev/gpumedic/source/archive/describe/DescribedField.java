package dev.gpumedic.source.archive.describe;

import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A field of {@code kubectl describe}, with the more deeply indented lines below it.
 *
 * @param value the rest of its own line
 */
public record DescribedField(String value, List<String> below) {
  private static final DescribedField NONE = new DescribedField("", List.of());
  private static final Pattern KEY = Pattern.compile("\\s*+(\\S.*?):(?:\\s++|$)");
  private static final Pattern CELL = Pattern.compile("\\S++(?: \\S++)*+");

  /** What one cell may be, where the gaps between columns are no wider than those within a cell. */
  private static final Pattern RESPACED_CELL =
      Pattern.compile(
          "\\w{3}, \\d+ \\w{3} \\d{4} [\\d:]+ [+-]\\d{4}|\\S+ \\(x\\d+ over \\S+\\)|\\S+, \\S+|\\S+");

  private static final Set<String> NOTHING = Set.of("<none>", "<unset>", "<nil>");

  /** The fields directly below it, in order. */
  public Map<String, DescribedField> fields() {
    Map<String, DescribedField> fields = new LinkedHashMap<>();
    int depth = below.isEmpty() ? 0 : indent(below.get(0));
    List<String> lines = new ArrayList<>();
    for (String line : below) {
      Matcher key = KEY.matcher(line);
      if (indent(line) <= depth && key.lookingAt()) {
        lines = new ArrayList<>();
        fields.putIfAbsent(
            key.group(1), new DescribedField(line.substring(key.end()).strip(), lines));
      } else {
        lines.add(line);
      }
    }
    return fields;
  }

  public DescribedField at(String key) {
    return fields().getOrDefault(key, NONE);
  }

  public boolean has(String key) {
    return fields().containsKey(key);
  }

  public String text() {
    return NOTHING.contains(value) ? "" : value;
  }

  /** Its value and the lines below it, as one item each. */
  List<String> items() {
    return Stream.concat(Stream.of(value), below.stream())
        .map(String::strip)
        .filter(item -> !item.isEmpty() && !NOTHING.contains(item))
        .toList();
  }

  /** Items such as {@code key=value}, as a mapping. */
  public Tree pairs(String separator) {
    Map<String, Tree> pairs = new LinkedHashMap<>();
    for (String item : items()) {
      String[] pair = item.split(separator, 2);
      if (pair.length == 2 && pair[0].matches("[\\w./-]+")) {
        pairs.put(pair[0], Tree.of(pair[1].strip()));
      }
    }
    return new Tree.Fields(pairs);
  }

  /** The table below it, a row as its cells by heading. Cells stand under their headings. */
  public List<Map<String, String>> rows() {
    String header = below.isEmpty() ? "" : below.get(0);
    boolean aligned = header.strip().contains("  ") && !header.strip().contains("\t");
    List<MatchResult> headings =
        (aligned ? CELL : RESPACED_CELL).matcher(header).results().toList();
    return below.stream()
        .skip(1)
        .filter(line -> !line.isBlank() && !line.strip().startsWith("--"))
        .filter(line -> indent(line) == indent(below.get(0)))
        .map(line -> aligned ? cells(line, headings) : respacedCells(line, headings))
        .toList();
  }

  private static Map<String, String> cells(String line, List<MatchResult> headings) {
    // A message with a line break upsets the alignment, so wide gaps decide where they can.
    String[] parts = line.strip().split("\\s{2,}", Math.max(headings.size(), 1));
    Map<String, String> cells = new HashMap<>();
    for (int at = 0; at < headings.size(); at++) {
      int from = Math.min(headings.get(at).start(), line.length());
      int to = at + 1 < headings.size() ? headings.get(at + 1).start() : line.length();
      cells.put(
          headings.get(at).group(),
          parts.length == headings.size()
              ? parts[at]
              : line.substring(from, Math.min(to, line.length())).strip());
    }
    return cells;
  }

  /** Each cell is known by its shape, and the last takes the rest of the line. */
  private static Map<String, String> respacedCells(String line, List<MatchResult> headings) {
    Map<String, String> cells = new HashMap<>();
    Matcher cell = RESPACED_CELL.matcher(line);
    for (int at = 0; at < headings.size() && cell.find(); at++) {
      cells.put(
          headings.get(at).group(),
          at + 1 < headings.size() ? cell.group() : line.substring(cell.start()).strip());
    }
    return cells;
  }

  private static int indent(String line) {
    return line.length() - line.stripLeading().length();
  }
}
