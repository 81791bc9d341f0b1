package dev.gpumedic.cli;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** The completions for which the line so far must be parsed. */
final class ParsedCompletions {
  private ParsedCompletions() {}

  /** {@code values} gives the candidates for a label of the help, such as NODE. */
  static Stream<String> of(
      CommandLine line,
      List<String> before,
      String partial,
      Function<String, Stream<String>> values) {
    tolerateErrors(line.setExpandAtFiles(false));
    CommandLine.ParseResult parsed = line.parseArgs(before.toArray(String[]::new));
    while (parsed.hasSubcommand()) {
      parsed = parsed.subcommand();
    }
    CommandSpec command = parsed.commandSpec();
    OptionSpec flag =
        before.isEmpty() ? null : command.optionsMap().get(before.get(before.size() - 1));
    if (flag != null && flag.arity().min() > 0) {
      return values.apply(flag.paramLabel());
    } else if (partial.startsWith("-")) {
      return command.options().stream()
          .filter(option -> !option.hidden())
          .map(OptionSpec::longestName);
    } else if (command.parent() == null) {
      return Commands.NAMES.stream();
    }
    int position = parsed.matchedPositionals().size();
    Stream<String> labels =
        command.positionalParameters().stream()
            .filter(each -> each.index().contains(position))
            .map(PositionalParamSpec::paramLabel);
    return Stream.concat(command.subcommands().keySet().stream(), labels.flatMap(values));
  }

  /** A line that is still being typed lacks what its command requires. */
  private static void tolerateErrors(CommandLine line) {
    line.getCommandSpec().parser().collectErrors(true);
    line.getSubcommands().values().forEach(ParsedCompletions::tolerateErrors);
  }
}
