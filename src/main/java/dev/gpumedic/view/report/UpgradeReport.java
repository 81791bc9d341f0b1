package dev.gpumedic.view.report;

import dev.gpumedic.diagnosis.Unchecked;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.fleet.upgrade.Concern;
import dev.gpumedic.fleet.upgrade.Part;
import dev.gpumedic.fleet.upgrade.UpgradeCheck;
import dev.gpumedic.fleet.upgrade.Version;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.view.text.ReportLayout;
import java.util.List;
import java.util.Map;

/** What {@code gpumedic upgrade-check} prints. */
public final class UpgradeReport {
  private UpgradeReport() {}

  public static Tree data(UpgradeCheck.Result result, List<Unchecked> unchecked) {
    Tree targets = Tree.mapping();
    for (Map.Entry<Part, Version> target : result.targets().entrySet()) {
      targets = targets.with(Words.of(target.getKey()), target.getValue().text());
    }
    return Tree.mapping()
        .with("schemaVersion", Tree.of(1))
        .with("targets", targets)
        .with("verdict", result.worst().map(Words::of).orElse("clear"))
        .with("nodes", Tree.of(result.nodes()))
        .with(
            "concerns",
            Tree.list(
                result.concerns(),
                concern ->
                    Tree.mapping()
                        .with("effect", Words.of(concern.effect()))
                        .with("summary", concern.text())
                        .with("subjects", Tree.texts(names(concern)))))
        .with("tables", Tree.texts(tables(result, "%s, %s")))
        .with("unchecked", JsonReport.unchecked(unchecked));
  }

  public static String text(
      UpgradeCheck.Result result, List<Unchecked> unchecked, ReportLayout sheet) {
    sheet.heading(verdict(result));
    for (Concern concern : result.concerns()) {
      sheet
          .blank()
          .row(label(concern.effect()), concern.text() + ".")
          .row("", String.join(", ", names(concern)), sheet.paint()::faint);
    }
    sheet
        .blank()
        .paragraph(
            0,
            "Checked "
                + Words.count(result.nodes(), "accelerator node")
                + (result.tables().isEmpty()
                    ? "."
                    : " against "
                        + Words.list(tables(result, "the %s compatibility table (dated %s)"))
                        + "."));
    return DevicesReport.withUnchecked(sheet, unchecked).toString();
  }

  private static List<String> tables(UpgradeCheck.Result result, String format) {
    return result.tables().entrySet().stream()
        .map(each -> format.formatted(each.getKey(), each.getValue()))
        .toList();
  }

  private static String verdict(UpgradeCheck.Result result) {
    if (result.nodes() == 0) {
      return "No accelerator node was found, so nothing was checked.";
    }
    String subject =
        result.targets().isEmpty()
            ? "What runs today"
            : "The upgrade to "
                + Words.list(
                    result.targets().entrySet().stream()
                        .map(each -> Words.of(each.getKey()) + " " + each.getValue())
                        .toList());
    return subject
        + result
            .worst()
            .map(
                worst ->
                    switch (worst) {
                      case BREAKS -> " does not work on some nodes.";
                      case UNSUPPORTED -> " is not supported.";
                      case BLOCKS -> " would be blocked by pods.";
                      case UNKNOWN -> " is not known to be safe.";
                      case WARNING -> " has no known conflict, but read the warnings.";
                      case EVICTS -> " has no known conflict, and evicts pods.";
                    })
            .orElse(" has no known conflict.");
  }

  private static String label(Concern.Effect effect) {
    return switch (effect) {
      case BREAKS -> "Breaks";
      case UNSUPPORTED -> "Conflict";
      case BLOCKS -> "Blocks";
      case UNKNOWN -> "Unknown";
      case WARNING -> "Warning";
      case EVICTS -> "Evicts";
    };
  }

  private static List<String> names(Concern concern) {
    return concern.subjects().stream().map(Ref::toString).toList();
  }
}
