package dev.gpumedic.view.report;

import dev.gpumedic.diagnosis.Unchecked;
import dev.gpumedic.facts.driver.Driver;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.scheduling.DeviceTable;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.view.text.DeviceBar;
import dev.gpumedic.view.text.ReportLayout;
import dev.gpumedic.view.text.TerminalText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What {@code gpumedic devices} prints. */
public final class DevicesReport {

  private static final List<String> HEADER =
      List.of("NODE", "RESOURCE", "MODEL", "CAPACITY", "ALLOCATABLE", "HELD", "FREE", "USE");

  private DevicesReport() {}

  public static Tree data(DeviceTable table, List<Unchecked> unchecked) {
    return Tree.mapping()
        .with("schemaVersion", Tree.of(1))
        .with("devices", Tree.list(table.rows(), DevicesReport::data))
        .with(
            "largestRequests",
            Tree.list(
                table.roomiest().values(),
                row ->
                    Tree.mapping()
                        .with("resource", row.resource())
                        .with("count", count(row.largest()))
                        .with("node", row.node().name())))
        .with("unchecked", JsonReport.unchecked(unchecked));
  }

  public static String text(DeviceTable table, List<Unchecked> unchecked, ReportLayout sheet) {
    if (table.rows().isEmpty()) {
      sheet.paragraph(
          0,
          unchecked.isEmpty()
              ? "No node advertises an accelerator, or is labelled as having one."
              : "The devices are not known.");
    } else {
      rows(table, sheet);
      versions(table, sheet);
      sheet.blank().paragraph(0, largest(table));
    }
    return withUnchecked(sheet, unchecked).toString();
  }

  static ReportLayout withUnchecked(ReportLayout sheet, List<Unchecked> unchecked) {
    if (!unchecked.isEmpty()) {
      sheet.heading("Not checked");
      unchecked.forEach(
          each -> sheet.hanging("  - ", 4, each.what() + ": " + each.why(), sheet.paint()::plain));
    }
    return sheet;
  }

  private static void rows(DeviceTable table, ReportLayout sheet) {
    List<List<String>> cells = table.rows().stream().map(DevicesReport::cells).toList();
    int[] widths =
        IntStream.range(0, HEADER.size())
            .map(
                column ->
                    Stream.concat(Stream.of(HEADER), cells.stream())
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0))
            .toArray();
    sheet.painted(sheet.paint().bold(aligned(HEADER, widths)));
    for (int at = 0; at < cells.size(); at++) {
      DeviceTable.Row row = table.rows().get(at);
      sheet.painted(sheet.paint().plain(aligned(cells.get(at), widths)));
      List<String> remarks =
          Stream.concat(
                  Stream.of(row.sharing()).filter(each -> !each.isEmpty()), row.remarks().stream())
              .toList();
      if (!remarks.isEmpty()) {
        sheet.hanging(
            "  ",
            2,
            String.join("; ", remarks),
            row.allocatable() < Math.max(1, row.capacity()) || !row.schedulable()
                ? sheet.paint()::yellow
                : sheet.paint()::faint);
      }
      row.holders()
          .orElse(List.of())
          .forEach(
              holder ->
                  sheet.painted(
                      "  "
                          + sheet
                              .paint()
                              .faint(
                                  holder.amount().whole()
                                      + " held by "
                                      + holder.pod()
                                      + (holder.terminating() ? " (terminating)" : ""))));
    }
  }

  private static List<String> cells(DeviceTable.Row row) {
    return Stream.of(
            row.node().name(),
            row.resource(),
            row.model().isEmpty() ? "-" : row.model(),
            Long.toString(row.capacity()),
            Long.toString(row.allocatable()),
            row.held().map(String::valueOf).orElse("?"),
            row.free().map(String::valueOf).orElse("?"),
            row.held().map(held -> bar(held, row)).orElse(""))
        .map(TerminalText::line)
        .toList();
  }

  /** Held (#), free (.) and unhealthy (x). */
  private static String bar(long held, DeviceTable.Row row) {
    DeviceBar bar = DeviceBar.of(held, row.allocatable(), row.capacity());
    String cells = "#".repeat(bar.held()) + ".".repeat(bar.free()) + "x".repeat(bar.missing());
    return cells.isEmpty() ? "" : "[" + cells + "]";
  }

  /** Nodes that are alike share a line, so that the odd one stands out. */
  private static void versions(DeviceTable table, ReportLayout sheet) {
    Map<String, List<String>> nodes =
        table.rows().stream()
            .map(DeviceTable.Row::node)
            .distinct()
            .collect(
                Collectors.groupingBy(
                    Phrases::versions,
                    LinkedHashMap::new,
                    Collectors.mapping(NodeFacts::name, Collectors.toList())));
    sheet.heading("Versions");
    nodes.forEach(
        (versions, names) ->
            sheet.hanging("  ", 4, versions + ": " + Words.list(names), sheet.paint()::plain));
  }

  private static String aligned(List<String> cells, int[] widths) {
    return IntStream.range(0, cells.size())
        .mapToObj(at -> cells.get(at) + " ".repeat(widths[at] - cells.get(at).length()))
        .collect(Collectors.joining("  "))
        .stripTrailing();
  }

  private static String largest(DeviceTable table) {
    List<String> largest =
        table.roomiest().values().stream()
            .map(
                row ->
                    row.largest().orElse(0L)
                        + " "
                        + row.resource()
                        + (row.largest().equals(row.free())
                            ? ""
                            : ", sharing cards with other pods")
                        + " (on "
                        + row.node().name()
                        + ")")
            .toList();
    if (largest.isEmpty()) {
      return table.isComplete()
          ? "No device is free on a node that is schedulable."
          : "What is free is not known.";
    }
    return "The largest request that fits now: " + String.join(", ", largest) + ".";
  }

  private static Tree data(DeviceTable.Row row) {
    return Tree.mapping()
        .with("node", row.node().name())
        .with("resource", row.resource())
        .with("model", row.model())
        .with("driver", Driver.of(row.node()).version())
        .with("runtime", row.node().runtimeVersion())
        .with("sharing", row.sharing())
        .with("capacity", Tree.of(row.capacity()))
        .with("allocatable", Tree.of(row.allocatable()))
        .with("held", count(row.held()))
        .with("free", count(row.free()))
        .with("schedulable", Tree.of(row.schedulable()))
        .with("remarks", Tree.texts(row.remarks()))
        .with(
            "holders",
            row.holders()
                .map(
                    holders ->
                        Tree.list(
                            holders,
                            holder ->
                                Tree.mapping()
                                    .with("pod", holder.pod().toString())
                                    .with("owner", holder.owner().toString())
                                    .with("count", Tree.of(holder.amount().whole()))
                                    .with("terminating", Tree.of(holder.terminating()))))
                .orElse(Tree.none()));
  }

  private static Tree count(Optional<Long> known) {
    return known.map(Tree::of).orElse(Tree.none());
  }
}
