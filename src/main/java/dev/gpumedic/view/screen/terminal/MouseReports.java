package dev.gpumedic.view.screen.terminal;

import com.googlecode.lanterna.TerminalPosition;
import com.googlecode.lanterna.input.CharacterPattern;
import com.googlecode.lanterna.input.MouseAction;
import com.googlecode.lanterna.input.MouseActionType;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decodes SGR mouse reports. The older form, which Lanterna knows, breaks past column 95. */
public final class MouseReports implements CharacterPattern {
  private static final Pattern REPORT =
      Pattern.compile("\033\\[<(\\d{1,3});(\\d{1,4});(\\d{1,4})([Mm])");

  @Override
  public @Nullable Matching match(List<Character> sequence) {
    Matcher report = REPORT.matcher(Keys.text(sequence));
    if (!report.matches()) {
      return report.hitEnd() ? Matching.NOT_YET : null;
    }
    MouseActionType type =
        switch (report.group(1) + report.group(4)) {
          case "0M" -> MouseActionType.CLICK_DOWN;
          case "64M" -> MouseActionType.SCROLL_UP;
          case "65M" -> MouseActionType.SCROLL_DOWN;
          default -> MouseActionType.CLICK_RELEASE;
        };
    return new Matching(
        new MouseAction(
            type,
            1,
            new TerminalPosition(
                Integer.parseInt(report.group(2)) - 1, Integer.parseInt(report.group(3)) - 1)));
  }
}
