package dev.gpumedic.view.fix;

import dev.gpumedic.change.Risk;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.remedy.journal.History;
import dev.gpumedic.remedy.preview.Preview;
import dev.gpumedic.remedy.step.FixObstacle;
import dev.gpumedic.remedy.step.FixOutcome;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.text.ShellWords;
import dev.gpumedic.view.text.AnsiStyle;
import dev.gpumedic.view.text.ReportLayout;
import dev.gpumedic.view.text.TerminalText;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** Previews, outcomes and the history, for people. */
public final class FixText {
  private FixText() {}

  /** {@code commands} is whether to show them even for a fix that gpumedic can apply. */
  public static String preview(Preview preview, ReportLayout sheet, boolean commands) {
    AnsiStyle paint = sheet.paint();
    sheet.heading(preview.title());
    sheet.row("Context", preview.context());
    sheet.rows("Risk", risks(preview));
    preview.reach().warnings().forEach(warning -> sheet.row("Warning", warning, paint::red));
    preview.warnings().forEach(warning -> sheet.row("Note", warning, paint::yellow));
    for (int at = 0; at < preview.steps().size(); at++) {
      Preview.Step step = preview.steps().get(at);
      String number = (at + 1) + ". ";
      sheet.blank().hanging(number, number.length(), step.description(), paint::bold);
      diff(step.diff(), sheet);
      if (commands || !preview.canBeApplied() || step.diff().isEmpty()) {
        sheet.commands(step.commands());
      }
    }
    sheet
        .blank()
        .rows(
            "Restarts",
            preview.restarts().isEmpty() && preview.reach().effects().isEmpty()
                ? List.of(preview.risk() == Risk.MANUAL ? "whatever the commands do" : "nothing")
                : preview.restarts());
    sheet.rows("Effects", preview.reach().sideEffects());
    sheet.rows("Ends", preview.reach().disrupts().stream().map(Ref::toString).toList());
    if (preview.dryRun() != Preview.DryRun.NOT_RUN) {
      sheet.row("Dry run", "the API server " + Words.of(preview.dryRun()) + " it");
    }
    for (FixObstacle obstacle : preview.obstacles()) {
      boolean refused = obstacle.sort() == FixObstacle.Sort.REFUSED;
      sheet.row(
          refused ? "Refused" : "Not run",
          obstacle.sentence(),
          refused ? paint::red : paint::plain);
      diff(obstacle.diff(), sheet);
    }
    return sheet.toString();
  }

  public static String outcome(FixOutcome outcome, ReportLayout sheet) {
    AnsiStyle paint = sheet.paint();
    sheet.hanging("", 0, outcome.summary(), outcome.succeeded() ? paint::green : paint::red);
    diff(outcome.diff(), sheet);
    for (Finding next : outcome.uncovered()) {
      sheet.row("Next", next.id() + " (" + next.confidence() + "): " + next.summary());
      sheet.commands(
          List.of(
              ShellWords.command(
                  List.of("gpumedic", "diagnose", next.subjects().get(0).toString()))));
    }
    return sheet.toString();
  }

  public static String history(History history, ReportLayout sheet) {
    AnsiStyle paint = sheet.paint();
    if (history.items().isEmpty()) {
      sheet.paragraph(0, "No fix has been applied from this machine.");
    }
    for (History.Item item : history.items()) {
      sheet
          .blank()
          .painted(
              paint.bold(TerminalText.line(item.id()))
                  + "  "
                  + state(item.state(), paint)
                  + "  "
                  + TerminalText.line(item.title()));
      sheet.row(
          "When", item.time().truncatedTo(ChronoUnit.SECONDS) + ", in context " + item.context());
      sheet.row(
          "For",
          item.purpose()
              + " on "
              + Words.list(item.subjects().stream().map(Ref::toString).toList()));
      sheet.rows("Steps", item.steps());
      if (item.canBeUndone()) {
        sheet.row("Undo", ShellWords.command(List.of("gpumedic", "undo", item.id())), paint::cyan);
      }
    }
    return sheet.toString();
  }

  private static String state(History.State state, AnsiStyle paint) {
    String word = Words.of(state);
    return switch (state) {
      case VERIFIED, APPLIED -> paint.green(word);
      case UNDONE, RESTORED -> paint.faint(word);
      case IN_PROGRESS, NOT_VERIFIED -> paint.yellow(word);
      case INTERRUPTED, FAILED -> paint.red(word);
    };
  }

  private static List<String> risks(Preview preview) {
    List<String> risks = new ArrayList<>();
    if (preview.decision()) {
      risks.add("your decision: it overrules what someone set on purpose");
    }
    if (preview.reach().isDisruptive()) {
      risks.add("disruptive: it " + preview.reach().phrase());
    }
    if (risks.isEmpty() || preview.risk() != Risk.SAFE) {
      risks.add(risk(preview.risk()));
    }
    return risks;
  }

  private static String risk(Risk risk) {
    return switch (risk) {
      case SAFE -> "safe: it adds or relabels";
      case RESTART -> "restart: it restarts pods";
      case NODE -> "node: it changes the host, through a pod that is root there";
      case MANUAL -> "manual: it is shown, never run";
    };
  }

  private static void diff(String diff, ReportLayout sheet) {
    diff.lines().forEach(line -> sheet.painted("    " + sheet.paint().diff(line)));
  }
}
