package dev.gpumedic.change;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.support.text.Resources;
import dev.gpumedic.support.text.ShellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A host change as a script to paste. It stages the files as the node's job does, and goes on with
 * that job's own functions. It holds only the lines that change, since evidence is redacted.
 */
final class PrintedEdit {
  private static final String COMMON =
      (Resources.text("host-files.sh") + Resources.text("printed-edit.sh"))
          .lines()
          .filter(line -> !line.startsWith("#"))
          .collect(Collectors.joining("\n"));

  private PrintedEdit() {}

  /** The script as the input of {@code shell}, or a comment if it would hold a redacted value. */
  static String command(String shell, HostChange change) {
    String service = ShellWords.quote(change.service().orElse(""));
    List<String> restart =
        change.service().map(unused -> "systemctl restart " + service).stream().toList();
    List<String> lines = new ArrayList<>();
    List<String> back = new ArrayList<>();
    for (String file : change.paths()) {
      String path = ShellWords.quote(file);
      String before = change.before(file);
      int number = back.size() + 1;
      lines.add("  stage " + number + " " + path + " " + before.lines().count() + "; {");
      lines.addAll(content(before.lines().toList(), change.edited(file, before).lines().toList()));
      lines.add("  } >\"$file/new\"");
      back.add(
          (before.isEmpty() ? "rm -f " : "cp -p $job/file-" + number + "/backup ")
              + inDoubleQuotes(path));
    }
    if (lines.stream().anyMatch(line -> line.contains(Redaction.MASK))) {
      return ShellWords.comment(
          "A line to change contains a credential, which is never printed: use gpumedic fix, or follow"
              + " the diff.");
    }
    restart.forEach(command -> back.add(inDoubleQuotes(command)));
    Stream<String> script =
        lines.isEmpty()
            ? Stream.concat(COMMON.lines().limit(1), restart.stream())
            : Stream.of(
                "job=/var/lib/gpumedic/jobs/pasted-$(date +%s)-$$ service=" + service,
                "edit() {\n" + String.join("\n", lines) + "\n}",
                "back=\"" + String.join("; ", back) + "\"",
                "# The rest is the same for every edit: check, back up, replace and restart.",
                COMMON);
    return ShellWords.withInput(shell, script.collect(Collectors.joining("\n")));
  }

  /** Commands that print the new file. The lines that stay come from the node's own copy. */
  private static List<String> content(List<String> before, List<String> after) {
    List<String> commands = new ArrayList<>();
    int done = 0;
    for (AbstractDelta<String> delta : DiffUtils.diff(before, after).getDeltas()) {
      commands.addAll(keep(done, delta.getSource().getPosition()));
      done = delta.getSource().getPosition();
      for (String line : delta.getSource().getLines()) {
        commands.add("    drop " + ++done + " " + ShellWords.quote(line));
      }
      if (delta.getTarget().size() > 0) {
        commands.add(ShellWords.withLines("    cat", delta.getTarget().getLines()));
      }
    }
    commands.addAll(keep(done, before.size()));
    return commands;
  }

  private static List<String> keep(int done, int last) {
    return done < last ? List.of("    keep " + (done + 1) + " " + last) : List.of();
  }

  private static String inDoubleQuotes(String text) {
    return text.replaceAll("[\\\\\"$`]", "\\\\$0");
  }
}
