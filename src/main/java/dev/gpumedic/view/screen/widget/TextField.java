package dev.gpumedic.view.screen.widget;

/** A line that the user types. */
public final class TextField {
  private String text = "";

  public String text() {
    return text;
  }

  public void clear() {
    text = "";
  }

  /** Whether the key was one that edits. */
  public boolean edit(String key) {
    switch (key) {
      case "backspace", "ctrl-h" -> text = text.substring(0, Math.max(0, text.length() - 1));
      case "ctrl-u", "ctrl-w" -> clear();
      case "space" -> text += " ";
      default -> {
        if (key.length() != 1 || "↑↓←→".contains(key)) {
          return false;
        }
        text += key;
      }
    }
    return true;
  }

  public Line withCursor() {
    return Line.of(text, Tone.STRONG).add(" ", Tone.SELECTED);
  }
}
