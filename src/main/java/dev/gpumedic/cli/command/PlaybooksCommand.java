package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.playbook.Conclusion;
import dev.gpumedic.playbook.PlaybookFolder;
import dev.gpumedic.playbook.check.PlaybookProblem;
import dev.gpumedic.playbook.draft.PlaybookDraft;
import dev.gpumedic.playbook.reference.FactReference;
import dev.gpumedic.playbook.reference.PlaybookSchema;
import dev.gpumedic.playbook.spec.Playbook;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.view.report.PlaybookTree;
import dev.gpumedic.view.text.TerminalText;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code gpumedic playbooks}. */
@Command(name = "playbooks", description = "List, read, validate and start playbooks.")
public final class PlaybooksCommand implements Callable<Integer> {
  private final Session session;

  public PlaybooksCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    return list();
  }

  @Command(name = "list", description = "List the playbooks, yours included.")
  int list() {
    List<Playbook> playbooks =
        session.knowledge().playbooks().stream()
            .sorted(Comparator.comparing(Playbook::name))
            .toList();
    session.print(
        () -> Tree.list(playbooks, PlaybookTree::data).under("playbooks"),
        () -> PlaybookTree.list(playbooks, session.sheet()));
    return ExitCode.DONE;
  }

  @Command(
      name = "show",
      description = "Show a playbook's steps, and those of the playbooks that it follows.")
  int show(@Parameters(paramLabel = "PLAYBOOK", description = "The playbook's id.") String id) {
    Playbook playbook = session.knowledge().requirePlaybook(id);
    session.print(
        () -> PlaybookTree.data(playbook),
        () -> PlaybookTree.of(playbook, session.knowledge(), session.sheet()));
    return ExitCode.DONE;
  }

  @Command(
      name = "check",
      description = "Find the mistakes in your playbooks, without running them.")
  int check(
      @Parameters(
              paramLabel = "PATH",
              arity = "0..*",
              description = "Files or folders, in addition to --playbooks and the config folder.")
          @Nullable List<Path> paths) {
    session.options().playbooks.addAll(paths == null ? List.of() : paths);
    for (Path path : session.options().playbooks) {
      if (PlaybookFolder.read(List.of(path)).isEmpty()) {
        throw Failure.usage(
            path + " contains no playbook files; their names must end in .yaml or .yml.");
      }
    }
    PlaybookFolder folder = session.playbookFolder();
    List<PlaybookProblem> problems = folder.problems();
    session.print(
        () ->
            Tree.list(
                    problems,
                    each ->
                        Tree.mapping()
                            .with("file", each.file())
                            .with("line", Tree.of(each.line()))
                            .with("problem", each.text()))
                .under("problems"),
        () ->
            problems.isEmpty()
                ? soundness(folder)
                : problems.stream()
                    .map(problem -> TerminalText.line(problem.toString()) + "\n")
                    .collect(Collectors.joining()));
    return problems.isEmpty() ? ExitCode.DONE : ExitCode.USAGE;
  }

  @Command(
      name = "new",
      description = "Start a playbook that recognises an unexplained finding's error.")
  int start(
      @Parameters(
              paramLabel = "TARGET",
              arity = "0..1",
              description = "What fails, such as pod/ml/train-0.")
          Optional<String> target,
      @Option(
              names = "--name",
              paramLabel = "ID",
              description = "The new cause's id, such as site.stale-cache.")
          Optional<String> name,
      @Option(
              names = "--title",
              paramLabel = "TEXT",
              description = "What the error means, if you know.")
          Optional<String> title,
      @Option(names = "--dry-run", description = "Print the playbook, and save nothing.")
          boolean dryRun) {
    PlaybookDraft draft = PlaybookDraft.of(unexplained(target), session.knowledge(), name, title);
    Tree about = Tree.mapping().with("cause", draft.cause()).with("matches", draft.pattern());
    if (dryRun) {
      session.print(() -> about.with("playbook", draft.yaml()), draft::yaml);
      return ExitCode.DONE;
    }
    // An -o that this command lacks must be refused before the file is written.
    Lazy<Path> file = new Lazy<>(() -> draft.save(session.ownPlaybooks()));
    session.print(
        () -> about.with("file", file.get().toString()),
        () ->
            session
                .sheet()
                .row("Wrote", file.get().toString())
                .row("Matches", draft.pattern())
                .paragraph(
                    0,
                    "From now on this error is reported as "
                        + draft.cause()
                        + ". Add its explanation and its fix to the file.")
                .toString());
    return ExitCode.DONE;
  }

  private Conclusion unexplained(Optional<String> target) {
    Diagnostician diagnostician = session.diagnostician();
    List<Ref> targets =
        target
            .map(word -> diagnostician.resolve(List.of(word), session.options().namespace).value())
            .orElse(List.of());
    Diagnosis diagnosis = diagnostician.diagnose(session.focus(targets));
    List<Finding> findings = diagnosis.findings();
    List<Finding> open = findings.stream().filter(each -> each.cause().unexplained()).toList();
    Optional<Conclusion> named =
        open.stream()
            .flatMap(Finding::conclusions)
            .filter(each -> targets.contains(each.subject().ref()))
            .findFirst();
    if (open.isEmpty()) {
      List<String> known = findings.stream().map(Finding::id).distinct().toList();
      throw Failure.usage(
          "No finding is unexplained"
              + target.map(word -> " for " + word).orElse("")
              + (known.isEmpty() ? "" : "; gpumedic finds " + Words.list(known))
              + (diagnosis.isIncomplete() ? ", but some reads failed." : "."));
    } else if (named.isEmpty() && open.size() > 1) {
      throw Failure.usage(
          "Name one of these: "
              + Words.list(
                  open.stream()
                      .flatMap(each -> each.conclusions().limit(1))
                      .map(each -> each.subject().ref().toString())
                      .toList())
              + ".");
    }
    return named.or(() -> open.get(0).conclusions().findFirst()).orElseThrow();
  }

  @Command(
      name = "facts",
      description = "Print the reference of the facts that expressions can read, as Markdown.")
  int facts() {
    session.console().out().print(FactReference.markdown());
    return ExitCode.DONE;
  }

  @Command(
      name = "schema",
      description = "Print the JSON Schema of a playbook document, for your editor.")
  int schema() {
    session.console().out().println(PlaybookSchema.tree().prettyJson());
    return ExitCode.DONE;
  }

  private String soundness(PlaybookFolder folder) {
    return folder.isEmpty()
        ? "You have no playbooks in "
            + TerminalText.line(session.console().configFolder().resolve("playbooks").toString())
            + "; the built-in ones were checked when gpumedic was built.\n"
        : "No problem in " + Words.count(folder.files().size(), "file") + ".\n";
  }
}
