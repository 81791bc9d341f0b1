package dev.gpumedic.facts.logs;

import dev.gpumedic.facts.logs.LogLinePatterns.Role;
import dev.gpumedic.support.text.PastedText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Reads the end of a log backwards, and only as far as it must, for the error that decided it. */
final class BackwardScan {
  private static final int LONGEST_LINE = 600;

  /** Errors with no more ordinary lines than this between them are one failure. */
  private static final int SAME_FAILURE = 8;

  /** A program that printed more ordinary lines than this after an error has survived it. */
  private static final int SURVIVED = 20;

  /** How many lines a shutdown may print. */
  private static final int LONGEST_SHUTDOWN = 400;

  /** A frame, its source line and the marks under that stand between a frame and its error. */
  private static final int FRAME_LINES = 3;

  /** An error, and a line or two that announce the next try. */
  private static final int CLOSING_LINES = 3;

  private final LogLinePatterns forms = LogLinePatterns.BUILT_IN;
  private final List<String> lines = new ArrayList<>();
  private final Map<Integer, Role> roles = new HashMap<>();

  BackwardScan(String log) {
    PastedText.clean(DecisiveLine.tail(log)).lines().forEach(this::add);
  }

  /** A JSON log holds a whole stack trace in one line. */
  private void add(String line) {
    if (line.startsWith("{") && line.contains("\\n") && forms.role(cut(line)) != Role.REMARK) {
      line.replace("\\n", "\n")
          .replace("\\t", "\t")
          .replace("\\\"", "\"")
          .lines()
          .forEach(part -> lines.add(cut(part)));
    } else {
      lines.add(cut(line));
    }
  }

  Optional<String> lastWords() {
    return backFrom(lines.size())
        .filter(at -> role(at) != Role.DETAIL)
        .mapToObj(at -> lines.get(at).strip())
        .findFirst();
  }

  Optional<DecisiveLine> decisiveLine() {
    int error = decisiveError();
    if (error >= 0 && endsLog(error)) {
      return Optional.of(lineAt(error, isOwn(error), true));
    }
    // A process that is killed prints nothing, so its launcher's echo is all there is.
    OptionalInt echo =
        IntStream.range(Math.max(error + 1, lines.size() - LONGEST_SHUTDOWN), lines.size())
            .filter(at -> role(at) == Role.ECHO && endsLog(at))
            .findFirst();
    if (echo.isPresent()) {
      return Optional.of(lineAt(echo.getAsInt(), false, true));
    }
    return error < 0 ? Optional.empty() : Optional.of(lineAt(error, false, false));
  }

  /** The lines since the program last worked, if it then ended on an error of its own. */
  Optional<String> ownFailure() {
    int error = decisiveError();
    if (error < 0 || !endsLog(error) || !isOwn(error)) {
      return Optional.empty();
    }
    return leadingUpTo(error, 0);
  }

  /** The lines that the program did not survive, if it ended on a fatal error. */
  Optional<String> lastFailure() {
    int error = decisiveError();
    return error >= 0 && endsLog(error) && role(error) == Role.CRASH
        ? leadingUpTo(error, SURVIVED)
        : Optional.empty();
  }

  /** The end of the log, with this many ordinary lines before the error. Empty if that is all. */
  private Optional<String> leadingUpTo(int error, int ordinary) {
    return backFrom(error)
        .filter(this::isOrdinary)
        .skip(ordinary)
        .mapToObj(at -> String.join("\n", lines.subList(at + 1, lines.size())))
        .findFirst();
  }

  /** The last line with an error's level, unless the program went on after it. */
  Optional<String> closingError() {
    return backFrom(lines.size())
        .filter(at -> role(at) != Role.DETAIL)
        .limit(CLOSING_LINES)
        .filter(at -> role(at).compareTo(Role.ERROR) >= 0)
        .mapToObj(at -> message(at).strip())
        .findFirst();
  }

  private int decisiveError() {
    OptionalInt last = backFrom(lines.size()).filter(this::isError).findFirst();
    return last.isPresent() ? strongest(beforeShutdown(last.getAsInt())) : -1;
  }

  /** The error that began the shutdown in which this one was printed, or else this one. */
  private int beforeShutdown(int error) {
    int found = error;
    for (int at = error; at >= Math.max(0, error - LONGEST_SHUTDOWN); at--) {
      if (at <= found && forms.beginsShutdown(lines.get(at))) {
        int cause = sameFailure(at).stream().findFirst().orElse(found);
        // A crash long after the word "stopping" is a failure of its own.
        if (role(found) != Role.CRASH || (role(cause) == Role.CRASH && !survived(at, found))) {
          found = cause;
        }
      }
    }
    return found;
  }

  /** The most telling error of the failure that ends with this one; of equals, the last. */
  private int strongest(int error) {
    int found = error;
    for (int earlier : sameFailure(error)) {
      if (role(earlier).compareTo(role(found)) > 0) {
        found = earlier;
      }
    }
    return found;
  }

  /** The errors that come just before a line, the nearest first. */
  private List<Integer> sameFailure(int line) {
    List<Integer> errors = new ArrayList<>();
    int ordinary = 0;
    for (int at = line - 1; at >= Math.max(0, line - LONGEST_SHUTDOWN); at--) {
      if (isError(at)) {
        errors.add(at);
      } else if (isOrdinary(at) && ++ordinary > SAME_FAILURE) {
        break;
      }
    }
    return errors;
  }

  private boolean endsLog(int error) {
    int shutdown =
        IntStream.range(Math.max(error, lines.size() - LONGEST_SHUTDOWN), lines.size())
            .filter(at -> forms.beginsShutdown(lines.get(at)))
            .findFirst()
            .orElse(lines.size());
    return !survived(error, shutdown);
  }

  private boolean survived(int from, int to) {
    return IntStream.range(from, to).filter(this::isOrdinary).skip(SURVIVED).findAny().isPresent();
  }

  private boolean isOwn(int error) {
    if (role(error) != Role.CRASH) {
      return false;
    }
    String message = message(error);
    boolean followsPlatformError =
        sameFailure(error).stream()
            .anyMatch(
                at ->
                    role(at) != Role.COMPLAINT
                        && forms.pointsAtPlatform(lines.get(at))
                        && !forms.isOwnMistake(lines.get(at)));
    boolean raisedByPlatform =
        backFrom(error).limit(FRAME_LINES).anyMatch(at -> forms.isPlatformFrame(lines.get(at)));
    return !followsPlatformError
        && (forms.isOwnMistake(message) || !(raisedByPlatform || forms.pointsAtPlatform(message)));
  }

  private DecisiveLine lineAt(int at, boolean own, boolean endsLog) {
    return new DecisiveLine(message(at).strip(), own, endsLog, endsLog && role(at) == Role.CRASH);
  }

  private String message(int at) {
    return lines.get(at + 1 < lines.size() && forms.leadsIn(lines.get(at)) ? at + 1 : at);
  }

  private boolean isError(int at) {
    return role(at).compareTo(Role.ECHO) > 0;
  }

  /** An indented line, such as the source line of a frame, goes on from the one before. */
  private boolean isOrdinary(int at) {
    return role(at) == Role.REMARK && !forms.isIndented(lines.get(at));
  }

  private Role role(int at) {
    return roles.computeIfAbsent(at, unused -> forms.role(lines.get(at)));
  }

  private static IntStream backFrom(int end) {
    return IntStream.iterate(end - 1, at -> at >= 0, at -> at - 1);
  }

  private static String cut(String line) {
    return line.substring(0, Math.min(line.length(), LONGEST_LINE));
  }
}
