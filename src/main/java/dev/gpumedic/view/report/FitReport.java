package dev.gpumedic.view.report;

import dev.gpumedic.diagnosis.Unchecked;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ResourceNames;
import dev.gpumedic.facts.queue.QueueVerdict;
import dev.gpumedic.facts.scheduling.FitResult;
import dev.gpumedic.facts.scheduling.NodeFit;
import dev.gpumedic.facts.scheduling.UnblockingEdit;
import dev.gpumedic.facts.workload.PlannedWorkload;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Quantity;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.view.text.AnsiStyle;
import dev.gpumedic.view.text.ReportLayout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What {@code gpumedic fit} prints. */
public final class FitReport {
  private static final int REASONS_SHOWN = 8;

  private FitReport() {}

  public static Tree data(
      List<FitResult> forecasts, Map<Ref, QueueVerdict> queues, List<Unchecked> unchecked) {
    return Tree.mapping()
        .with("schemaVersion", Tree.of(1))
        .with(
            "workloads",
            Tree.list(forecasts, each -> withQueue(data(each), queues.get(each.workload().ref()))))
        .with("unchecked", JsonReport.unchecked(unchecked));
  }

  public static String text(
      List<FitResult> forecasts,
      Map<Ref, QueueVerdict> queues,
      List<Unchecked> unchecked,
      ReportLayout sheet) {
    if (forecasts.isEmpty()) {
      sheet.paragraph(0, "Whether it fits is not known.");
    }
    for (FitResult forecast : forecasts) {
      write(forecast, sheet);
      Optional.ofNullable(queues.get(forecast.workload().ref())).ifPresent(it -> write(it, sheet));
    }
    return DevicesReport.withUnchecked(sheet, unchecked).toString();
  }

  private static void write(QueueVerdict queue, ReportLayout sheet) {
    String answer =
        queue.never()
            ? "It would never run"
            : queue.outcome() == QueueVerdict.Outcome.ADMISSIBLE
                ? "It would be admitted"
                : "It would wait";
    boolean isOfQueue = queue.outcome() == QueueVerdict.Outcome.INACTIVE;
    sheet.row("Queue", answer + (isOfQueue ? " in " + queue.queue() : "") + ": " + queue.reason());
    sheet.rows(
        "Seen", queue.evidence().stream().map(each -> each.source() + ": " + each.text()).toList());
    queue.edit().ifPresent(edit -> sheet.row("Change", edit.title()));
  }

  private static Tree withQueue(Tree forecast, @Nullable QueueVerdict queue) {
    return queue == null
        ? forecast
        : forecast.with(
            "queue",
            Tree.mapping()
                .with("verdict", Words.of(queue.outcome()))
                .with("reason", queue.reason())
                .with("change", queue.edit().map(QueueVerdict.Edit::title).orElse("")));
  }

  private static void write(FitResult forecast, ReportLayout sheet) {
    PlannedWorkload workload = forecast.workload();
    AnsiStyle paint = sheet.paint();
    boolean placed =
        forecast.fitting() >= forecast.wanted()
            && forecast.outcome() != FitResult.Outcome.DOES_NOT_FIT;
    sheet
        .blank()
        .hanging(
            "",
            2,
            workload.ref()
                + (workload.part().isEmpty() ? "" : " (" + workload.part() + ")")
                + ": "
                + verdict(forecast),
            forecast.outcome() == FitResult.Outcome.FITS
                ? paint::green
                : forecast.outcome() == FitResult.Outcome.UNDECIDED ? paint::yellow : paint::red);
    if (!forecast.requests().isEmpty()) {
      sheet.row(
          "Each pod",
          forecast.requests().entrySet().stream()
              .map(
                  entry ->
                      ResourceNames.amount(entry.getKey(), entry.getValue()) + " " + entry.getKey())
              .collect(Collectors.joining(", ")));
    }
    sheet.rows("Refused", forecast.refusals());
    if (!forecast.room().isEmpty()) {
      sheet.row(
          "Room",
          Words.list(
              forecast.room().entrySet().stream()
                  .map(entry -> entry.getValue() + " on " + entry.getKey())
                  .toList()));
    }
    if (!placed) {
      sheet.rows("Blocked", reasons(forecast.blocked()));
    }
    if (!forecast.unmodelled().isEmpty() && !forecast.room().isEmpty()) {
      sheet.row("Unknown", "This does not account for " + Words.list(forecast.unmodelled()));
    }
    forecast
        .wayIn()
        .filter(way -> !way.title().isEmpty())
        .ifPresent(
            way ->
                sheet.row(
                    "Change", way.title() + ", for " + way.node().name() + ". " + way.remaining()));
  }

  private static String verdict(FitResult forecast) {
    String share = forecast.fitting() + " of " + Words.count(forecast.wanted(), "pod");
    return switch (forecast.outcome()) {
      case FITS -> forecast.wanted() == 0 ? "creates no pods" : "fits (" + share + ")";
      case UNDECIDED -> "has room (" + share + "), but may still not fit";
      case PARTLY -> "fits in part (" + share + ")";
      case DOES_NOT_FIT -> "does not fit (" + share + ")";
      case REFUSED -> "would be rejected";
    };
  }

  /** Nodes with the same reasons share a line. */
  private static List<String> reasons(List<NodeFit> blocked) {
    Map<String, List<String>> nodes =
        blocked.stream()
            .collect(
                Collectors.groupingBy(
                    NodeFit::summary,
                    LinkedHashMap::new,
                    Collectors.mapping(fit -> fit.node().name(), Collectors.toList())));
    List<String> lines =
        new ArrayList<>(
            nodes.entrySet().stream()
                .limit(REASONS_SHOWN)
                .map(entry -> Words.list(entry.getValue()) + ": " + entry.getKey())
                .toList());
    long more = nodes.values().stream().skip(REASONS_SHOWN).mapToLong(List::size).sum();
    if (more > 0) {
      lines.add("and " + Words.count(more, "more node") + "; -o json lists them all");
    }
    return lines;
  }

  private static Tree data(FitResult forecast) {
    Tree requests = Tree.mapping();
    for (Map.Entry<String, Quantity> request : forecast.requests().entrySet()) {
      requests = requests.with(request.getKey(), request.getValue().toString());
    }
    return Tree.mapping()
        .with("workload", forecast.workload().ref().toString())
        .with("part", forecast.workload().part())
        .with("outcome", Words.of(forecast.outcome()))
        .with("wanted", Tree.of(forecast.wanted()))
        .with("fitting", Tree.of(forecast.fitting()))
        .with("requests", requests)
        .with(
            "room",
            Tree.list(
                forecast.room().entrySet(),
                entry ->
                    Tree.mapping()
                        .with("node", entry.getKey())
                        .with("pods", Tree.of(entry.getValue()))))
        .with(
            "blocked",
            Tree.list(
                forecast.blocked(),
                fit ->
                    Tree.mapping()
                        .with("node", fit.node().name())
                        .with("reasons", Tree.texts(fit.reasons()))))
        .with("refusals", Tree.texts(forecast.refusals()))
        .with("unmodelled", Tree.texts(forecast.unmodelled()))
        .with("change", forecast.wayIn().map(UnblockingEdit::title).orElse(""));
  }
}
