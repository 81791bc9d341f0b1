package dev.gpumedic.view.screen;

import dev.gpumedic.assistant.Board;
import dev.gpumedic.assistant.NodeReason;
import dev.gpumedic.assistant.UnwellPod;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Ref;
import dev.gpumedic.evidence.Words;
import dev.gpumedic.playbook.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The pods that wait or fail: every node's reasons for one that waits, the evidence for another.
 */
final class PodsView extends ListView<UnwellPod> {
  private final Desk desk;
  private final Actions actions;
  private Optional<Ref> asked = Optional.empty();
  private @Nullable Fresh<List<NodeReason>> reasons;

  PodsView(Desk desk) {
    this.desk = desk;
    this.actions = new Actions(desk);
  }

  @Override
  public String title() {
    return "Unwell pods";
  }

  @Override
  public Line count() {
    return rows().isEmpty() ? Line.EMPTY : Line.of(" (" + rows().size() + ")", Tone.WARN);
  }

  @Override
  List<UnwellPod> rows() {
    return desk.board().map(Board::pods).orElse(List.of());
  }

  @Override
  Object key(UnwellPod row) {
    return row.ref();
  }

  @Override
  List<String> headings(int width) {
    return List.of("POD", "STATUS", "AGE", "WHY");
  }

  @Override
  int stretching(int width) {
    return 3;
  }

  @Override
  int listRoom(int height) {
    return height / 3;
  }

  @Override
  List<Line> cells(UnwellPod row, int width) {
    return List.of(
        Line.of(row.ref().namespace() + "/", Tone.FAINT).add(row.ref().name()).cut(width * 2 / 5),
        Line.of(row.status()).cut(width / 4),
        Line.of(Words.age(row.age()), Tone.FAINT),
        row.findings().stream()
            .findFirst()
            .map(finding -> Line.of(finding.cause().title(), Tone.of(finding.severity())))
            .orElse(Line.of("no finding", Tone.FAINT)));
  }

  @Override
  List<Line> nothing(int width) {
    if (desk.board().isEmpty()) {
      return desk.unread(width);
    }
    return List.of(
        Line.of(
            desk.board().get().diagnosis().isIncomplete()
                ? "No accelerator pod waits or fails, in what could be read."
                : "No accelerator pod waits or fails."));
  }

  @Override
  String words(UnwellPod row) {
    return row.ref()
        + " "
        + String.join(" ", row.status(), row.node(), row.wants())
        + " "
        + row.findings().stream().map(finding -> finding.cause().title()).toList();
  }

  @Override
  Optional<Line> detailTitle(UnwellPod row) {
    return Optional.of(Line.of(row.ref().namespace() + "/" + row.ref().name(), Tone.STRONG));
  }

  @Override
  List<Line> details(UnwellPod row, int width, int height) {
    Layout layout =
        new Layout(width)
            .field("Finding", row.findings().stream().map(Marks::finding).toList())
            .field("Wants", row.wants());
    return (row.waits() ? refusals(row, layout.gap(), width) : failure(row, layout)).trimmed();
  }

  private static Layout failure(UnwellPod row, Layout layout) {
    return layout
        .field("Node", row.node())
        .field(
            "Status",
            row.status()
                + (row.restarts() == 0 ? "" : ", " + Words.count(row.restarts(), "restart")))
        .field(
            "Seen", evidence(row).stream().flatMap(quote -> Marks.quote(quote).stream()).toList());
  }

  private static List<Quote> evidence(UnwellPod row) {
    return row.findings().stream().flatMap(finding -> finding.evidence().stream()).toList();
  }

  private Layout refusals(UnwellPod row, Layout layout, int width) {
    if (reasons == null || !asked.equals(Optional.of(row.ref()))) {
      asked = Optional.of(row.ref());
      reasons = new Fresh<>(() -> desk.assistant().reasons(row.ref()));
    }
    Optional<List<NodeReason>> known = reasons.value(desk.board().orElseThrow());
    if (known.isEmpty()) {
      desk.waiting(reasons.failure(), "Asking each node", width).forEach(layout::add);
    }
    for (NodeReason group : known.orElse(List.of())) {
      layout.hanging(
          Marks.of(group.reasons().isEmpty() ? Verdict.PASSED : Verdict.FAILED).add(" "),
          List.of(
              Line.of(
                      group.nodes().size() > 1
                          ? Words.count(group.nodes().size(), "node") + ": "
                          : "",
                      Tone.FAINT)
                  .add(Words.list(group.nodes()), Tone.STRONG)));
      layout.hanging(
          Line.blank(4),
          group.reasons().isEmpty()
              ? List.of(Line.of("has room"))
              : group.reasons().stream().map(Line::of).toList());
    }
    return layout;
  }

  @Override
  List<Binding> actions(UnwellPod row) {
    List<Binding> bindings =
        new ArrayList<>(
            row.traces().stream()
                .sorted(Comparator.comparing(trace -> trace.leads().isEmpty()))
                .limit(1)
                .map(trace -> actions.steps(trace.playbook(), row.ref()))
                .toList());
    bindings.add(actions.probe(row.traces(), List.of()));
    bindings.addAll(actions.fix(desk.board().orElseThrow().diagnosis(), row.findings()));
    if (!row.waits()) {
      bindings.add(actions.logs(List.of(row.ref()), evidence(row)));
    }
    row.findings().stream()
        .filter(finding -> finding.clues().teach().isPresent())
        .limit(1)
        .forEach(finding -> bindings.add(actions.teach(finding)));
    bindings.addAll(
        List.of(actions.yaml(List.of(row.ref())), actions.copy("the pod's name", row.ref()::name)));
    return bindings;
  }
}
