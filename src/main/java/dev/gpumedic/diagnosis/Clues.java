package dev.gpumedic.diagnosis;

import dev.gpumedic.playbook.spec.Layer;
import dev.gpumedic.support.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a finding offers in place of a cause, when no playbook knows one.
 *
 * @param passed the checks that ran on evidence and passed, from the bottom of the stack up
 * @param changes what changed just before, the newest first
 * @param next commands that look further
 * @param teach the command that starts a site playbook, if the finding quotes a line to match
 */
public record Clues(
    List<Passed> passed, List<String> changes, List<String> next, Optional<String> teach) {
  public static final Clues NONE = new Clues(List.of(), List.of(), List.of(), Optional.empty());

  private static final int MOST_LISTED = 5;

  /** A check, in one line. */
  public record Passed(Optional<Layer> layer, String text) {}

  /** The checks in a few lines: many are counted by layer. */
  public List<String> checksInBrief() {
    if (passed.size() <= MOST_LISTED) {
      return checks();
    }
    Map<Layer, Long> counts =
        passed.stream()
            .flatMap(each -> each.layer().stream())
            .collect(Collectors.groupingBy(layer -> layer, TreeMap::new, Collectors.counting()));
    String counted =
        counts.entrySet().stream()
            .map(each -> Words.of(each.getKey()) + " " + each.getValue())
            .collect(Collectors.joining(", ", "Checks by layer: ", " (-o markdown lists them)"));
    return Stream.concat(
            Stream.of(counted),
            passed.stream().filter(each -> each.layer().isEmpty()).map(Passed::text))
        .toList();
  }

  public List<String> checks() {
    return passed.stream().map(Passed::text).toList();
  }
}
