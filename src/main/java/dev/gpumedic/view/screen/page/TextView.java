package dev.gpumedic.view.screen.page;

import dev.gpumedic.view.screen.widget.TextPane;
import dev.gpumedic.view.screen.widget.View;

/** A page of text that can be scrolled and searched. */
abstract class TextView implements View {
  final ScreenContext screen;
  TextPane pane = new TextPane();

  TextView(ScreenContext screen) {
    this.screen = screen;
  }

  @Override
  public final boolean type(String key) {
    return pane.type(key);
  }

  @Override
  public final boolean isTyping() {
    return pane.isTyping();
  }

  @Override
  public final void scroll(int row, int distance) {
    pane.scroll(distance);
  }
}
