package dev.gpumedic.view.dialogue;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gpumedic.support.Failure;
import dev.gpumedic.view.text.AnsiStyle;
import dev.gpumedic.view.text.TerminalText;
import java.io.IOError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jline.reader.Candidate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** A dialogue at a terminal, with JLine's editing, completion and history. */
public final class LineDialogue implements Dialogue {
  private final Terminal terminal;
  private final LineReader answers;
  private final LineReader pasted;
  private final AnsiStyle paint;
  private Collection<String> offered = List.of();

  public LineDialogue(Path history, AnsiStyle paint) {
    this.paint = paint;
    try {
      terminal =
          TerminalBuilder.builder()
              .system(true)
              .provider("exec")
              .dumb(true)
              .encoding(UTF_8)
              .build();
    } catch (IOException exception) {
      throw Failure.cannotRun("Cannot use this terminal: " + exception.getMessage() + ".");
    }
    answers =
        reader()
            .variable(LineReader.HISTORY_FILE, history)
            .option(LineReader.Option.CASE_INSENSITIVE, true)
            .completer(
                (reader, line, candidates) ->
                    offered.forEach(word -> candidates.add(new Candidate(TerminalText.line(word)))))
            .build();
    // Pasted output may hold secrets, so it enters no history; and its tabs are only tabs.
    pasted =
        reader()
            .variable(LineReader.DISABLE_HISTORY, true)
            .variable(LineReader.DISABLE_COMPLETION, true)
            .build();
  }

  @Override
  public AnsiStyle paint() {
    return paint;
  }

  @Override
  public void say(String line) {
    terminal.writer().println(line);
    terminal.flush();
  }

  @Override
  public Optional<String> ask(String prompt, Collection<String> completions) {
    offered = completions;
    try {
      return Optional.of(answers.readLine(painted(prompt)).strip());
    } catch (UserInterruptException | EndOfFileException | IOError left) {
      return Optional.empty();
    }
  }

  @Override
  public Optional<String> paste(String prompt, Predicate<String> whole) {
    StringBuilder text = new StringBuilder();
    // Between two lines the terminal would echo what is still on its way.
    Attributes cooked = terminal.enterRawMode();
    try {
      String first = pasted.readLine(painted(prompt));
      if (whole.test(first)) {
        return Optional.of(first);
      }
      // A bracketed paste arrives as one line, perhaps with the full stop at its end.
      for (String line = first; ; line = pasted.readLine()) {
        if (line.strip().equals(".") || line.endsWith("\n.")) {
          return Optional.of(text + line.substring(0, line.lastIndexOf('.')));
        }
        text.append(line).append('\n');
      }
    } catch (EndOfFileException ended) {
      return Optional.of(text.toString()).filter(some -> !some.isEmpty());
    } catch (UserInterruptException | IOError left) {
      return Optional.empty();
    } finally {
      terminal.setAttributes(cooked);
    }
  }

  @Override
  public void close() {
    try {
      terminal.close();
    } catch (IOException exception) {
      throw new UncheckedIOException(exception);
    }
  }

  private LineReaderBuilder reader() {
    return LineReaderBuilder.builder()
        .terminal(terminal)
        .parser(new DefaultParser().escapeChars(new char[0]).quoteChars(new char[0]))
        .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true);
  }

  private String painted(String prompt) {
    return paint.cyan(prompt + " >").replace("%", "%%") + " ";
  }
}
