package dev.gpumedic.view.fleet;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.intent.QuarantineRecord;
import dev.gpumedic.fleet.drain.Drain;
import dev.gpumedic.fleet.drain.DrainPlan;
import dev.gpumedic.fleet.exercise.DeviceTestPlan;
import dev.gpumedic.fleet.exercise.DeviceTestReport;
import dev.gpumedic.fleet.service.NodeQuarantine;
import dev.gpumedic.fleet.service.Release;
import dev.gpumedic.fleet.service.VendorTicket;
import dev.gpumedic.remedy.preview.Preview;
import dev.gpumedic.remedy.step.FixObstacle;
import dev.gpumedic.support.Words;
import dev.gpumedic.vendor.tool.DeviceResult;
import dev.gpumedic.view.text.AnsiStyle;
import dev.gpumedic.view.text.ReportLayout;
import java.util.List;
import java.util.Optional;

/** Quarantines, tests and releases, for people. */
public final class CareText {
  private CareText() {}

  public static String plan(NodeQuarantine.Plan plan, String context, ReportLayout sheet) {
    sheet.heading("Quarantine " + plan.node()).row("Context", context);
    record(plan.record(), sheet);
    sheet.row("Cordon", cordon(plan));
    plan.found()
        .filter(ended -> !plan.quarantinedAlready())
        .map(
            ended ->
                "This replaces the record of a quarantine that was ended by hand: %s (by %s, at %s)."
                    .formatted(ended.reason(), ended.by(), ended.at()))
        .ifPresent(note -> sheet.row("Note", note, sheet.paint()::yellow));
    plan.others().ifPresent(mark -> sheet.row("Note", mark, sheet.paint()::yellow));
    sheet.row(
        "Ticket",
        "A diagnostic pod, which is root on the node and only reads, looks for a hardware fault to report.");
    plan.drain()
        .ifPresentOrElse(
            drain -> drain(drain, sheet),
            () -> sheet.row("Pods", "They keep running; --drain evicts them."));
    plan.cordon().ifPresent(preview -> obstacles(preview, sheet));
    return sheet.toString();
  }

  private static String cordon(NodeQuarantine.Plan plan) {
    if (plan.quarantinedAlready()) {
      return "It is quarantined already."
          + (plan.cordon().isPresent()
              ? " That record stays, and your reason is added to it."
              : "");
    }
    return plan.record().cordonedBefore()
        ? "It is cordoned already. The reason is recorded on the node, and a release will leave that cordon in place."
        : "No new pod starts there. The reason is recorded on the node.";
  }

  public static String quarantined(
      String node, Optional<String> ticket, Optional<Drain.Result> drain, ReportLayout sheet) {
    boolean blocked = drain.filter(result -> !result.left().isEmpty()).isPresent();
    sheet.hanging(
        "",
        0,
        node
            + " is quarantined"
            + drain
                .map(
                    result ->
                        (blocked ? ", but not drained: " : " and drained: ") + result.summary())
                .orElse("")
            + ".",
        blocked ? sheet.paint()::red : sheet.paint()::green);
    drain.ifPresent(result -> sheet.rows("Blocked", blockers(result.left())));
    ticket.ifPresent(file -> sheet.row("Ticket", file));
    return sheet
        .row(
            "Next",
            blocked
                ? "Clear what blocks it, and run the same command again."
                : "Once it is repaired, run \"gpumedic release " + node + "\".")
        .toString();
  }

  public static String plan(DeviceTestPlan plan, String context, ReportLayout sheet) {
    sheet.heading("Test " + plan.node().name()).row("Context", context);
    return test(plan, sheet)
        .row("Record", "A failure is recorded on the node, until it passes a test as thorough.")
        .toString();
  }

  public static String report(DeviceTestReport report, ReportLayout sheet) {
    devices(report, sheet);
    String node = report.plan().node().name();
    List<String> standing = report.plan().standingFaults();
    sheet.rows("on record", standing);
    String next =
        report.verdict() == DeviceTestReport.Verdict.FAILED
            ? " \"gpumedic quarantine "
                + node
                + " --reason TEXT\" writes the vendor's ticket, and keeps new pods off the node."
            : "";
    return ending(
        node + ": " + report.summary() + "." + next, report.passed() && standing.isEmpty(), sheet);
  }

