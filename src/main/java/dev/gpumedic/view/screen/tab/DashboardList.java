package dev.gpumedic.view.screen.tab;

import dev.gpumedic.assistant.Dashboard;
import dev.gpumedic.view.screen.page.RowActions;
import dev.gpumedic.view.screen.page.ScreenContext;
import dev.gpumedic.view.screen.widget.Line;
import dev.gpumedic.view.screen.widget.ListView;
import java.util.List;
import java.util.function.Function;

/** A tab that lists one part of the dashboard, and never takes an unread part for an empty one. */
abstract class DashboardList<T> extends ListView<T> {
  final ScreenContext screen;
  final RowActions actions;
  private final Function<Dashboard, List<T>> part;

  DashboardList(ScreenContext screen, Function<Dashboard, List<T>> part) {
    this.screen = screen;
    this.actions = new RowActions(screen);
    this.part = part;
  }

  /** The sentence for an empty list, when some reads failed or when none did. */
  abstract String none(boolean incomplete);

  @Override
  public final List<T> rows() {
    return screen.board().map(part).orElse(List.of());
  }

  @Override
  public final List<Line> nothing(int width) {
    return screen
        .board()
        .map(board -> List.of(Line.of(none(board.diagnosis().isIncomplete()))))
        .orElseGet(() -> screen.unread(width));
  }
}
