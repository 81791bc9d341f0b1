package dev.gpumedic.source.archive.input;

import dev.gpumedic.support.text.Margin;
import dev.gpumedic.support.text.PastedText;
import dev.gpumedic.support.text.Retyping;
import java.io.IOException;
import java.io.Reader;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Streams a text line by line, as it was typed: without colour codes, code fences, HTML entities or
 * carriage returns. A very long line comes in pieces, so that a list on a single line is never held
 * whole.
 */
public final class LineStream {

  private final Reader text;
  private final char[] buffer = new char[1 << 16];
  private final Retyping retyping;
  private int start;
  private int end;
  private boolean ended;
  private boolean afterReturn;
  private int number = 1;
  private boolean whole = true;
  private boolean startsLine = true;
  private String current = "";
  private boolean more = true;
  private Margin margin = Margin.NONE;

  public LineStream(Reader text) throws IOException {
    this.text = text;
    boolean room = true;
    while (room) {
      room = fill();
    }
    retyping = Retyping.of(new String(buffer, 0, end));
    load();
  }

  public boolean hasNext() {
    return more;
  }

  /** The next line, without its line end. */
  public String peek() {
    return current;
  }

  /** The number of the next line. */
  public int number() {
    return number;
  }

  public String next() throws IOException {
    String line = current;
    number += whole ? 1 : 0;
    startsLine = whole;
    load();
    return line;
  }

  /** From the next line on, takes the margin off, until a line lacks it. */
  public void dropMargin(Margin found) {
    margin = found;
    current = withoutMargin(current);
  }

  private String withoutMargin(String line) {
    Optional<String> rest = margin.removeFrom(line);
    margin = rest.isPresent() ? margin : Margin.NONE;
    return PastedText.unfenced(rest.orElse(line));
  }

  /** The next line and those after it, up to the first that the boundary accepts. */
  public Reader until(long longestLine, Predicate<String> boundary) {
    return new Reader() {
      private String piece = "";
      private int at;
      private long lineLength;
      private boolean first = true;
      private boolean done;

      @Override
      public int read(char[] into, int offset, int length) throws IOException {
        int filled = 0;
        while (filled < length && (at < piece.length() || refill())) {
          int count = Math.min(length - filled, piece.length() - at);
          piece.getChars(at, at + count, into, offset + filled);
          at += count;
          filled += count;
        }
        return filled == 0 && length > 0 ? -1 : filled;
      }

      private boolean refill() throws IOException {
        done = done || !more || (!first && startsLine && boundary.test(current));
        first = false;
        if (!done) {
          lineLength = (startsLine ? 0 : lineLength) + current.length();
          if (lineLength > longestLine) {
            throw new IOException(
                "line " + number + " exceeds the limit of " + InputLimits.size(longestLine));
          }
          piece = whole ? next() + "\n" : next();
          at = 0;
        }
        return !done;
      }

      @Override
      public void close() {}
    };
  }

  private void load() throws IOException {
    if (afterReturn && (start < end || fill()) && buffer[start] == '\n') {
      start++;
    }
    int length = 0;
    while ((start + length < end || fill())
        && buffer[start + length] != '\n'
        && buffer[start + length] != '\r') {
      length++;
    }
    boolean terminated = start + length < end;
    more = terminated || length > 0;
    whole = terminated || ended;
    afterReturn = terminated && buffer[start + length] == '\r';

    current = retyping.undo(PastedText.clean(new String(buffer, start, length)));
    current = startsLine ? withoutMargin(current) : current;
    start += terminated ? length + 1 : length;
  }

  /** False at the end of the text, or when one line fills the buffer. */
  private boolean fill() throws IOException {
    System.arraycopy(buffer, start, buffer, 0, end - start);
    end -= start;
    start = 0;
    if (ended || end == buffer.length) {
      return false;
    }
    int count = text.read(buffer, end, buffer.length - end);
    ended = count < 0;
    end += Math.max(count, 0);
    return !ended;
  }
}
