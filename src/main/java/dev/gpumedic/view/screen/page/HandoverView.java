package dev.gpumedic.view.screen.page;

import dev.gpumedic.view.screen.widget.KeyBinding;
import dev.gpumedic.view.screen.widget.Line;
import dev.gpumedic.view.screen.widget.PaneLayout;
import dev.gpumedic.view.screen.widget.PromptView;
import dev.gpumedic.view.screen.widget.Symbols;
import dev.gpumedic.view.screen.widget.Tone;
import java.util.List;

/** Says what will take the terminal over, first: a stray key must not start a privileged pod. */
final class HandoverView extends PromptView {
  private final ScreenContext screen;
  private final String title;
  private final String warning;
  private final String question;
  private final ScreenContext.Handover handover;

  private HandoverView(
      ScreenContext screen,
      String title,
      String warning,
      String question,
      ScreenContext.Handover handover) {
    this.screen = screen;
    this.title = title;
    this.warning = warning;
    this.question = question;
    this.handover = handover;
  }

  static HandoverView shell(ScreenContext screen, String node) {
    return new HandoverView(
        screen,
        "Shell",
        "The shell is root on the node, and can change anything there.",
        "Open a shell on " + node,
        new ScreenContext.Handover(
            "Starting a root shell on " + node + ". \"exit\" returns to gpumedic.",
            () -> screen.assistant().shell(node),
            false));
  }

  static HandoverView onboarding(ScreenContext screen, String node) {
    return new HandoverView(
        screen,
        "Onboard",
        "Onboarding reads the node as root, and asks before it mends anything.",
        "Onboard " + node,
        new ScreenContext.Handover(
            "Onboarding " + node + ".", () -> screen.assistant().onboard(node), true));
  }

  @Override
  public String title() {
    return title;
  }

  @Override
  public List<Line> body(int width) {
    return new PaneLayout(width)
        .text(warning, Tone.WARN)
        .gap()
        .text(
            "It uses a privileged pod, which is deleted afterwards. The screen comes back when it ends.",
            Tone.PLAIN)
        .lines();
  }

  @Override
  public List<Line> prompt(int width) {
    return new PaneLayout(width)
        .add(
            Line.of(question + ", in context " + screen.situation().context() + "?  ", Tone.STRONG)
                .add(Symbols.key("enter", "starts it.")))
        .lines();
  }

  @Override
  public List<KeyBinding> answers() {
    return List.of(
        KeyBinding.of(
                "enter",
                "start",
                "Hand the terminal over",
                () -> {
                  screen.back();
                  screen.handOver(handover);
                })
            .asDangerous());
  }
}
