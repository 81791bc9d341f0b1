package dev.gpumedic.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gpumedic.cli.wiring.Console;
import dev.gpumedic.cli.wiring.DurationFlag;
import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Options;
import dev.gpumedic.cli.wiring.Remedies;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.remedy.Remedy;
import dev.gpumedic.remedy.preview.Preview;
import dev.gpumedic.remedy.step.FixObstacle;
import dev.gpumedic.remedy.step.FixOutcome;
import dev.gpumedic.remedy.verify.Verification;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.view.fix.FixJson;
import dev.gpumedic.view.fix.FixText;
import dev.gpumedic.view.text.TerminalText;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Option;

/**
 * The flags that {@code fix} and {@code undo} share, and the way from a preview to an exit code.
 */
final class ConfirmationFlags {
  static final String NO_TERMINAL =
      "Nothing was changed, as there is no terminal to confirm it in; add --yes, or --dry-run to"
          + " preview it.";
  static final String NOT_CONFIRMED = "It was not confirmed, so nothing was changed.";
  private static final Duration SHORTEST_WINDOW = Duration.ofSeconds(10);
  private static final Duration LONGEST_WINDOW = Duration.ofMinutes(5);

  @Option(
      names = {"-y", "--yes"},
      description = "Do not ask for confirmation.")
  boolean yes;

  @Option(
      names = "--allow-disruption",
      description = "With --yes, continue even if that stops running pods.")
  boolean allowDisruption;

  @Option(names = "--dry-run", description = "Show what would be done, and change nothing.")
  boolean dryRun;

  @Option(
      names = "--restore-after",
      paramLabel = "DURATION",
      converter = DurationFlag.class,
      description =
          "A changed node rolls back unless a new pod starts there within this time. Default 2m.")
  Duration restoreAfter = Remedies.RESTORE_AFTER;

  /** Refuses wrong flags before any work is done, and above all before any change. */
  void check(Session session) {
    if (!EnumSet.of(Options.Format.TEXT, Options.Format.JSON, Options.Format.YAML)
        .contains(session.options().format)) {
      throw Failure.usage(
          "This command has no -o "
              + Words.of(session.options().format)
              + "; use text, json or yaml.");
    }
    checkWindow();
  }

  void checkWindow() {
    if (restoreAfter.compareTo(SHORTEST_WINDOW) < 0 || restoreAfter.compareTo(LONGEST_WINDOW) > 0) {
      throw Failure.usage("--restore-after must be from 10s to 5m.");
    }
  }

  Remedy remedy(Session session) {
    return Remedies.open(session, restoreAfter);
  }

  /** Shows the preview, asks, applies it, and prints the outcome. {@code about} starts the JSON. */
  int carryOut(
      Session session, Remedy remedy, Preview preview, Verification verification, Tree about) {
    boolean asks = !yes && !dryRun && preview.canBeApplied() && session.console().isInteractive();
    boolean text = session.options().format == Options.Format.TEXT;
    if (text || asks) {
      (text ? session.console().out() : session.console().err())
          .print(FixText.preview(preview, session.sheet(), dryRun));
    }
    Tree planned = about.with("plan", FixJson.plan(preview));
    if (dryRun) {
      session.print(
          () -> planned.with("outcome", Tree.none()),
          () -> "\nThis was a dry run: nothing was changed.\n");
      return has(preview, FixObstacle.Sort.REFUSED) ? ExitCode.NOT_WELL : ExitCode.DONE;
    }
    Optional<Failure> refusal = refusal(session, preview);
    if (refusal.isPresent()) {
      FixOutcome refused =
          new FixOutcome(
              FixOutcome.Status.REFUSED, refusal.get().sentence(), Optional.empty(), "", List.of());
      session.print(() -> planned.with("outcome", FixJson.outcome(refused)), () -> "");
      throw refusal.get();
    }
    FixOutcome outcome =
        remedy.apply(preview, verification, progress -> session.tell(progress.text()));
    session.print(
        () -> planned.with("outcome", FixJson.outcome(outcome)),
        () -> "\n" + FixText.outcome(outcome, session.sheet()));
    return outcome.succeeded() ? ExitCode.DONE : ExitCode.NOT_WELL;
  }

  private Optional<Failure> refusal(Session session, Preview preview) {
    if (!preview.canBeApplied()) {
      // In a terminal the preview has just said why.
      boolean said =
          session.console().outIsTerminal() && session.options().format == Options.Format.TEXT;
      String sentence =
          "Nothing was changed." + (said ? "" : " " + preview.obstacles().get(0).sentence());
      return Optional.of(
          has(preview, FixObstacle.Sort.REFUSED)
              ? Failure.notDone(sentence)
              : Failure.usage(sentence));
    } else if (yes) {
      return preview
          .refusesYes(allowDisruption)
          .map(why -> Failure.usage("Nothing was changed. " + why));
    } else if (!session.console().isInteractive()) {
      return Optional.of(Failure.usage(NO_TERMINAL));
    }
    return preview.confirmation().accepts(ask(session.console(), preview.confirmation().question()))
        ? Optional.empty()
        : Optional.of(Failure.usage(NOT_CONFIRMED));
  }

  /** The line that the user types; empty if the input has ended. */
  static String ask(Console console, String question) {
    console.err().print("\n" + TerminalText.line(question) + " ");
    console.err().flush();
    try {
      String typed = new BufferedReader(new InputStreamReader(console.in(), UTF_8)).readLine();
      return typed == null ? "" : typed.strip();
    } catch (IOException closed) {
      return "";
    }
  }

  private static boolean has(Preview preview, FixObstacle.Sort sort) {
    return preview.obstacles().stream().anyMatch(obstacle -> obstacle.sort() == sort);
  }
}
