package dev.gpumedic.view.screen.widget;

import java.util.List;

/**
 * One framed part of a page.
 *
 * @param note stands at the right of its top border
 * @param lines the rows that are in view
 */
public record Pane(Line title, Line note, List<Line> lines, int height) {
  public static Pane of(List<Line> lines, int height) {
    return new Pane(Line.EMPTY, Line.EMPTY, lines, height);
  }
}
