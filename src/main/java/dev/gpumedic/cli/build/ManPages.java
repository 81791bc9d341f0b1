package dev.gpumedic.cli.build;

import dev.gpumedic.cli.Commands;
import dev.gpumedic.cli.Help;
import dev.gpumedic.cli.wiring.Console;
import dev.gpumedic.cli.wiring.Options;
import dev.gpumedic.cli.wiring.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/**
 * Writes the man pages from the commands themselves. Run by the build, with the folder to write to.
 */
public final class ManPages {
  private ManPages() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Files.createDirectories(Path.of(arguments[0]));
    try (Session session = new Session(new Options(), Console.ofProcess())) {
      write(Commands.line(Commands.NAMES, session).getCommandSpec(), folder);
    }
  }

  private static void write(CommandSpec command, Path folder) throws IOException {
    String name = command.qualifiedName("-");
    StringBuilder page =
        new StringBuilder(
            ".TH " + name.toUpperCase(Locale.ROOT) + " 1 \"\" \"" + Help.version() + "\"\n");
    page.append(".SH NAME\n").append(roff(name + " - " + Help.description(command)));
    page.append(".SH SYNOPSIS\n").append(roff(Help.synopsis(command)));
    Map<String, String> entries = Help.entries(command);
    page.append(entries.isEmpty() ? "" : ".SH ARGUMENTS\n");
    entries.forEach(
        (label, meaning) -> page.append(".TP\n.B ").append(roff(label)).append(roff(meaning)));
    page.append(
        command.parent() == null
            ? ".SH EXIT STATUS\n.nf\n" + exitCodes() + ".fi\n"
            : ".SH SEE ALSO\n.BR gpumedic (1)\nfor the flags of every command, and the exit codes.\n");
    Files.writeString(folder.resolve(name + ".1"), page);
    for (CommandLine each : command.subcommands().values()) {
      write(each.getCommandSpec(), folder);
    }
  }

  private static String exitCodes() {
    return Help.reference()
        .lines()
        .filter(line -> line.matches(" +\\d .*"))
        .map(line -> roff(line.strip()))
        .collect(Collectors.joining());
  }

  private static String roff(String text) {
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-").replace("\"", "\\(dq") + "\n";
  }
}
