package dev.gpumedic.view.screen.tab;

import dev.gpumedic.assistant.Dashboard;
import dev.gpumedic.assistant.NodeRow;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.scheduling.DeviceTable;
import dev.gpumedic.facts.scheduling.NodeUsage;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.spec.Layer;
import dev.gpumedic.playbook.spec.Playbook;
import dev.gpumedic.playbook.spec.Severity;
import dev.gpumedic.support.Words;
import dev.gpumedic.view.report.Phrases;
import dev.gpumedic.view.screen.page.ScreenContext;
import dev.gpumedic.view.screen.widget.Frame;
import dev.gpumedic.view.screen.widget.KeyBinding;
import dev.gpumedic.view.screen.widget.Line;
import dev.gpumedic.view.screen.widget.PaneLayout;
import dev.gpumedic.view.screen.widget.Symbols;
import dev.gpumedic.view.screen.widget.Tone;
import dev.gpumedic.view.text.DeviceBar;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One row for each accelerator node: its chain, how full it is, and who holds it. */
public final class NodesView extends DashboardList<NodeRow> {
  private static final List<Layer> LAYERS =
      List.copyOf(EnumSet.range(Layer.HARDWARE, Layer.KUBELET));
  private static final String LAYER_HEADINGS = "HW DR TK RT PL KB";
  private static final String LAYER_LEGEND =
      "HW hardware, DR driver, TK toolkit, RT runtime, PL plugin, KB kubelet";
  private static final int HOLDERS_LISTED = 8;
  private static final int ROOMY = 14;

  public NodesView(ScreenContext screen) {
    super(screen, Dashboard::nodes);
  }

  @Override
  public String title() {
    return "Nodes";
  }

  @Override
  public Object key(NodeRow row) {
    return row.node().name();
  }

  @Override
  public List<String> headings(int width) {
    boolean allUsual =
        screen.board().stream()
            .flatMap(board -> board.nodes().stream())
            .allMatch(NodesView::isUsual);
    return List.of(
        "NODE",
        width < Frame.WIDE ? "" : "MODEL",
        width < Frame.WIDE ? "" : "DRIVER",
        width < Frame.WIDE ? "" : "RUNTIME",
        width < Frame.WIDE && allUsual ? "" : "STATE",
        LAYER_HEADINGS,
        "IN USE",
        "HELD BY");
  }

  @Override
  public int stretching(int width) {
    return 7;
  }

  @Override
  public int listRoom(int height) {
    return height * 3 / 5 - 1;
  }

  @Override
  public List<Line> cells(NodeRow row, int width) {
    Line chain =
        Line.join(
            LAYERS.stream()
                .map(layer -> Symbols.of(row.chain().getOrDefault(layer, Verdict.SKIPPED)))
                .toList(),
            Line.blank(2));
    Line holders =
        Line.of(
            row.holders().stream()
                .limit(HOLDERS_LISTED)
                .map(holder -> holder.pod().namespace() + "/" + holder.pod().name())
                .collect(Collectors.joining(", ")),
            Tone.FAINT);
    return List.of(
        Line.of(
            row.node().name(),
            row.findings().stream()
                .findFirst()
                .filter(finding -> finding.severity() != Severity.ADVICE)
                .map(finding -> Tone.of(finding.severity()))
                .orElse(Tone.PLAIN)),
        width < Frame.WIDE ? Line.EMPTY : Line.of(row.node().model(), Tone.FAINT),
        width < Frame.WIDE
            ? Line.EMPTY
            : Line.of(row.driverVersion().isEmpty() ? "?" : row.driverVersion(), Tone.FAINT),
        width < Frame.WIDE ? Line.EMPTY : Line.of(row.node().runtimeVersion(), Tone.FAINT),
        width < Frame.WIDE && isUsual(row) ? Line.EMPTY : state(row),
        chain,
        usage(row),
        holders);
  }

  @Override
  String none(boolean incomplete) {
    return incomplete
        ? "No accelerator node is in what could be read."
        : "No node has an accelerator.";
  }

  @Override
  public String words(NodeRow row) {
    return String.join(
        " ",
        row.node().name(),
        row.node().model(),
        row.driverVersion(),
        row.node().runtimeVersion(),
        state(row).text(),
        row.holders().stream().map(NodeUsage.Holder::pod).toList().toString());
  }

  @Override
  public Optional<Line> detailTitle(NodeRow row) {
    return Optional.of(Line.of(row.node().name(), Tone.STRONG));
  }

