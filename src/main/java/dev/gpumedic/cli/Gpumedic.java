package dev.gpumedic.cli;

import dev.gpumedic.cli.command.CompletionCommand;
import dev.gpumedic.cli.command.DiagnoseCommand;
import dev.gpumedic.cli.command.PendingRestores;
import dev.gpumedic.cli.command.ScreenLauncher;
import dev.gpumedic.cli.wiring.Console;
import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Options;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Spelling;
import dev.gpumedic.view.text.TerminalText;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The top-level command, and the one place where a failure becomes a sentence and an exit code. */
@Command(
    name = "gpumedic",
    description = "Finds the root cause of GPU and NPU failures on Kubernetes, and fixes it.")
public final class Gpumedic implements Callable<Integer> {
  @Mixin final Options options;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      description = "Show the version.")
  boolean version;

  @Parameters(
      paramLabel = "KIND/NAME",
      description = "Open the assistant, showing only what concerns these objects.")
  List<String> targets = new ArrayList<>();

  private final Session session;

  Gpumedic(Session session) {
    this.options = session.flags();
    this.session = session;
  }

  /** Runs a command line on streams that are no terminals. */
  public static int run(
      List<String> arguments,
      Map<String, String> environment,
      InputStream in,
      OutputStream out,
      OutputStream err) {
    return run(arguments, new Console(environment, in, Console.utf8(out), Console.utf8(err), ""));
  }

  public static int run(List<String> arguments, Console console) {
    int exit = answer(arguments, console);
    if (!console.out().checkError() || exit == ExitCode.CANNOT_RUN) {
      return exit;
    }
    return report(
        Failure.usage("Standard output could not be written, so the result is lost or cut short."),
        console);
  }

  private static int answer(List<String> arguments, Console console) {
    // These are answered before the parser loads, which would take most of their time.
    String typed = String.join(" ", arguments);
    switch (typed) {
      case "completion bash", "completion zsh", "completion fish" ->
          console.out().print(CompletionCommand.script(typed.substring("completion ".length())));
      case "--help", "-h", "help" -> console.out().print(Help.overview());
      case "help all", "--help all" -> console.out().print(Help.reference());
      case "--version", "-V", "version" -> console.out().println(Help.version());
      default -> {
        try (Session session = new Session(new Options(), console)) {
          return execute(arguments, session);
        } catch (OutOfMemoryError full) {
          return report(outOfMemory(), console);
        }
      }
    }
    return ExitCode.DONE;
  }

  @Override
  public Integer call() {
    if (version) {
      session.console().out().println(Help.version());
      return ExitCode.DONE;
    }
    if (!targets.isEmpty() && !targets.get(0).contains("/")) {
      throw Failure.usage(noSuchCommand(targets.get(0)));
    }
    return ScreenLauncher.open(session, targets);
  }

  private static int execute(List<String> arguments, Session session) {
    String first = arguments.isEmpty() ? "" : arguments.get(0);
    List<String> rest = arguments.stream().skip(1).toList();
    if (first.equals(Completions.COMMAND)) {
      return new Completions(session).print(rest);
    }
    List<String> words =
        first.equals("help")
            ? Stream.concat(rest.stream(), Stream.of("--help")).toList()
            : arguments;
    int exit = dispatch(words, session);
    if (exit != ExitCode.CANNOT_RUN) {
      new PendingRestores(session).warn();
    }
    return exit;
  }

  /** No lambda here names a picocli type, or Java would leave picocli out of the class archive. */
  private static int dispatch(List<String> words, Session session) {
    try {
      if (isPlainDiagnosis(words)) {
        return new DiagnoseCommand(session, words.subList(1, words.size())).call();
      }
      ParseResult parsed =
          Commands.line(words, session)
              .setExpandAtFiles(false)
              .setCaseInsensitiveEnumValuesAllowed(true)
              .setOverwrittenOptionsAllowed(true)
              .parseArgs(words.toArray(String[]::new));
      Optional<CommandSpec> asked = Help.asked(parsed);
      return asked.isPresent()
          ? Help.print(asked.get(), session)
          : new CommandLine.RunLast().execute(parsed);
    } catch (ParameterException wrong) {
      return report(Failure.usage(sentence(wrong)), session.console());
    } catch (RuntimeException thrown) {
      return report(
          thrown instanceof ExecutionException && thrown.getCause() instanceof Exception cause
              ? cause
              : thrown,
          session.console());
    }
  }

  /** The commonest command line has no flag, and loading their parser would add a tenth to it. */
  private static boolean isPlainDiagnosis(List<String> words) {
    return words.indexOf("diagnose") == 0 && words.stream().noneMatch(word -> word.startsWith("-"));
  }

  private static String sentence(ParameterException exception) {
    CommandSpec command = exception.getCommandLine().getCommandSpec();
    String help = " See \"" + command.qualifiedName() + " --help\".";
    if (!(exception instanceof UnmatchedArgumentException unmatched)
        || unmatched.getUnmatched().isEmpty()) {
      return String.valueOf(exception.getMessage()).replaceFirst("\\.?$", ".") + help;
    }
    String word = unmatched.getUnmatched().get(0);
    List<String> typed = exception.getCommandLine().getParseResult().originalArgs();
    if (command.parent() == null
        && typed.get(0).matches("[a-z-]+")
        && !typed.get(0).startsWith("-")) {
      return noSuchCommand(typed.get(0));
    }
    String hint =
        Spelling.hint(
            word.replaceFirst("=.*", ""),
            word.startsWith("-") ? command.optionsMap().keySet() : command.subcommands().keySet());
    return (word.startsWith("-")
            ? "There is no flag " + word + " here."
            : "\"" + word + "\" is not expected here.")
        + (hint.isEmpty() ? help : hint);
  }

  private static String noSuchCommand(String word) {
    String hint = Spelling.hint(word, Commands.NAMES);
    return "There is no command \""
        + word
        + "\"."
        + (hint.isEmpty() ? " See \"gpumedic --help\"." : hint);
  }

  private static int report(Exception exception, Console console) {
    if (exception instanceof Failure failure) {
      console.err().println("gpumedic: " + TerminalText.text(failure.sentence()));
      return ExitCode.of(failure);
    }
    if (exception.getCause() instanceof OutOfMemoryError) {
      return report(outOfMemory(), console);
    }
    if (exception instanceof ApiError refusal) {
      return report(
          Failure.cannotRun("The API server refused a request: " + refusal.said()), console);
    }
    console
        .err()
        .println(
            "gpumedic: this is a bug: "
                + TerminalText.line(exception.toString())
                + ". Run again with GPUMEDIC_DEBUG=1 and report the output.");
    console
        .variable("GPUMEDIC_DEBUG")
        .ifPresent(unused -> exception.printStackTrace(console.err()));
    return ExitCode.CANNOT_RUN;
  }

  private static Failure outOfMemory() {
    return Failure.cannotRun(
        "It ran out of memory, so there is no result. Narrow it with -n or -l, or give it more, as with GPUMEDIC_JAVA_OPTIONS=-Xmx4g.");
  }
}
