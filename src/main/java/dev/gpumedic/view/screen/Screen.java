package dev.gpumedic.view.screen;

import com.googlecode.lanterna.TerminalSize;
import com.googlecode.lanterna.input.KeyStroke;
import com.googlecode.lanterna.input.KeyType;
import com.googlecode.lanterna.input.MouseAction;
import com.googlecode.lanterna.screen.Screen.RefreshType;
import com.googlecode.lanterna.screen.TerminalScreen;
import dev.gpumedic.assistant.Assistant;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.support.Failure;
import dev.gpumedic.view.screen.page.ScreenContext;
import dev.gpumedic.view.screen.terminal.Display;
import dev.gpumedic.view.screen.terminal.Keys;
import dev.gpumedic.view.screen.terminal.Palette;
import dev.gpumedic.view.screen.terminal.PasteMarks;
import dev.gpumedic.view.screen.widget.Cells;
import dev.gpumedic.view.screen.widget.Line;
import dev.gpumedic.view.screen.widget.Symbols;
import dev.gpumedic.view.text.TerminalText;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * The drawing thread's loop. It polls for keys, where a thread that blocked on the terminal would
 * take the first key from a shell that is handed it.
 */
public final class Screen {
  private static final Duration POLL = Duration.ofMillis(8);
  private static final int WHEEL_ROWS = 3;

  private final Assistant assistant;
  private final Palette palette;
  private final Display display;
  private final TerminalScreen screen;
  private final ScreenContext context;
  private final MainWindow window;
  private List<List<Line.Span>> drawn = List.of();
  private long drawnVersion = -1;
  private long drawnTick;
  private boolean pasting;

  public Screen(Assistant assistant, Display display, Palette palette, Path reportFolder)
      throws IOException {
    this.assistant = assistant;
    this.palette = palette;
    this.display = display;
    this.screen = new TerminalScreen(display.terminal());
    this.context = new ScreenContext(assistant, display);
    this.window = new MainWindow(context, reportFolder);
    screen.setCursorPosition(null);
  }

  /** Until the user quits, or the flags turn out to be wrong. The terminal is then as it was. */
  public void run() throws IOException {
    try {
      open();
      while (!window.hasQuit()
          && assistant
              .refusal()
              .filter(failure -> failure.sort() == Failure.Sort.USAGE && !assistant.hasSwitched())
              .isEmpty()) {
        if (!turn()) {
          LockSupport.parkNanos(POLL.toNanos());
        }
      }
    } finally {
      screen.stopScreen();
    }
  }

  void open() throws IOException {
    screen.startScreen();
    draw();
    assistant.start();
  }

  /** Answers the keys that have come, and draws if need be. Says whether there were any. */
  boolean turn() throws IOException {
    boolean keyed = false;
    for (KeyStroke stroke = screen.pollInput();
        stroke != null && !window.hasQuit();
        stroke = screen.pollInput()) {
      answer(stroke);
      keyed = true;
      Optional<ScreenContext.Handover> handover = context.takeHandover();
      if (handover.isPresent()) {
        handOver(handover.get());
      }
    }
    if (screen.doResizeIfNecessary() != null) {
      drawn = List.of();
    }
    boolean news =
        context.finishErrands() || keyed || drawn.isEmpty() || drawnVersion != assistant.version();
    if (!window.hasQuit() && (news || drawnTick != tick())) {
      draw();
    }
    return keyed;
  }

  /** Spinners turn while there is work, and ages grow by the second. */
  private long tick() {
    return assistant.now().toEpochMilli() / (assistant.isBusy() ? Symbols.SPIN_MILLIS : 1000);
  }

  private void answer(KeyStroke stroke) {
    if (stroke instanceof PasteMarks.Mark mark) {
      pasting = mark.starts;
      return;
    }
    if (stroke instanceof MouseAction mouse) {
      switch (mouse.getActionType()) {
        case SCROLL_UP -> window.wheel(mouse.getPosition().getRow(), -WHEEL_ROWS);
        case SCROLL_DOWN -> window.wheel(mouse.getPosition().getRow(), WHEEL_ROWS);
        case CLICK_DOWN ->
            window.click(mouse.getPosition().getColumn(), mouse.getPosition().getRow());
        default -> {}
      }
      return;
    }
    TerminalSize size = screen.getTerminalSize();
    for (String key : Keys.names(stroke)) {
      if (key.equals("ctrl-l")) {
        clear();
      }
      if (pasting && !key.equals("ctrl-c")) {
        window.paste(key);
        continue;
      }
      window.press(
          key,
          size.getColumns() < MainWindow.LEAST_COLUMNS || size.getRows() < MainWindow.LEAST_ROWS);
    }
  }

  private void handOver(ScreenContext.Handover handover) throws IOException {
    screen.stopScreen();
    say(handover.announcement());
    try {
      handover.work().run();
    } catch (Failure failure) {
      say(failure.sentence());
      context.tell(Verdict.FAILED, failure.sentence());
    }
    if (handover.pauseAfter()) {
      say("Enter returns to the screen.");
      // What is typed before Enter is not meant for the screen.
      KeyType key;
      do {
        key = screen.readInput().getKeyType();
      } while (key != KeyType.Enter && key != KeyType.EOF);
    }
    screen.startScreen();
    clear();
  }

  private void say(String sentence) throws IOException {
    display.terminal().putString(TerminalText.line(sentence));
    display.terminal().putCharacter('\n');
    display.terminal().flush();
  }

  private void clear() {
    screen.clear();
    drawn = List.of();
  }

  private void draw() throws IOException {
    drawnVersion = assistant.version();
    drawnTick = tick();
    screen.doResizeIfNecessary();
    TerminalSize size = screen.getTerminalSize();
    List<Line> lines = window.draw(size.getColumns(), size.getRows());
    List<List<Line.Span>> rows =
        IntStream.range(0, size.getRows())
            .mapToObj(
                row ->
                    (row < lines.size() ? lines.get(row) : Line.EMPTY)
                        .fit(size.getColumns())
                        .spans())
            .toList();
    if (rows.equals(drawn)) {
      return;
    }
    for (int row = 0; row < rows.size(); row++) {
      if (row >= drawn.size() || !rows.get(row).equals(drawn.get(row))) {
        put(row, rows.get(row));
      }
    }
    screen.refresh(drawn.isEmpty() ? RefreshType.COMPLETE : RefreshType.DELTA);
    drawn = rows;
  }

  private void put(int row, List<Line.Span> spans) {
    int column = 0;
    for (Line.Span span : spans) {
      for (int index = 0; index < span.text().length(); index++) {
        char character = span.text().charAt(index);
        // In an ASCII locale a wide character is two question marks.
        int width = Cells.width(character);
        for (int cell = 0; cell < (palette.isUnicode() ? 1 : width); cell++) {
          screen.setCharacter(column + cell, row, palette.cell(character, span.tone()));
        }
        column += width;
      }
    }
  }
}
