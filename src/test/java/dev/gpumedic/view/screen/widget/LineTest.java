package dev.gpumedic.view.screen.widget;

import static org.assertj.core.api.Assertions.assertThat;

import com.googlecode.lanterna.TerminalPosition;
import com.googlecode.lanterna.input.MouseAction;
import com.googlecode.lanterna.input.MouseActionType;
import dev.gpumedic.view.screen.terminal.MouseReports;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LineTest {
  @Property(seed = "7", tries = 300)
  void anyTextFitsExactlyAndHoldsNoControlCharacter(
      @ForAll String text, @ForAll @IntRange(max = 60) int columns) {
    Line fitted = Line.of(text).fit(columns);

    assertThat(fitted.width()).isEqualTo(columns);
    assertThat(fitted.text().chars()).noneMatch(Character::isISOControl);
  }

  @Property(seed = "7", tries = 300)
  void wrappingLosesOnlySpaces(
      @ForAll List<String> words, @ForAll @IntRange(min = 2, max = 60) int columns) {
    Line line = Line.of(String.join(" ", words));
    List<Line> rows = line.wrap(columns);

    assertThat(rows).allMatch(row -> row.width() <= columns);
    assertThat(Line.join(rows, Line.EMPTY).text().replace(" ", ""))
        .isEqualTo(line.text().replace(" ", ""));
  }

  @Test
  void aNameThatFitsOnARowIsNotBroken() {
    assertThat(Line.of("of pod/kube-system/plugin").wrap(22))
        .extracting(Line::text)
        .containsExactly("of", "pod/kube-system/plugin");
  }

  @Test
  void hangulIsTwoColumnsWideHoweverItIsEncoded() {
    assertThat(Line.of("\u1112\u1161\u11ab").width()).isEqualTo(2);
    assertThat(Line.of("한글 text").cut(4).text()).isEqualTo("한…");
  }

  @Test
  void theWheelIsUnderstoodFarToTheRight() {
    MouseAction action =
        (MouseAction)
            new MouseReports()
                .match("\033[<65;240;60M".chars().mapToObj(each -> (char) each).toList())
                .fullMatch;

    assertThat(action.getActionType()).isEqualTo(MouseActionType.SCROLL_DOWN);
    assertThat(action.getPosition()).isEqualTo(new TerminalPosition(239, 59));
  }
}
