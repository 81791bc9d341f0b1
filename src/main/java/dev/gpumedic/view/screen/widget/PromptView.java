package dev.gpumedic.view.screen.widget;

import java.util.List;
import java.util.stream.Stream;

/** Something to read, with a question that stays in view under it. */
public abstract class PromptView implements View {
  private final Scroller scroller = new Scroller();

  public abstract List<Line> body(int width);

  public abstract List<Line> prompt(int width);

  public abstract List<KeyBinding> answers();

  @Override
  public final List<Pane> draw(int width, int height) {
    List<Line> all = prompt(width);
    List<Line> prompt = all.subList(Math.max(0, all.size() - height * 2 / 3), all.size());
    int room = prompt.isEmpty() ? height : height - prompt.size() - 1;
    List<Line> lines = scroller.window(body(width), room);
    Pane body = new Pane(Line.EMPTY, scroller.position(), lines, room);
    return prompt.isEmpty() ? List.of(body) : List.of(body, Pane.of(prompt, prompt.size()));
  }

  @Override
  public final List<KeyBinding> bindings() {
    return Stream.concat(answers().stream(), scroller.bindings().stream()).toList();
  }

  @Override
  public final void scroll(int row, int distance) {
    scroller.by(distance);
  }
}
