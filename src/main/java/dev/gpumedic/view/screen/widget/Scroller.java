package dev.gpumedic.view.screen.widget;

import java.util.List;

/** Which part of something long is in view. */
final class Scroller {
  private int top;
  private int height = 1;
  private int total;

  int top() {
    return top;
  }

  int height() {
    return height;
  }

  void by(int distance) {
    top = Math.max(0, top + distance);
  }

  void to(int row) {
    top = Math.max(0, row);
  }

  boolean isAtEnd() {
    return top + height >= total;
  }

  <T> List<T> window(List<T> all, int rows) {
    height = rows;
    total = all.size();
    top = Math.max(0, Math.min(top, total - height));
    return all.subList(top, Math.min(total, top + height));
  }

  /** The window that holds this row, moved as little as can be. */
  <T> List<T> window(List<T> all, int rows, int holding) {
    to(Math.min(holding, Math.max(top, holding - rows + 1)));
    return window(all, rows);
  }

  /** Empty when all is in view. */
  Line position() {
    return total <= height
        ? Line.EMPTY
        : Line.of((top + 1) + "-" + Math.min(total, top + height) + " of " + total, Tone.FAINT);
  }

  List<KeyBinding> bindings() {
    return List.of(
        KeyBinding.quiet("↓ j", "Down, up", () -> by(1)),
        KeyBinding.quiet("↑ k", "Down, up", () -> by(-1)),
        KeyBinding.quiet("pgdn space", "A page down, up", () -> by(height - 1)),
        KeyBinding.quiet("pgup b", "A page down, up", () -> by(1 - height)),
        KeyBinding.quiet("g home", "To the top, the end", () -> to(0)),
        KeyBinding.quiet("G end", "To the top, the end", () -> to(total)));
  }
}
