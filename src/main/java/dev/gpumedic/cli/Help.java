package dev.gpumedic.cli;

import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.support.text.Resources;
import dev.gpumedic.view.text.ReportLayout;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The help texts. A command's own flags stand apart from those that every command takes. */
public final class Help {
  private static final int LABEL_COLUMNS = 30;

  private Help() {}

  /** It fits a terminal of 80 by 24. */
  public static String overview() {
    return Resources.text("help-brief.txt");
  }

  /** Every command, common flag and exit code. */
  public static String reference() {
    return Resources.text("help.txt");
  }

  public static String version() {
    return "gpumedic "
        + Objects.requireNonNullElse(
            Help.class.getPackage().getImplementationVersion(), "(unpackaged)");
  }

  /** The innermost command, if help was asked for anywhere on the line. */
  static Optional<CommandSpec> asked(CommandLine.ParseResult parsed) {
    List<CommandLine> commands = parsed.asCommandLineList();
    for (CommandLine command : commands) {
      if (command.isUsageHelpRequested()) {
        return Optional.of(commands.get(commands.size() - 1).getCommandSpec());
      }
    }
    return Optional.empty();
  }

  static int print(CommandSpec command, Session session) {
    session
        .console()
        .out()
        .print(
            command.parent() == null
                ? overview()
                : text(command, new ReportLayout(session.paint(), session.console().columns())));
    return ExitCode.DONE;
  }

  public static String synopsis(CommandSpec command) {
    Stream<String> required =
        command.options().stream()
            .filter(OptionSpec::required)
            .map(option -> option.longestName() + " " + option.paramLabel());
    Stream<String> positionals =
        command.positionalParameters().stream()
            .map(
                each ->
                    (each.arity().min() == 0 ? "[" + each.paramLabel() + "]" : each.paramLabel())
                        + (each.isMultiValue() ? "..." : ""));
    return Stream.of(
            Stream.of(command.qualifiedName()),
            Stream.of("COMMAND").filter(unused -> !command.subcommands().isEmpty()),
            required,
            positionals,
            Stream.of("[FLAGS]"))
        .flatMap(Function.identity())
        .collect(Collectors.joining(" "));
  }

  public static String description(CommandSpec command) {
    return String.join(" ", command.usageMessage().description());
  }

  /** What is particular to a command, as labels with their meanings. */
  public static Map<String, String> entries(CommandSpec command) {
    Map<String, String> entries = new LinkedHashMap<>();
    command
        .subcommands()
        .forEach((name, each) -> entries.put(name, description(each.getCommandSpec())));
    command
        .positionalParameters()
        .forEach(each -> entries.put(each.paramLabel(), String.join(" ", each.description())));
    entries.putAll(flags(command, option -> !option.inherited()));
    return entries;
  }

  private static Map<String, String> flags(CommandSpec command, Predicate<OptionSpec> wanted) {
    Map<String, String> flags = new LinkedHashMap<>();
    command.options().stream()
        .filter(wanted)
        .filter(option -> !option.hidden())
        .forEach(option -> flags.put(label(option), String.join(" ", option.description())));
    return flags;
  }

  private static String label(OptionSpec option) {
    String value =
        option.arity().max() == 0 || option.typeInfo().isBoolean()
            ? ""
            : option.arity().min() == 0
                ? "[=" + option.paramLabel() + "]"
                : " " + option.paramLabel();
    return String.join(", ", option.names()) + value;
  }

  private static String text(CommandSpec command, ReportLayout sheet) {
    sheet.heading("Usage: " + synopsis(command)).blank().paragraph(0, description(command));
    table(entries(command), sheet);
    table(flags(command, OptionSpec::inherited), sheet.heading("Flags of every command"));
    return sheet.toString();
  }

  private static void table(Map<String, String> entries, ReportLayout sheet) {
    if (!entries.isEmpty()) {
      sheet.blank();
    }
    entries.forEach(
        (label, meaning) -> {
          String painted = "  " + sheet.paint().cyan(label);
          int gap = LABEL_COLUMNS - 2 - label.length();
          if (gap < 1) {
            sheet.painted(painted).paragraph(LABEL_COLUMNS, meaning);
          } else {
            sheet.hanging(painted + " ".repeat(gap), LABEL_COLUMNS, meaning, sheet.paint()::plain);
          }
        });
  }
}
