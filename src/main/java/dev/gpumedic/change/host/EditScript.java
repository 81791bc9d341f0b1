package dev.gpumedic.change.host;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import dev.gpumedic.change.ShellWords;
import dev.gpumedic.evidence.redaction.Redaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes an edit as POSIX shell lines. They hold only the lines that change, never the evidence's
 * copy of the file, which is redacted.
 */
public final class EditScript {
  /** A file as the evidence has it, and as it should be. */
  public record Rewrite(String path, String before, String after) {}

  /** Not beside the file: a runtime may load everything in that folder. */
  private static final String BACKUPS = "/var/backups";

  private EditScript() {}

  /**
   * Checks every file before it touches one, and says how to take the edit back before the restart,
   * which may cut the connection.
   *
   * @return empty if a line that changes holds a redacted value
   */
  public static Optional<List<String>> of(List<Rewrite> files, Optional<String> service) {
    Optional<String> restart =
        service.map(unit -> ShellWords.command(List.of("systemctl", "restart", unit)));
    if (files.isEmpty()) {
      return Optional.of(restart.stream().toList());
    }
    List<String> lines = new ArrayList<>(files.stream().map(EditScript::guard).toList());
    lines.add("mkdir -p " + BACKUPS + "; t=$(date +%s)");
    List<String> back = new ArrayList<>();
    for (Rewrite file : files) {
      String path = ShellWords.quote(file.path());
      int slash = file.path().lastIndexOf('/');
      if (file.before().isEmpty()) {
        lines.add("mkdir -p " + ShellWords.quote(file.path().substring(0, slash + 1)));
        lines.add(ShellWords.withInput("cat >" + path, file.after()));
        back.add(inDoubleQuotes("rm -f " + path));
        continue;
      }
      Optional<List<String>> edit = edit(path, file.before(), file.after());
      if (edit.isEmpty()) {
        return Optional.empty();
      }
      // The runtime's file and the toolkit's are both called config.toml.
      String backup =
          ShellWords.quote(
              BACKUPS
                  + file.path().substring(slash)
                  + (back.isEmpty() ? "." : "." + back.size() + "."));
      lines.add("cp -p " + path + " " + backup + "$t");
      lines.addAll(edit.get());
      back.add(inDoubleQuotes("cp -p " + backup) + "$t " + inDoubleQuotes(path));
    }
    restart.map(EditScript::inDoubleQuotes).ifPresent(back::add);
    lines.add("back=\"" + String.join("; ", back) + "\"");
    lines.add("printf 'To take it back, as root on the node: %s\\n' \"$back\"");
    restart.ifPresent(
        command ->
            lines.add(
                command
                    + " || { eval \"$back\"; echo 'It did not start, so the edit was taken back.' >&2; exit 1; }"));
    return Optional.of(lines);
  }

  private static String inDoubleQuotes(String text) {
    return text.replaceAll("[\\\\\"$`]", "\\\\$0");
  }

  private static Optional<List<String>> edit(String quotedPath, String before, String after) {
    List<String> old = before.lines().toList();
    List<String> expressions = new ArrayList<>();
    List<String> appended = new ArrayList<>();
    for (AbstractDelta<String> delta : DiffUtils.diff(old, after.lines().toList()).getDeltas()) {
      List<String> removed = delta.getSource().getLines();
      List<String> added = delta.getTarget().getLines();
      int at = delta.getSource().getPosition();
      if (Stream.concat(removed.stream(), added.stream())
          .anyMatch(line -> line.contains(Redaction.MASK))) {
        return Optional.empty();
      } else if (at == old.size() && added.get(0).isEmpty()) {
        appended.addAll(added);
      } else {
        expressions.addAll(expressions(at, removed, added));
      }
    }
    List<String> lines = new ArrayList<>();
    if (!expressions.isEmpty()) {
      lines.add(
          "sed -i "
              + expressions.stream()
                  .map(each -> "-e " + ShellWords.quote(each))
                  .collect(Collectors.joining(" "))
              + " "
              + quotedPath);
    }
    if (!appended.isEmpty()) {
      lines.add(ShellWords.withInput("cat >>" + quotedPath, String.join("\n", appended)));
    }
    return Optional.of(lines);
  }

  private static String guard(Rewrite file) {
    String path = ShellWords.quote(file.path());
    String test =
        file.before().isEmpty()
            ? "[ ! -s " + path + " ]"
            : "[ \"$(grep -c '' " + path + ")\" = " + file.before().lines().count() + " ]";
    return test + " || { echo 'The file has changed; diagnose again.' >&2; exit 1; }";
  }

  /** A line is replaced only if it still reads as it did. */
  private static List<String> expressions(int at, List<String> removed, List<String> added) {
    String text =
        added.stream()
            .map(line -> line.replaceAll("[\\\\&|]", "\\\\$0"))
            .collect(Collectors.joining("\\n"));
    if (removed.isEmpty()) {
      return List.of(at == 0 ? "1s|^|" + text + "\\n|" : at + "s|$|\\n" + text + "|");
    }
    List<String> expressions = new ArrayList<>();
    for (int line = 0; line < removed.size(); line++) {
      String pattern =
          "^" + removed.get(line).replaceAll("[\\\\.*^$\\[]", "\\\\$0").replace('|', '.');
      expressions.add(
          line == 0 && !added.isEmpty()
              ? (at + 1) + "s|" + pattern + "|" + text + "|"
              : (at + line + 1) + "{\\|" + pattern + "|d;}");
    }
    return expressions;
  }
}
