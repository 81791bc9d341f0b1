package dev.gpumedic.view.screen.terminal;

import com.googlecode.lanterna.input.KeyStroke;
import com.googlecode.lanterna.input.KeyType;
import java.util.List;
import java.util.stream.Collectors;

/** Names key strokes as bindings and the help spell them. */
public final class Keys {
  private Keys() {}

  /** Esc and a key that follows it quickly arrive as one stroke with Alt. */
  public static List<String> names(KeyStroke stroke) {
    if (!stroke.isAltDown() || stroke.getKeyType() != KeyType.Character) {
      return List.of(name(stroke));
    }
    return List.of(
        "esc", stroke.isCtrlDown() && stroke.getCharacter() == '[' ? "esc" : name(stroke));
  }

  static String text(List<Character> sequence) {
    return sequence.stream().map(String::valueOf).collect(Collectors.joining());
  }

  private static String name(KeyStroke stroke) {
    return switch (stroke.getKeyType()) {
      case Character -> character(stroke);
      case Enter -> "enter";
      case Escape -> "esc";
      case Backspace -> "backspace";
      case Tab -> "tab";
      case ReverseTab -> "shift-tab";
      case ArrowUp -> "↑";
      case ArrowDown -> "↓";
      case ArrowLeft -> "←";
      case ArrowRight -> "→";
      case PageUp -> "pgup";
      case PageDown -> "pgdn";
      case Home -> "home";
      case End -> "end";
      case EOF -> "ctrl-c";
      default -> "";
    };
  }

  private static String character(KeyStroke stroke) {
    char character = stroke.getCharacter();
    if (stroke.isCtrlDown() && (character == 'f' || character == 'b')) {
      return character == 'f' ? "pgdn" : "pgup";
    }
    return stroke.isCtrlDown()
        ? "ctrl-" + character
        : character == ' ' ? "space" : String.valueOf(character);
  }
}