  @Override
  public List<Line> details(NodeRow row, int width, int height) {
    NodeFacts node = row.node();
    PaneLayout layout = new PaneLayout(width).add(Symbols.chain(row.chain(), List.of(), width));
    if (height > ROOMY) {
      layout.gap();
    }
    layout.field("Finding", row.findings().stream().map(Symbols::finding).toList());
    layout.field(
        "Devices",
        Line.of(row.advertised() + " of " + row.expected() + " advertised")
            .add(node.model().isEmpty() ? "" : ", " + node.model()));
    layout.field(
        "",
        row.devices().stream()
            .filter(each -> each.capacity() > 0)
            .flatMap(NodesView::supply)
            .toList());
    layout.field(
        "Held by",
        row.holders().stream()
            .map(
                holder ->
                    Line.of(holder.amount().whole() + "  ", Tone.STRONG)
                        .add(holder.pod().namespace() + "/" + holder.pod().name())
                        .add(holder.terminating() ? "  terminating" : "", Tone.WARN))
            .toList());
    layout.field(
        "Stack",
        row.stack().stream()
            .map(
                pod ->
                    Symbols.of(
                            pod.stalled()
                                ? Verdict.FAILED
                                : pod.ready() ? Verdict.PASSED : Verdict.SKIPPED)
                        .add(" " + Words.of(pod.role()) + "  ")
                        .add(pod.namespace() + "/" + pod.name(), Tone.FAINT))
            .toList());
    layout.field(
        "State",
        state(row)
            .add(
                ", joined "
                    + Words.age(node.age())
                    + " ago, host "
                    + (node.probed() ? "looked at" : "not looked at")));
    layout.field("Marked", row.quarantineMark().map(Quote::text).orElse(""));
    layout.field("Versions", Phrases.versions(node));
    layout.field(
        "System",
        Stream.of(node.osImage(), node.kernel())
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining(", ")));
    return layout
        .field("Taints", node.taints().stream().map(taint -> Line.of(taint.toString())).toList())
        .field("Columns", Line.of(LAYER_LEGEND, Tone.FAINT))
        .lines();
  }

  @Override
  public List<KeyBinding> actions(NodeRow row) {
    List<Ref> about = List.of(row.node().ref());
    Optional<Playbook> playbook =
        row.traces().stream()
            .filter(trace -> !trace.leads().isEmpty())
            .findFirst()
            .map(Trace::playbook)
            .or(
                () ->
                    screen.assistant().knowledge().flatMap(known -> known.playbook("node-health")));
    List<KeyBinding> bindings =
        new ArrayList<>(
            playbook.map(each -> actions.steps(each, row.node().ref())).stream().toList());
    bindings.add(actions.probe(List.of(), about));
    bindings.addAll(actions.fix(screen.board().orElseThrow().diagnosis(), row.findings()));
    bindings.addAll(
        List.of(
            actions.care(row.node().name(), row.isQuarantined()),
            actions.logs(about, List.of()),
            actions.shell(about),
            actions.onboard(row.node().name()),
            actions.yaml(about),
            actions.copy("the node's name", row.node()::name)));
    return bindings;
  }

  private static Stream<Line> supply(DeviceTable.Row row) {
    Line counts =
        Line.of(
                row.resource() + (row.sharing().isEmpty() ? "" : " (" + row.sharing() + ")") + ": ",
                Tone.FAINT)
            .add(
                row.free()
                    .map(free -> free + " of " + row.allocatable() + " free")
                    .orElse("its pods could not be read"))
            .add(
                row.largest()
                    .filter(largest -> largest > row.free().orElse(0L))
                    .map(largest -> ", and " + largest + " with room for another pod")
                    .orElse(""));
    return Stream.concat(
        Stream.of(counts), row.notes().stream().map(note -> Line.of(note, Tone.FAINT)));
  }

  private static boolean isUsual(NodeRow row) {
    return row.node().ready() && !row.node().cordoned() && !row.isQuarantined();
  }

  private static Line state(NodeRow row) {
    String kept = row.isQuarantined() ? "quarantined" : row.node().cordoned() ? "cordoned" : "";
    if (!row.node().ready()) {
      return Line.of("NotReady", Tone.BAD).add(kept.isEmpty() ? "" : ", " + kept, Tone.WARN);
    }
    return kept.isEmpty() ? Line.of("Ready") : Line.of(kept, Tone.WARN);
  }

  /** Held, free and missing devices, each with its own sign. */
  private static Line usage(NodeRow row) {
    DeviceBar bar = DeviceBar.of(row.used().orElse(0L), row.advertised(), row.expected());
    return Line.of("■".repeat(bar.held()), Tone.ACCENT)
        .add((row.used().isPresent() ? "□" : "?").repeat(bar.free()), Tone.FAINT)
        .add("✗".repeat(bar.missing()), Tone.BAD)
        .add(
            row.advertised() == 0 && row.expected() > 0
                ? " " + row.expected() + " missing"
                : " " + row.used().map(String::valueOf).orElse("?") + "/" + row.advertised());
  }
}
