package dev.gpumedic.view.screen.tab;

import dev.gpumedic.assistant.Dashboard;
import dev.gpumedic.assistant.NodeReason;
import dev.gpumedic.assistant.UnwellPod;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.support.Words;
import dev.gpumedic.view.screen.page.ScreenContext;
import dev.gpumedic.view.screen.widget.Frame;
import dev.gpumedic.view.screen.widget.KeyBinding;
import dev.gpumedic.view.screen.widget.LatestAnswer;
import dev.gpumedic.view.screen.widget.Line;
import dev.gpumedic.view.screen.widget.PaneLayout;
import dev.gpumedic.view.screen.widget.Symbols;
import dev.gpumedic.view.screen.widget.Tone;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The pods that wait or fail: every node's reasons for one that waits, the evidence for another.
 */
public final class PodsView extends DashboardList<UnwellPod> {
  private Optional<Ref> asked = Optional.empty();
  private @Nullable LatestAnswer<List<NodeReason>> reasons;

  public PodsView(ScreenContext screen) {
    super(screen, Dashboard::pods);
  }

  @Override
  public String title() {
    return "Problem pods";
  }

  @Override
  public Line count() {
    return rows().isEmpty() ? Line.EMPTY : Line.of(" (" + rows().size() + ")", Tone.WARN);
  }

  @Override
  public Object key(UnwellPod row) {
    return row.ref();
  }

  @Override
  public List<String> headings(int width) {
    return List.of("POD", "STATUS", width < Frame.WIDE ? "" : "AGE", "WHY");
  }

  @Override
  public int stretching(int width) {
    return 3;
  }

  @Override
  public int listRoom(int height) {
    return height / 3;
  }

  @Override
  public List<Line> cells(UnwellPod row, int width) {
    return List.of(
        Line.of(row.ref().namespace() + "/", Tone.FAINT).add(row.ref().name()).cut(width * 3 / 8),
        Line.of(row.status()).cut(width / 4),
        width < Frame.WIDE ? Line.EMPTY : Line.of(Words.age(row.age()), Tone.FAINT),
        row.findings().stream()
            .findFirst()
            .map(finding -> Line.of(why(row, finding, width), Tone.of(finding.severity())))
            .orElse(Line.of("no finding", Tone.FAINT)));
  }

  /** Half a title says nothing, so a narrow list has the cause's id. */
  private static String why(UnwellPod row, Finding finding, int width) {
    if (width < Frame.WIDE) {
      return finding.id();
    }
    boolean elsewhere = finding.subjects().size() == 1 && !finding.subjects().contains(row.ref());
    return (elsewhere ? finding.subjects().get(0).name() + ": " : "") + finding.cause().title();
  }

  @Override
  String none(boolean incomplete) {
    return incomplete
        ? "No accelerator pod waits or fails, in what could be read."
        : "No accelerator pod waits or fails.";
  }

  @Override
  public String words(UnwellPod row) {
    return row.ref()
        + " "
        + String.join(" ", row.status(), row.node(), row.wants())
        + " "
        + row.findings().stream()
            .map(finding -> finding.id() + " " + finding.cause().title())
            .toList();
  }

  @Override
  public Optional<Line> detailTitle(UnwellPod row) {
    return Optional.of(Line.of(row.ref().namespace() + "/" + row.ref().name(), Tone.STRONG));
  }

  @Override
  public List<Line> details(UnwellPod row, int width, int height) {
    PaneLayout layout =
        new PaneLayout(width)
            .field("Finding", row.findings().stream().map(Symbols::finding).toList())
            .field("Wants", row.wants())
            .field(
                "Queue",
                row.findings().stream().anyMatch(each -> each.summary().contains(row.queue()))
                    ? ""
                    : row.queue());
    if (row.isQueued()) {
      return seen(row, layout).trimmed();
    }
    return (row.waits() ? refusals(row, layout.gap(), width) : failure(row, layout)).trimmed();
  }

  private static PaneLayout failure(UnwellPod row, PaneLayout layout) {
    return seen(
        row,
        layout
            .field("Node", row.node())
            .field(
                "Status",
                row.status()
                    + ", "
                    + Words.age(row.age())
                    + " old"
                    + (row.restarts() == 0 ? "" : ", " + Words.count(row.restarts(), "restart"))));
  }

  private static PaneLayout seen(UnwellPod row, PaneLayout layout) {
    return layout.field(
        "Seen", evidence(row).stream().flatMap(quote -> Symbols.quote(quote).stream()).toList());
  }

  private static List<Quote> evidence(UnwellPod row) {
    return row.findings().stream().flatMap(finding -> finding.evidence().stream()).toList();
  }

  private PaneLayout refusals(UnwellPod row, PaneLayout layout, int width) {
    if (reasons == null || !asked.equals(Optional.of(row.ref()))) {
      asked = Optional.of(row.ref());
      reasons = new LatestAnswer<>(() -> screen.assistant().reasons(row.ref()));
    }
    Optional<List<NodeReason>> known = reasons.value(screen.board().orElseThrow());
    if (known.isEmpty()) {
      screen.waiting(reasons.failure(), "Asking each node", width).forEach(layout::add);
    }
    for (NodeReason group : known.orElse(List.of())) {
      layout.hanging(
          Symbols.of(group.reasons().isEmpty() ? Verdict.PASSED : Verdict.FAILED).add(" "),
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
  public List<KeyBinding> actions(UnwellPod row) {
    List<KeyBinding> bindings =
        new ArrayList<>(
            Stream.concat(
                    row.traces().stream(),
                    row.findings().stream().map(finding -> finding.traces().get(0)))
                .sorted(Comparator.comparing(trace -> trace.leads().isEmpty()))
                .limit(1)
                .map(trace -> actions.steps(trace.playbook(), trace.subject()))
                .toList());
    if (!row.isQueued()) {
      bindings.add(
          actions.probe(row.traces(), row.waits() ? List.of() : List.of(Ref.node(row.node()))));
    }
    row.findings().stream().findFirst().flatMap(actions::ranks).ifPresent(bindings::add);
    bindings.addAll(actions.fix(screen.board().orElseThrow().diagnosis(), row.findings()));
    if (!row.waits()) {
      bindings.add(actions.logs(List.of(row.ref()), evidence(row)));
    }
    row.findings().stream()
        .filter(finding -> finding.clues().teach().isPresent())
        .limit(1)
        .forEach(finding -> bindings.add(actions.teach(finding)));
    bindings.addAll(
        List.of(actions.yaml(List.of(row.ref())), actions.copy("its name", row.ref()::name)));
    return bindings;
  }
}
