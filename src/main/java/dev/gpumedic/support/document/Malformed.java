package dev.gpumedic.support.document;

import dev.gpumedic.support.Failure;
import java.util.Objects;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;

/** A document does not have the expected syntax or shape. */
public final class Malformed extends RuntimeException {
  private final int line;
  private final String problem;

  public Malformed(int line, String problem) {
    super("line " + line + ": " + problem);
    this.line = line;
    this.problem = problem;
  }

  public static Malformed at(JsonParser parser, String problem) {
    return new Malformed(parser.currentTokenLocation().getLineNr(), problem);
  }

  public static Malformed of(JacksonException exception) {
    int line = exception.getLocation() == null ? 1 : exception.getLocation().getLineNr();
    // The YAML parser's messages quote the document, indented, between their own lines.
    String problem =
        Objects.requireNonNullElse(exception.getOriginalMessage(), "it could not be read")
            .lines()
            .filter(text -> !text.isBlank() && !text.startsWith(" "))
            .collect(Collectors.joining(": "));
    return new Malformed(Math.max(line, 1), problem);
  }

  public int line() {
    return line;
  }

  public String problem() {
    return problem;
  }

  /** As a failure that names the file. */
  public Failure in(String file) {
    return Failure.usage(file + ", line " + line + ": " + problem + ".");
  }
}
