package dev.gpumedic.view.report;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.view.text.ReportLayout;
import java.util.List;

/** The part of {@code gpumedic devices} about pods that hold devices without using them. */
public final class IdleReport {
  private IdleReport() {}

  public static Tree data(List<Quote> idle) {
    return Tree.list(
        idle, each -> Tree.mapping().with("pod", each.source()).with("summary", each.text()));
  }

  public static String text(List<Quote> idle, ReportLayout sheet) {
    if (idle.isEmpty()) {
      return "";
    }
    sheet.painted("").painted(sheet.paint().bold("Idle"));
    idle.forEach(
        each -> sheet.hanging("  ", 4, each.source() + " " + each.text(), sheet.paint()::plain));
    return sheet.toString();
  }
}
