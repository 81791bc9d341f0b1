package dev.gpumedic.view.onboarding;

import dev.gpumedic.onboard.OnboardingSummary;
import dev.gpumedic.onboard.Stage;
import dev.gpumedic.onboard.StageResult;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.view.text.AnsiStyle;
import dev.gpumedic.view.text.ReportLayout;
import java.util.List;
import java.util.stream.Stream;

/** The checklist's lines and the end of a run, for a terminal. */
public final class SummaryText {
  private static final int STATE_WIDTH = 11;
  private static final int TITLE_WIDTH = 15;

  private SummaryText() {}

  static ReportLayout item(StageResult item, ReportLayout sheet) {
    AnsiStyle paint = sheet.paint();
    String word = ("%-" + STATE_WIDTH + "s").formatted(Words.of(item.state()));
    String state =
        switch (item.state()) {
          case OK, CHANGED -> paint.green(word);
          case UNCHECKED, PLANNED -> paint.yellow(word);
          case BLOCKED -> paint.red(word);
          case SKIPPED, NOT_REACHED -> paint.faint(word);
        };
    String title = paint.bold(("%-" + TITLE_WIDTH + "s").formatted(item.stage().title()));
    return sheet.hanging(
        "  " + state + title, 2 + STATE_WIDTH + TITLE_WIDTH, item.detail(), paint::plain);
  }

  /** What follows the lines that were printed on the way. */
  public static String of(OnboardingSummary summary, ReportLayout sheet) {
    AnsiStyle paint = sheet.paint();
    if (!summary.changes().isEmpty()) {
      // Previews and progress have come between the lines.
      sheet.heading("Summary");
      summary.items().stream()
          .filter(item -> item.state() != StageResult.State.NOT_REACHED)
          .forEach(item -> item(item, sheet));
      sheet.blank();
    }
    for (OnboardingSummary.Applied change : summary.changes()) {
      sheet.row("Changed", change.title()).row("", change.undo(), paint::cyan);
    }
    sheet.rows("Note", summary.notes());
    summary.workload().ifPresent(pod -> sheet.rows("Pods need", needs(pod)));
    for (StageResult item : summary.items()) {
      if (!item.commands().isEmpty() && !wasPreviewed(item)) {
        sheet
            .heading(
                item.stage().title()
                    + (item.state() == StageResult.State.SKIPPED ? " (optional)" : "")
                    + ", by hand")
            .commands(item.commands());
      }
    }
    boolean stopped = summary.blocked().isPresent();
    String resume =
        stopped && !summary.profile().vendor().isEmpty() ? " Run this again to resume." : "";
    return "\n"
        + sheet
            .blank()
            .hanging("", 0, summary.verdict() + resume, stopped ? paint::red : paint::green);
  }

  private static boolean wasPreviewed(StageResult item) {
    return !item.cause().isEmpty()
        && item.stage() != Stage.WORKLOAD
        && item.stage() != Stage.ISOLATION;
  }

  /** What a workload's spec must have to run on the node, in YAML's flow style. */
  private static List<String> needs(Tree pod) {
    Tree spec = pod.at("spec");
    return Stream.concat(
            Stream.of("resources: " + spec.at("containers").items().get(0).at("resources").json()),
            Stream.of("tolerations", "nodeSelector", "runtimeClassName")
                .filter(key -> !spec.at(key).isNull())
                .map(key -> key + ": " + spec.at(key).json()))
        .toList();
  }
}
