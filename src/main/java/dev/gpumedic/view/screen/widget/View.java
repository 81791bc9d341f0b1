package dev.gpumedic.view.screen.widget;

import java.util.List;

/** One level of the navigation stack. It shows and asks; the assistant does the work. */
public interface View {
  /** Its word in the trail of titles. */
  String title();

  /** What follows its title on a tab, such as the number of findings. */
  default Line count() {
    return Line.EMPTY;
  }

  /** Takes in the answers that have come. Between two calls, what it shows holds still. */
  default void catchUp() {}

  /** Panes that fill the height, with one row of border between each two. */
  List<Pane> draw(int width, int height);

  List<KeyBinding> bindings();

  /** Gets each key before the bindings do, and says whether it was typed into a field. */
  default boolean type(String key) {
    return false;
  }

  /** Whether a field has the keys, so that only Enter, Esc and the arrows are bound. */
  default boolean isTyping() {
    return false;
  }

  /** {@code row} counts from the first row inside the frame. */
  void scroll(int row, int distance);

  default void click(int row) {}

  /** Whether work is under way that the user must not walk away from unawares. */
  default boolean holds() {
    return false;
  }
}
