package dev.gpumedic.change.host;

import dev.gpumedic.support.document.Toml;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the lines of a valid TOML text's tables and keys, to change one and keep the rest. */
final class TomlLines {
  private static final Pattern KEY =
      Pattern.compile("^\\s*+((?:[\\w.\\s-]++|\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+')++)=[ \t]*+");
  private static final Pattern SCALAR =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+'|\\{\\{.*?}}|[^\\s#]++");

  /**
   * A table's header, or a key of {@code table} with its value. {@code end} is the line after it.
   */
  private record Statement(
      List<String> table, List<String> keys, boolean header, int line, int end) {}

  private final List<String> lines;
  private final String newline;
  private final List<Statement> statements = new ArrayList<>();

  /** {@code plain} is the text with a template's actions left out, line for line. */
  TomlLines(String text, String plain) {
    lines = new ArrayList<>(List.of(text.split("(?<=\n)", -1)));
    lines.remove("");
    newline = text.contains("\r\n") ? "\r\n" : "\n";
    List<String> source = List.of(plain.split("\r?\n", -1));
    List<String> table = List.of();
    int end;
    for (int line = 0; line < source.size(); line = end) {
      end = line + 1;
      Matcher key = KEY.matcher(source.get(line));
      if (source.get(line).strip().startsWith("[")) {
        table = keysOf(source.get(line));
        statements.add(new Statement(table, table, true, line, end));
      } else if (key.find()) {
        // A value goes on until it parses.
        while (end < source.size()
            && Toml.tryRead(String.join("\n", source.subList(line, end))).isEmpty()) {
          end++;
        }
        statements.add(
            new Statement(
                table,
                Stream.concat(table.stream(), keysOf(key.group(1) + "= 0").stream()).toList(),
                false,
                line,
                end));
      }
    }
  }

  String with(FileSetting setting) {
    Optional<Statement> existing =
        find(each -> !each.header() && each.keys().equals(setting.keys()));
    Optional<Statement> header = find(each -> each.header() && each.keys().equals(setting.table()));
    // A table that dotted keys have opened may not get a header as well.
    Optional<Statement> dotted =
        find(
            each ->
                !each.header()
                    && each.table().size() < setting.table().size()
                    && each.keys().size() > setting.table().size()
                    && each.keys().subList(0, setting.table().size()).equals(setting.table()));
    if (existing.isPresent()) {
      replaceValue(existing.get(), setting.value());
    } else if (header.isPresent()) {
      insert(
          endOfKeys(header.get()),
          indentOf(header.get()) + "  " + assignment(setting, setting.table()));
    } else if (dotted.isPresent()) {
      insert(
          dotted.get().end(), indentOf(dotted.get()) + assignment(setting, dotted.get().table()));
    } else if (setting.table().isEmpty()) {
      insert(0, assignment(setting, List.of()));
    } else {
      if (!lines.isEmpty()) {
        insert(lines.size(), "");
      }
      insert(lines.size(), "[" + spelled(setting.table()) + "]");
      insert(lines.size(), "  " + assignment(setting, setting.table()));
    }
    return String.join("", lines);
  }

  private Optional<Statement> find(Predicate<Statement> wanted) {
    return statements.stream().filter(wanted).findFirst();
  }

  /** Only the keys right below the header: a template's condition may start after them. */
  private int endOfKeys(Statement header) {
    int end = header.end();
    for (Statement each : statements) {
      end = !each.header() && each.line() == end ? each.end() : end;
    }
    return end;
  }

  private void replaceValue(Statement statement, Tree value) {
    String line = lines.get(statement.line());
    Matcher key = KEY.matcher(line);
    Matcher old = SCALAR.matcher(line);
    if (key.find() && old.find(key.end())) {
      lines.set(
          statement.line(),
          line.substring(0, old.start()) + value.json() + line.substring(old.end()));
    }
  }

  private void insert(int at, String line) {
    if (at > 0 && !lines.get(at - 1).endsWith("\n")) {
      lines.set(at - 1, lines.get(at - 1) + newline);
    }
    lines.add(at, line + newline);
  }

  private String indentOf(Statement statement) {
    String line = lines.get(statement.line());
    return line.substring(0, line.length() - line.stripLeading().length());
  }

  /** JSON's strings, numbers and booleans are TOML's too. */
  private static String assignment(FileSetting setting, List<String> table) {
    return spelled(setting.keys().subList(table.size(), setting.keys().size()))
        + " = "
        + setting.value().json();
  }

  private static String spelled(List<String> keys) {
    return keys.stream()
        .map(key -> key.matches("[\\w-]+") ? key : Tree.of(key).json())
        .collect(Collectors.joining("."));
  }

  private static List<String> keysOf(String statement) {
    List<String> keys = new ArrayList<>();
    for (Tree tree = Toml.read(statement);
        !tree.fields().isEmpty();
        tree = tree.at(keys.get(keys.size() - 1))) {
      keys.add(tree.fields().keySet().iterator().next());
    }
    return keys;
  }
}
