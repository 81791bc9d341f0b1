package dev.gpumedic.view.screen.widget;

import java.util.List;
import java.util.function.Predicate;

/** The words after "/", which narrow a list or search a text. */
final class Filter {
  private final TextField field = new TextField();
  private boolean typing;

  String words() {
    return field.text();
  }

  Predicate<String> matcher() {
    return Line.search(words()).asPredicate();
  }

  boolean type(String key) {
    if (!typing) {
      return false;
    }
    if (key.equals("esc")) {
      field.clear();
    }
    typing = !key.equals("esc") && !key.equals("enter");
    return !typing || field.edit(key);
  }

  List<KeyBinding> bindings(String hint, String description) {
    if (typing) {
      return List.of(
          KeyBinding.of("enter", "keep", "Keep the " + hint, () -> type("enter")),
          KeyBinding.of("esc", "clear", "Clear the " + hint, () -> type("esc")));
    }
    KeyBinding start =
        KeyBinding.of(
            "/",
            hint,
            description,
            () -> {
              field.clear();
              typing = true;
            });
    return words().isEmpty()
        ? List.of(start)
        : List.of(start, KeyBinding.of("esc", "clear", "Clear the " + hint, field::clear));
  }

  boolean isTyping() {
    return typing;
  }

  /** What follows a pane's title. */
  Line label() {
    Line slash = Line.of("  /", Tone.ACCENT);
    return typing
        ? slash.add(field.withCursor())
        : words().isEmpty() ? Line.EMPTY : slash.add(words(), Tone.STRONG);
  }
}
