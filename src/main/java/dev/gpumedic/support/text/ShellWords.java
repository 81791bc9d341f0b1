package dev.gpumedic.support.text;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps text as text in a POSIX shell command. */
public final class ShellWords {
  private static final Pattern PLAIN = Pattern.compile("[\\w@%+=:,./-]+");

  private ShellWords() {}

  public static String quote(String word) {
    return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  public static String command(List<String> words) {
    return words.stream().map(ShellWords::quote).collect(Collectors.joining(" "));
  }

  /** A comment that stays one, whatever the text holds. */
  public static String comment(String text) {
    return "# " + text.replaceAll("\\R", " ");
  }

  /** Each line of the text as an indented comment. */
  public static List<String> comments(String text) {
    return text.lines().map(line -> comment("  " + line)).toList();
  }

  /** The command, reading the text from a here-document that nothing in the text can end. */
  public static String withInput(String command, String text) {
    return withLines(command, List.of(text.stripTrailing()));
  }

  /** The same for exactly these lines, blank ones at the end included. */
  public static String withLines(String command, List<String> lines) {
    String text = String.join("\n", lines);
    String end = "EOF";
    while (text.contains(end)) {
      end += "_";
    }
    return command + " <<'" + end + "'\n" + text + "\n" + end;
  }
}
