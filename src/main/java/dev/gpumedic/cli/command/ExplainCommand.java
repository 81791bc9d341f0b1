package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Options;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.playbook.Explainer;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.playbook.spec.Cause;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Spelling;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.view.report.CausePages;
import dev.gpumedic.view.report.ExplanationReport;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code gpumedic explain}. */
@Command(name = "explain", description = "Explain a cause, or a pasted log or error.")
public final class ExplainCommand implements Callable<Integer> {
  private static final Pattern CAUSE_ID = Pattern.compile("[a-z]+\\.[a-z-]+");

  private static final Pattern FILE_NAME = Pattern.compile("(?i)[^:\\n]*\\.(log|txt|out)");
  private static final int SNIFFED = 64;

  @Parameters(
      arity = "0..*",
      paramLabel = "CAUSE|FILE|TEXT|-",
      description =
          "A cause id, one or more log files (such as a job's ranks), - for standard input, or the text"
              + " itself. With none, it reads a pipe or lists the causes.")
  List<String> words = List.of();

  private final Session session;

  public ExplainCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    Optional<String> topic = topic();
    Knowledge knowledge = session.knowledge();
    CausePages pages = new CausePages(new Explainer(knowledge));
    Optional<Cause> cause = topic.flatMap(knowledge::cause);
    if (cause.isPresent()) {
      print(
          () -> pages.data(cause.get()),
          () -> pages.text(cause.get(), session.sheet()),
          () -> pages.markdown(cause.get()));
      return ExitCode.DONE;
    }
    Explainer explainer = new Explainer(knowledge);
    if (namesSeveralFiles()) {
      print(
          explainer.explain(
              words.stream()
                  .map(file -> new Quote(file, requireText(session.console().read(file), file)))
                  .toList()));
      return ExitCode.DONE;
    }
    String text = text(topic, explainer);
    if (topic.isEmpty() && text.isEmpty()) {
      List<Cause> causes = knowledge.causes();
      print(
          () -> Tree.list(causes, pages::data).under("causes"),
          () -> CausePages.index(causes, session.sheet()),
          () -> pages.manual(causes));
    } else {
      print(explainer.explain(requireText(text, topic.orElse("-"))));
    }
    return ExitCode.DONE;
  }

  /** Neither an empty file nor an archive may pass for a log with nothing known in it. */
  static String requireText(String text, String file) {
    String name = file.equals("-") ? "standard input" : file;
    if (text.isBlank()) {
      throw Failure.usage("There is no text to explain: " + name + " is empty.");
    }
    if (text.chars().limit(SNIFFED).anyMatch(character -> character == 0)) {
      throw Failure.usage(
          name
              + " is not text. Unpack a compressed log first; a bundle or a dump goes to \"gpumedic diagnose --from\".");
    }
    return text;
  }

  private boolean namesSeveralFiles() {
    return words.size() > 1
        && (words.stream().allMatch(word -> word.equals("-") || new java.io.File(word).exists())
            || words.stream().allMatch(word -> FILE_NAME.matcher(word).matches()));
  }

  private void print(Explainer.Explanation explanation) {
    print(
        () -> ExplanationReport.data(explanation),
        () -> ExplanationReport.text(explanation, session.sheet()),
        () -> ExplanationReport.markdown(explanation));
  }

  /** A message may come without quotes. */
  private Optional<String> topic() {
    return words.isEmpty() ? Optional.empty() : Optional.of(String.join(" ", words));
  }

  private String text(Optional<String> topic, Explainer explainer) {
    if (topic.isEmpty()
        && (session.console().inIsTerminal()
            || session.options().format == Options.Format.MARKDOWN)) {
      return "";
    }
    String name = topic.orElse("-");
    if (!name.equals("-") && !new java.io.File(name).exists()) {
      if (!FILE_NAME.matcher(name).matches()
          && (name.contains(" ")
              || name.contains("\n")
              || !explainer.explain(name).hits().isEmpty())) {
        return name;
      }
      String hint =
          Spelling.hint(name, session.knowledge().causes().stream().map(Cause::name).toList());
      if (!hint.isEmpty() || CAUSE_ID.matcher(name).matches()) {
        throw Failure.usage(
            "There is no cause or file \""
                + name
                + "\"."
                + (hint.isEmpty() ? " \"gpumedic explain\" lists the causes." : hint));
      }
    }
    return session.console().read(name);
  }

  private void print(Supplier<Tree> data, Supplier<String> text, Supplier<String> markdown) {
    if (session.options().format == Options.Format.MARKDOWN) {
      session.console().out().print(markdown.get());
    } else {
      session.print(data, text);
    }
  }
}
