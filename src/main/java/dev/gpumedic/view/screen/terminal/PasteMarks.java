package dev.gpumedic.view.screen.terminal;

import com.googlecode.lanterna.input.CharacterPattern;
import com.googlecode.lanterna.input.KeyStroke;
import com.googlecode.lanterna.input.KeyType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes the marks round a paste, so that text pasted by mistake is not taken for keys. */
public final class PasteMarks implements CharacterPattern {
  private static final String START = "\033[200~";
  private static final String END = "\033[201~";

  /** The start or the end of a paste. */
  public static final class Mark extends KeyStroke {
    public final boolean starts;

    Mark(boolean starts) {
      super(KeyType.Unknown);
      this.starts = starts;
    }
  }

  @Override
  public @Nullable Matching match(List<Character> sequence) {
    String text = Keys.text(sequence);
    if (text.equals(START) || text.equals(END)) {
      return new Matching(new Mark(text.equals(START)));
    }
    return START.startsWith(text) || END.startsWith(text) ? Matching.NOT_YET : null;
  }
}
