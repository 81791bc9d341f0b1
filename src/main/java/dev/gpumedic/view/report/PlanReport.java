package dev.gpumedic.view.report;

import dev.gpumedic.plan.PoolPlan;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.view.text.AnsiStyle;
import dev.gpumedic.view.text.ReportLayout;

/** Shows a node pool's checks, and then its order. */
public final class PlanReport {
  private PlanReport() {}

  public static String text(PoolPlan plan, ReportLayout sheet) {
    AnsiStyle paint = sheet.paint();
    sheet.heading(plan.title()).blank();
    for (PoolPlan.Check check : plan.checks()) {
      String mark =
          switch (check.result()) {
            case OK -> paint.green("+");
            case WARNING -> paint.yellow("!");
            case UNCHECKED -> paint.faint("?");
            case BLOCKED -> paint.red("x");
          };
      sheet.hanging(
          "  " + mark + " %-9s".formatted(check.topic()),
          13,
          check.text(),
          check.result() == PoolPlan.Result.BLOCKED ? paint::bold : paint::plain);
    }
    sheet.heading(
        plan.isBlocked()
            ? "Blocked: this order would be rejected."
            : "Nothing was ordered. To order it, run:");
    if (!plan.commands().isEmpty()) {
      sheet.blank().commands(plan.commands()).blank();
    }
    plan.next().forEach(line -> sheet.paragraph(0, line));
    return sheet.toString();
  }

  public static Tree data(PoolPlan plan) {
    return Tree.mapping()
        .with("schemaVersion", Tree.of(1))
        .with("blocked", Tree.of(plan.isBlocked()))
        .with(
            "checks",
            Tree.list(
                plan.checks(),
                check ->
                    Tree.mapping()
                        .with("topic", check.topic())
                        .with("result", Words.of(check.result()))
                        .with("text", check.text())))
        .with("details", plan.details())
        .with("commands", Tree.texts(plan.commands()));
  }
}
