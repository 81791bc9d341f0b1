package dev.gpumedic.view.report;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.diagnosis.Unchecked;
import dev.gpumedic.fleet.diff.ClusterDiff;
import dev.gpumedic.fleet.diff.Difference;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.view.text.ReportLayout;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code gpumedic diff} prints. */
public final class DiffReport {
  private DiffReport() {}

  public static Tree data(ClusterDiff diff) {
    return Tree.mapping()
        .with("schemaVersion", Tree.of(1))
        .with("from", diff.before().snapshot().now().toString())
        .with("to", diff.after().snapshot().now().toString())
        .with("newFindings", Tree.list(diff.appeared(), JsonReport::finding))
        .with("goneFindings", Tree.list(diff.gone(), JsonReport::finding))
        .with("hiddenFindings", Tree.list(diff.hidden(), JsonReport::finding))
        .with("sharesNoNode", Tree.of(diff.sharesNoNode()))
        .with(
            "changes",
            Tree.list(
                diff.differences(),
                each ->
                    Tree.mapping()
                        .with("topic", Words.of(each.topic()))
                        .with("subject", each.subject().toString())
                        .with("what", each.what())
                        .with("before", each.before())
                        .with("after", each.after())
                        .with("diff", each.diff())))
        .with("unchecked", JsonReport.unchecked(unchecked(diff)));
  }

  public static String text(ClusterDiff diff, ReportLayout sheet) {
    Instant from = diff.before().snapshot().now();
    Instant to = diff.after().snapshot().now();
    sheet.paragraph(
        0,
        "From %s to %s%s"
            .formatted(
                from.truncatedTo(ChronoUnit.SECONDS),
                to.truncatedTo(ChronoUnit.SECONDS),
                from.isAfter(to)
                    ? ". The first is the later one, so the changes are shown in reverse."
                    : "."));
    if (diff.sharesNoNode()) {
      sheet
          .blank()
          .paragraph(0, "The two sides have no node in common, so they may be different clusters.");
    }
    findings("New findings", diff.appeared(), sheet);
    findings("Findings that are gone", diff.gone(), sheet);
    findings(
        "Findings that may still hold behind a new one on the same node", diff.hidden(), sheet);
    diff.differences().stream()
        .collect(Collectors.groupingBy(Difference::topic, TreeMap::new, Collectors.toList()))
        .forEach(
            (topic, differences) -> {
              sheet.heading(topic.name().charAt(0) + Words.of(topic).substring(1));
              differences.forEach(each -> difference(each, sheet));
            });
    if (diff.appeared().isEmpty() && diff.gone().isEmpty() && diff.differences().isEmpty()) {
      sheet.blank().paragraph(0, "Nothing has changed in what both sides read.");
    }
    return DevicesReport.withUnchecked(sheet, unchecked(diff)).toString();
  }

  private static void findings(String title, List<Finding> findings, ReportLayout sheet) {
    if (!findings.isEmpty()) {
      sheet.heading(title);
      findings.forEach(
          each -> sheet.row(each.severity().name(), each.summary() + " (" + each.id() + ")"));
    }
  }

  private static void difference(Difference each, ReportLayout sheet) {
    sheet.hanging("  ", 4, each.subject() + ": " + change(each), sheet.paint()::plain);
    each.diff().lines().skip(2).forEach(line -> sheet.painted("    " + sheet.paint().faint(line)));
  }

  private static String change(Difference each) {
    if (!each.diff().isEmpty()) {
      return each.what();
    }
    boolean holds = each.after().equals("yes");
    return switch (each.what()) {
      case "exists" -> holds ? "added" : "removed";
      case "cordoned" -> holds ? "cordoned" : "uncordoned";
      case "Ready" -> holds ? "became Ready" : "no longer Ready";
      case "bootID" -> "rebooted";
      default -> each.what() + " changed from " + each.before() + " to " + each.after();
    };
  }

  private static List<Unchecked> unchecked(ClusterDiff diff) {
    return Stream.concat(
            diff.uncompared().stream()
                .map(
                    each ->
                        new Unchecked(
                            "whether this changed: " + each.summary(),
                            "only one side read its evidence",
                            false)),
            Stream.of(diff.before(), diff.after())
                .flatMap(side -> side.unchecked().stream())
                .filter(Unchecked::failed))
        .distinct()
        .toList();
  }
}
