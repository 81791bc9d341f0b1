package dev.gpumedic.view.screen.terminal;

import com.googlecode.lanterna.SGR;
import com.googlecode.lanterna.TextCharacter;
import com.googlecode.lanterna.TextColor;
import dev.gpumedic.view.screen.widget.Tone;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Turns tones into what this terminal can show. Text keeps the terminal's own colours, and the rest
 * are mid-tones that read on light and on dark.
 */
public final class Palette {
  /** How many colours there are. */
  public enum Depth {
    NONE,
    BASIC,
    INDEXED
  }

  private static final String DRAWN = "─│╭╮╰╯├┤┃✓✗·■□…›▸●↑↓←→◐◓◑◒";
  private static final String ASCII = "-|++++++#+x.#.~>>*^v<>|/-\\";

  private final Depth depth;
  private final boolean unicode;
  private final Map<Tone, Map<Character, TextCharacter>> cells = new EnumMap<>(Tone.class);

  public Palette(Depth depth, boolean unicode) {
    this.depth = depth;
    this.unicode = unicode;
  }

  public static Palette of(Map<String, String> environment, boolean colour) {
    String locale =
        Stream.of("LC_ALL", "LC_CTYPE", "LANG")
            .map(name -> environment.getOrDefault(name, ""))
            .filter(value -> !value.isEmpty())
            .findFirst()
            .orElse("C");
    boolean indexed =
        environment.getOrDefault("TERM", "").contains("256")
            || environment.containsKey("COLORTERM");
    return new Palette(
        !colour ? Depth.NONE : indexed ? Depth.INDEXED : Depth.BASIC,
        locale.matches("(?i).*utf-?8.*"));
  }

  public boolean isUnicode() {
    return unicode;
  }

  /** Lanterna checks each new cell with a break iterator, which is too slow for a whole frame. */
  public TextCharacter cell(char character, Tone tone) {
    return cells
        .computeIfAbsent(tone, unused -> new HashMap<>())
        .computeIfAbsent(
            character,
            unused ->
                TextCharacter.fromCharacter(
                    glyph(character), foreground(tone), background(tone), styles(tone))[0]);
  }

  private char glyph(char character) {
    if (unicode || character <= '~') {
      return character;
    }
    int index = DRAWN.indexOf(character);
    return index < 0 ? '?' : ASCII.charAt(index);
  }

  private TextColor foreground(Tone tone) {
    return switch (tone) {
      case PLAIN, STRONG -> TextColor.ANSI.DEFAULT;
      case FAINT -> colour(244, TextColor.ANSI.DEFAULT);
      case ACCENT -> colour(32, TextColor.ANSI.CYAN);
      case GOOD -> colour(35, TextColor.ANSI.GREEN);
      case WARN -> colour(172, TextColor.ANSI.YELLOW);
      case BAD -> colour(167, TextColor.ANSI.RED);
      case SELECTED, ALARM -> colour(231, TextColor.ANSI.WHITE);
      case BADGE -> colour(16, TextColor.ANSI.BLACK);
    };
  }

  private TextColor background(Tone tone) {
    return switch (tone) {
      case SELECTED -> colour(25, TextColor.ANSI.BLUE);
      case BADGE -> colour(214, TextColor.ANSI.YELLOW);
      case ALARM -> colour(124, TextColor.ANSI.RED);
      default -> TextColor.ANSI.DEFAULT;
    };
  }

  private SGR[] styles(Tone tone) {
    return switch (tone) {
      case STRONG -> new SGR[] {SGR.BOLD};
      case SELECTED, BADGE, ALARM -> new SGR[] {depth == Depth.NONE ? SGR.REVERSE : SGR.BOLD};
      default -> new SGR[0];
    };
  }

  private TextColor colour(int index, TextColor basic) {
    return switch (depth) {
      case NONE -> TextColor.ANSI.DEFAULT;
      case BASIC -> basic;
      case INDEXED -> new TextColor.Indexed(index);
    };
  }
}
