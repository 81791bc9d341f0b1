package dev.gpumedic.cli.wiring;

import dev.gpumedic.source.cluster.WaitReporter;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.Words;
import dev.gpumedic.view.text.TerminalText;
import java.time.Duration;
import java.time.Instant;

/** One line on standard error that says what is being waited for, once the wait is noticeable. */
final class ProgressLine implements WaitReporter {
  private static final Duration TICK = Duration.ofMillis(400);
  private static final String ERASE = "\r\033[K";

  /** A line that wraps cannot be erased. */
  private static final int MOST_COLUMNS = 70;

  private final Console console;
  private boolean enabled;
  private boolean drawn;
  private String doing = "";
  private long wait;

  ProgressLine(Console console) {
    this.console = console;
  }

  synchronized void enable() {
    enabled = console.errIsTerminal() && !console.isDumb();
  }

  @Override
  public synchronized void show(String now) {
    boolean begins = doing.isEmpty() && !now.isEmpty();
    doing = now;
    if (now.isEmpty()) {
      wait++;
      erase();
    } else if (begins && enabled) {
      long own = wait;
      Instant began = Instant.now();
      Background.start(
          "progress",
          () -> {
            do {
              Background.pause(TICK);
            } while (draw(own, began));
          });
    }
  }

  @Override
  public synchronized void warn(String sentence) {
    erase();
    console.err().println("gpumedic: " + TerminalText.line(sentence));
  }

  private synchronized boolean draw(long own, Instant began) {
    if (own == wait) {
      String line = TerminalText.line(doing);
      console
          .err()
          .print(
              ERASE
                  + line.substring(0, Math.min(line.length(), MOST_COLUMNS))
                  + ", "
                  + Words.age(Duration.between(began, Instant.now())));
      console.err().flush();
      drawn = true;
    }
    return own == wait;
  }

  private void erase() {
    if (drawn) {
      console.err().print(ERASE);
      console.err().flush();
    }
    drawn = false;
  }
}