  public static String plan(Release.Plan plan, String context, ReportLayout sheet) {
    sheet.heading("Release " + plan.node()).row("Context", context);
    record(plan.record(), sheet);
    sheet.row(
        "Diagnosis",
        "A diagnostic pod, which is root on the node and only reads, looks at it before and after the test.");
    test(plan.test(), sheet)
        .row(
            "Uncordon",
            plan.staysCordoned()
                ? "No: it was cordoned before the quarantine. Only the record is removed, if the diagnosis is clean and every device passes."
                : "Only if the diagnosis is clean and every device passes.");
    obstacles(plan.uncordon(), sheet);
    return sheet.toString();
  }

  public static String result(Release.Result result, ReportLayout sheet) {
    result.test().ifPresent(report -> devices(report, sheet));
    result
        .findings()
        .forEach(
            finding ->
                sheet.row(
                    "Finding",
                    finding.id() + " (" + finding.confidence() + "): " + finding.summary()));
    return ending(result.summary(), result.released(), sheet);
  }

  /** Plain text, which any ticket form takes. */
  public static String ticket(VendorTicket ticket) {
    ReportLayout sheet = new ReportLayout(AnsiStyle.NONE, ReportLayout.UNWRAPPED);
    sheet.heading("Hardware report for " + ticket.node());
    for (VendorTicket.Section section : ticket.sections()) {
      sheet.heading(section.title());
      section.lines().forEach(line -> sheet.paragraph(2, line));
    }
    return sheet.toString();
  }

  private static void record(QuarantineRecord record, ReportLayout sheet) {
    sheet
        .row("Reason", record.reason())
        .row("By", record.by() + ", at " + record.at())
        .rows("Also", record.added());
  }

  private static void drain(DrainPlan drain, ReportLayout sheet) {
    List<String> pods = drain.reach().disrupts().stream().map(Ref::toString).toList();
    sheet
        .rows("Evicts", pods.isEmpty() ? List.of("no pod") : pods)
        .rows("Leaves", blockers(drain.keeps()));
    drain.warnings().forEach(warning -> sheet.row("Warning", warning, sheet.paint()::red));
  }

  private static List<String> blockers(List<DrainPlan.Blocker> blockers) {
    return blockers.stream().map(each -> each.pod() + ": " + each.why() + ".").toList();
  }

  private static ReportLayout test(DeviceTestPlan plan, ReportLayout sheet) {
    if (plan.obstacle().isPresent()) {
      sheet.row("Test", "It cannot run: " + plan.obstacle().get(), sheet.paint()::red);
    } else {
      List<String> asked =
          plan.request().entrySet().stream()
              .map(
                  each ->
                      Words.count(each.getValue(), plan.vendor().device())
                          + " ("
                          + each.getKey()
                          + ")")
              .toList();
      sheet
          .row(
              "Test",
              "It "
                  + plan.does()
                  + (plan.minutes() > 0 ? ", for about " + plan.minutes() + " minutes." : "."))
          .row(
              "Pod",
              "It runs " + plan.image() + ", and holds " + Words.list(asked) + " until it ends.");
    }
    return sheet.rows("Untested", plan.gaps());
  }

  private static void devices(DeviceTestReport report, ReportLayout sheet) {
    for (DeviceResult each : report.devices()) {
      sheet.row(
          Words.of(each.state()),
          each.device() + ": " + each.detail(),
          each.state() == DeviceResult.State.PASSED ? sheet.paint()::plain : sheet.paint()::red);
    }
    sheet.rows("untested", report.gaps());
  }

  /** Under --read-only this is a dry run, which is allowed. */
  private static void obstacles(Preview preview, ReportLayout sheet) {
    preview.obstacles().stream()
        .filter(obstacle -> obstacle.sort() != FixObstacle.Sort.FORBIDDEN)
        .forEach(obstacle -> sheet.row("Refused", obstacle.sentence(), sheet.paint()::red));
  }

  private static String ending(String sentence, boolean well, ReportLayout sheet) {
    return sheet
        .blank()
        .hanging("", 0, sentence, well ? sheet.paint()::green : sheet.paint()::red)
        .toString();
  }
}
