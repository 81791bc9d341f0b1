package dev.gpumedic.view.screen;

import static org.assertj.core.api.Assertions.assertThat;

import com.googlecode.lanterna.TerminalPosition;
import com.googlecode.lanterna.TerminalSize;
import com.googlecode.lanterna.TextCharacter;
import com.googlecode.lanterna.input.KeyStroke;
import com.googlecode.lanterna.input.KeyType;
import com.googlecode.lanterna.input.MouseAction;
import com.googlecode.lanterna.input.MouseActionType;
import com.googlecode.lanterna.terminal.Terminal;
import com.googlecode.lanterna.terminal.virtual.DefaultVirtualTerminal;
import dev.gpumedic.assistant.Assistant;
import dev.gpumedic.assistant.KubeContexts;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.view.screen.terminal.Display;
import dev.gpumedic.view.screen.terminal.Palette;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A user at Lanterna's virtual terminal. The test's own thread is the drawing thread. */
final class Seat implements Display, AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(40);

  final List<String> clipboard = new ArrayList<>();
  private final DefaultVirtualTerminal terminal =
      new DefaultVirtualTerminal(new TerminalSize(80, 24)) {
        @Override
        public synchronized KeyStroke readInput() {
          press(pending);
          pending = "";
          return super.readInput();
        }
      };
  private String pending = "";
  private final Assistant assistant;
  private final Screen screen;

  Seat(KubeContexts contexts, Palette palette, Path folder) throws IOException {
    assistant = new Assistant(contexts, Clock.systemUTC());
    screen = new Screen(assistant, this, palette, folder);
    screen.open();
  }

  @Override
  public Terminal terminal() {
    return terminal;
  }

  @Override
  public void copy(String text) {
    clipboard.add(text);
  }

  Seat type(String characters) throws IOException {
    press(characters);
    screen.turn();
    return this;
  }

  /** Types the rest once the screen has handed the terminal over and waits at its pause. */
  Seat typeSlowly(String first, String rest) throws IOException {
    pending = rest;
    return type(first);
  }

  Seat mouse(MouseActionType action, int column, int row) throws IOException {
    terminal.addInput(new MouseAction(action, 1, new TerminalPosition(column, row)));
    screen.turn();
    return this;
  }

  Seat resize(int columns, int rows) throws IOException {
    terminal.setTerminalSize(new TerminalSize(columns, rows));
    screen.turn();
    return this;
  }

  Seat sees(String words) throws IOException {
    return until(words, text -> text.contains(words));
  }

  Seat until(String what, Predicate<String> shown) throws IOException {
    Instant deadline = Instant.now().plus(PATIENCE);
    for (screen.turn(); !shown.test(text()); screen.turn()) {
      assertThat(Instant.now()).as("waiting for %s in\n%s", what, text()).isBefore(deadline);
      LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
    }
    return this;
  }

  String text() {
    return String.join("\n", rows());
  }

  List<Finding> findings() {
    return assistant.situation().board().orElseThrow().diagnosis().findings();
  }

  String chosenRow() {
    return rows().stream().filter(row -> row.startsWith("│ ▸")).findFirst().orElse("");
  }

  List<String> rows() {
    return IntStream.range(0, terminal.getTerminalSize().getRows())
        .mapToObj(
            row ->
                cells(row).stream()
                    .map(TextCharacter::getCharacterString)
                    .collect(Collectors.joining()))
        .toList();
  }

  /** A wide character counts once. */
  List<TextCharacter> cells(int row) {
    List<TextCharacter> cells = new ArrayList<>();
    for (int column = 0;
        column < terminal.getTerminalSize().getColumns();
        column += cells.get(cells.size() - 1).isDoubleWidth() ? 2 : 1) {
      cells.add(terminal.getCharacter(column, row));
    }
    return cells;
  }

  @Override
  public void close() {
    assistant.close();
  }

  private void press(String characters) {
    characters
        .chars()
        .forEach(
            character ->
                terminal.addInput(
                    character == '\n'
                        ? new KeyStroke(KeyType.Enter)
                        : character == '\033'
                            ? new KeyStroke(KeyType.Escape)
                            : new KeyStroke((char) character, false, false)));
  }
}
