package dev.gpumedic.view.screen.widget;

import dev.gpumedic.change.Reach;
import dev.gpumedic.change.Risk;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.diagnosis.StackVerdicts;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.spec.Layer;
import dev.gpumedic.playbook.spec.Severity;
import dev.gpumedic.support.Words;
import dev.gpumedic.view.report.Phrases;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The small signs that every view shares. A mark carries the meaning; colour only adds to it. */
public final class Symbols {
  private static final String SPINNER = "◐◓◑◒";
  public static final int SPIN_MILLIS = 120;

  private Symbols() {}

  public static Line of(Verdict verdict) {
    return Line.of(
        switch (verdict) {
          case PASSED -> "✓";
          case FAILED -> "✗";
          case UNKNOWN -> "?";
          case SKIPPED -> "·";
        },
        Tone.of(verdict));
  }

  public static Line of(Severity severity) {
    return Line.of(severity == Severity.WARNING ? "WARN" : severity.name(), Tone.of(severity));
  }

  public static Line of(Risk risk, boolean decision, Reach reach) {
    return Line.of(
        Phrases.risk(risk, decision, reach),
        reach.isDisruptive()
            ? Tone.BAD
            : switch (risk) {
              case SAFE -> decision ? Tone.WARN : Tone.GOOD;
              case RESTART, NODE -> Tone.WARN;
              case MANUAL -> Tone.FAINT;
            });
  }

  /** The stack from the bottom up, and the pods that suffer. */
  public static Line chain(Map<Layer, Verdict> chain, List<Ref> pods, int width) {
    List<Line> layers =
        StackVerdicts.upToBreak(chain).entrySet().stream()
            .filter(link -> pods.isEmpty() || link.getKey() != Layer.POD)
            .map(
                link ->
                    of(link.getValue())
                        .add(
                            " " + Words.of(link.getKey()),
                            link.getValue() == Verdict.FAILED ? Tone.BAD : Tone.PLAIN))
            .toList();
    List<Line> links =
        pods.isEmpty()
            ? layers
            : Stream.concat(
                    layers.stream(), Stream.of(of(Verdict.FAILED).add(" " + tally(pods), Tone.BAD)))
                .toList();
    Line roomy = Line.join(links, Line.of(" ── ", Tone.FAINT));
    return roomy.width() <= width ? roomy : Line.join(links, Line.blank(2));
  }

  public static Line spinner(Instant now) {
    return Line.of(
        String.valueOf(
            SPINNER.charAt(Math.floorMod(now.toEpochMilli() / SPIN_MILLIS, SPINNER.length()))),
        Tone.ACCENT);
  }

  public static Line finding(Finding finding) {
    return Line.of(finding.summary(), Tone.of(finding.severity()))
        .add(finding.isConfirmed() ? "" : " (likely)", Tone.FAINT);
  }

  /** A key, and what it does. */
  public static Line key(String key, String does) {
    return Line.of(key, Tone.ACCENT).add(" " + does, Tone.FAINT);
  }

  public static List<Line> quote(Quote quote) {
    List<Line> text = PaneLayout.split(quote.text().replaceAll("(?<=\\S) {3,}", " "), Tone.PLAIN);
    if (quote.source().isEmpty()) {
      return text;
    }
    Line source = Line.of(quote.source() + ": ", Tone.FAINT);
    return text.size() == 1
        ? List.of(source.add(text.get(0)))
        : Stream.concat(Stream.of(source), text.stream()).toList();
  }

  public static List<Line> diff(String diff) {
    return diff.lines()
        .filter(line -> !line.startsWith("+++ "))
        .map(
            line ->
                line.startsWith("--- ")
                    ? Line.of(line.substring(4), Tone.STRONG)
                    : Line.of(
                        line,
                        line.startsWith("@@")
                            ? Tone.FAINT
                            : line.startsWith("+")
                                ? Tone.GOOD
                                : line.startsWith("-") ? Tone.BAD : Tone.PLAIN))
        .toList();
  }

  public static List<Line> commands(List<String> commands) {
    return commands.stream()
        .flatMap(String::lines)
        .map(line -> Line.of(line, line.startsWith("#") ? Tone.FAINT : Tone.PLAIN))
        .toList();
  }

  public static List<Line> yaml(String yaml) {
    Pattern key = Pattern.compile("[ -]*[\\w./-]+:(?= |$)");
    return yaml.lines()
        .map(
            line -> {
              Matcher found = key.matcher(line);
              return found.lookingAt()
                  ? Line.of(found.group(), Tone.ACCENT).add(line.substring(found.end()))
                  : Line.of(line);
            })
        .toList();
  }

  /** Such as "3 nodes" or "2 pods, 1 node". */
  public static String tally(List<Ref> refs) {
    return refs.stream()
        .collect(Collectors.groupingBy(Ref::kind, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .map(kind -> Words.count(kind.getValue(), kind.getKey()))
        .collect(Collectors.joining(", "));
  }

  public static List<Ref> pods(List<Ref> refs) {
    return refs.stream().filter(ref -> ref.is(Kinds.POD)).toList();
  }

  public static String names(List<Ref> refs) {
    return Words.list(refs.stream().map(Ref::toString).toList());
  }
}
