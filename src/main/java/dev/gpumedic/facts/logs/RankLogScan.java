package dev.gpumedic.facts.logs;

import dev.gpumedic.facts.logs.LogLinePatterns.Role;
import dev.gpumedic.facts.logs.RankMessages.Prefixed;
import dev.gpumedic.facts.logs.RankMessages.Progress;
import dev.gpumedic.support.text.PastedText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the last failure of a log, and finds what each of its processes said first. */
final class RankLogScan {
  private static final int LONGEST_LINE = 600;
  private static final int MOST_LINES = 1_000;

  /** What stands before this many ordinary lines in a row is history. */
  private static final int HISTORY = 20;

  /** A process that prints this many ordinary lines after an exception has caught it. */
  private static final int CAUGHT = 3;

  /** The library gives the reason for its exception within this many lines. */
  private static final int REASON = 4;

  /** {@code ordinaryAfter} counts the ordinary lines from here to the end of the log. */
  private record Said(
      RankSign sign,
      String process,
      String line,
      int number,
      int ordinaryAfter,
      Optional<Progress> progress) {
    Said as(RankSign other) {
      return new Said(other, process, line, number, ordinaryAfter, progress);
    }
  }

  private final RankMessages messages = RankMessages.BUILT_IN;
  private final List<Said> said = new ArrayList<>();
  private String lastLine = "";
  private boolean starting;

  RankLogScan(String log) {
    List<String> lines = PastedText.clean(DecisiveLine.tail(log)).lines().toList();
    int ordinary = 0;
    int inARow = 0;
    String next = "";
    boolean recovered = false;
    for (int at = lines.size() - 1;
        at >= Math.max(0, lines.size() - MOST_LINES) && inARow <= HISTORY;
        at--) {
      String line = lines.get(at).substring(0, Math.min(lines.get(at).length(), LONGEST_LINE));
      Prefixed split = messages.process(messages.pod(line).rest());
      String message = split.rest();
      starting = starting || (ordinary <= HISTORY && messages.isOfStart(message));
      if (message.isBlank() || message.startsWith("  File ") || message.startsWith("    ")) {
        continue;
      }
      lastLine = lastLine.isEmpty() ? line.strip() : lastLine;
      Role role = LogLinePatterns.BUILT_IN.role(message);
      RankSign sign = sign(message, role);
      if (sign == RankSign.NONE && !recovered && messages.isFatalWarning(message, next)) {
        sign = RankSign.LIBRARY_ERROR;
      }
      recovered = recovered || messages.isRecovery(message);
      next = message;
      Optional<Progress> progress = messages.progress(message);
      if (sign != RankSign.NONE || progress.isPresent()) {
        said.add(0, new Said(sign, split.name(), line.strip(), at, ordinary, progress));
        inARow = 0;
      } else if (role == Role.REMARK && !messages.isNoise(message)) {
        ordinary++;
        inARow++;
      }
    }
  }

  RankLog result() {
    Optional<Said> decisive = firstOfEachProcess().stream().min(Comparator.comparing(Said::sign));
    return new RankLog(
        decisive.map(Said::sign).orElse(RankSign.NONE),
        decisive.map(Said::line).orElse(lastLine),
        decisive
            .flatMap(Said::progress)
            .or(() -> said.stream().flatMap(each -> each.progress().stream()).findFirst())
            .map(Progress::entered),
        said.stream().flatMap(each -> messages.peer(each.line()).stream()).distinct().toList(),
        said.isEmpty() ? !lastLine.isEmpty() : said.get(said.size() - 1).ordinaryAfter() > 0,
        decisive.isPresent() ? starting : messages.isOfStart(lastLine));
  }

  private RankSign sign(String message, Role role) {
    Optional<RankSign> known = messages.sign(message);
    if (known.isPresent() || role != Role.CRASH) {
      // A line of advice or of a warning may quote an error that did not happen.
      return known
          .filter(sign -> sign != RankSign.OWN_ERROR || role.compareTo(Role.ECHO) > 0)
          .orElse(RankSign.NONE);
    }
    return messages.isOfLibrary(message) ? RankSign.LIBRARY_ERROR : RankSign.OWN_ERROR;
  }

  /** What a process says after its first error is that error's consequence. */
  private List<Said> firstOfEachProcess() {
    Map<String, Said> first = new LinkedHashMap<>();
    List<Said> others = new ArrayList<>();
    for (Said each : said) {
      boolean stopped = first.values().stream().anyMatch(one -> one.sign() == RankSign.STOPPED);
      if (each.sign() == RankSign.NONE || stopped || wasSurvived(each)) {
        continue;
      }
      if (each.sign() == RankSign.LOOKUP_FAILS || each.sign() == RankSign.KILLED) {
        others.add(each);
      } else if (first.isEmpty() || !each.process().isEmpty()) {
        first.computeIfAbsent(each.process(), unused -> refined(each));
      }
    }
    others.addAll(0, first.values());
    return others;
  }

  private boolean wasSurvived(Said error) {
    if (error.sign() == RankSign.LOOKUP_FAILS) {
      return error.ordinaryAfter() > 0;
    }
    return error.sign() != RankSign.TIMED_OUT
        && error.sign() != RankSign.PEER_LOST
        && after(error).stream()
            .filter(next -> next.process().equals(error.process()) || error.process().isEmpty())
            .findFirst()
            .filter(next -> next.sign().isEcho())
            .filter(next -> error.ordinaryAfter() - next.ordinaryAfter() >= CAUGHT)
            .isPresent();
  }

  private Said refined(Said first) {
    if (first.sign() == RankSign.LIBRARY_ERROR) {
      return after(first).stream()
          .filter(next -> next.number() - first.number() <= REASON)
          .filter(next -> next.sign().isEcho() || next.sign() == RankSign.OWN_ERROR)
          .findFirst()
          .orElse(first);
    }
    if (first.sign() != RankSign.TIMED_OUT) {
      return first;
    }
    return said.stream()
        .filter(each -> each.process().equals(first.process()) && each.progress().isPresent())
        .findFirst()
        .filter(each -> each.progress().filter(at -> at.entered() == at.completed()).isPresent())
        .map(idle -> idle.as(RankSign.STALLED))
        .orElse(first);
  }

  private List<Said> after(Said one) {
    return said.subList(said.indexOf(one) + 1, said.size());
  }
}
