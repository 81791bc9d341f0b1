package dev.gpumedic.view.screen.terminal;

import com.googlecode.lanterna.terminal.Terminal;
import java.io.IOException;

/** A Lanterna terminal, and the two things that the screen needs beyond one. */
public interface Display {
  Terminal terminal();

  /** Offers the text to the clipboard of the machine at which the user sits. */
  void copy(String text) throws IOException;
}
