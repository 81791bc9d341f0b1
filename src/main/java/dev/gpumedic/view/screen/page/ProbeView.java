package dev.gpumedic.view.screen.page;

import dev.gpumedic.assistant.AccessMode;
import dev.gpumedic.assistant.ProbePlan;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.support.Words;
import dev.gpumedic.view.screen.widget.KeyBinding;
import dev.gpumedic.view.screen.widget.Line;
import dev.gpumedic.view.screen.widget.PaneLayout;
import dev.gpumedic.view.screen.widget.PromptView;
import dev.gpumedic.view.screen.widget.Symbols;
import dev.gpumedic.view.screen.widget.Tone;
import java.util.List;

/** Shows the diagnostic pod before it runs. */
final class ProbeView extends PromptView {
  private final ScreenContext screen;
  private final ProbePlan plan;

  ProbeView(ScreenContext screen, ProbePlan plan) {
    this.screen = screen;
    this.plan = plan;
  }

  @Override
  public String title() {
    return "Probe";
  }

  @Override
  public List<Line> body(int width) {
    PaneLayout layout =
        new PaneLayout(width)
            .text(
                "The pod is root on the node. It only reads, and is deleted afterwards.",
                Tone.WARN);
    layout.field("Also runs", String.join("\n", plan.commands())).gap();
    Symbols.yaml(plan.manifest()).forEach(layout::add);
    return layout.lines();
  }

  @Override
  public List<Line> prompt(int width) {
    String question =
        screen.assistant().mode() == AccessMode.RECORDING
            ? "Play back the recorded probe of " + Words.list(plan.nodes()) + "?"
            : "Run this pod on "
                + Words.list(plan.nodes())
                + ", in context "
                + screen.situation().context()
                + "?";
    return new PaneLayout(width)
        .add(Line.of(question + "  ", Tone.STRONG).add(Symbols.key("enter", "runs it.")))
        .lines();
  }

  @Override
  public List<KeyBinding> answers() {
    return List.of(
        KeyBinding.of("enter", "run", "Run the pod", this::run).asDangerous(),
        new RowActions(screen).copy("the pod's manifest", plan::manifest));
  }

  private void run() {
    screen.back();
    screen.probe(
        plan,
        missed ->
            screen.tell(
                missed.isEmpty() ? Verdict.PASSED : Verdict.FAILED,
                missed.isEmpty()
                    ? "Looked at " + Words.list(plan.nodes()) + "."
                    : "Could not look at " + Words.list(missed)));
  }
}
