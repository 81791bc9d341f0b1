package dev.gpumedic.evidence.kube;

import dev.gpumedic.support.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A label selector. An empty one matches everything. */
public record LabelSelector(Map<String, String> matchLabels, List<Requirement> matchExpressions) {
  public static final LabelSelector EVERYTHING = new LabelSelector(Map.of(), List.of());

  private static final Pattern COMMA_OUTSIDE_PARENTHESES = Pattern.compile(",(?![^(]*\\))");
  private static final Pattern TERM =
      Pattern.compile(
          "(!?)\\s*([\\w./-]+)(?:\\s*(==?|!=)\\s*([\\w.-]*)|\\s+(in|notin)\\s*\\(([^)]*)\\))?");

  public static LabelSelector of(Map<String, String> labels) {
    return new LabelSelector(labels, List.of());
  }

  /** Reads kubectl's {@code -l} syntax. */
  public static LabelSelector parse(String text) {
    return text.isBlank()
        ? EVERYTHING
        : new LabelSelector(
            Map.of(),
            COMMA_OUTSIDE_PARENTHESES.splitAsStream(text).map(LabelSelector::term).toList());
  }

  private static Requirement term(String text) {
    Matcher term = TERM.matcher(text.strip());
    if (!term.matches() || (!term.group(1).isEmpty() && term.end(2) != term.end())) {
      throw Failure.usage(
          "\""
              + text
              + "\" is not a label selector; write key=value, key!=value, key, !key or key in (a,b).");
    }
    String key = term.group(2);
    if (term.group(3) != null) {
      return new Requirement(
          key, term.group(3).equals("!=") ? "NotIn" : "In", List.of(term.group(4)));
    }
    if (term.group(5) != null) {
      List<String> values = Stream.of(term.group(6).split(",", -1)).map(String::strip).toList();
      return new Requirement(key, term.group(5).equals("in") ? "In" : "NotIn", values);
    }
    return new Requirement(key, term.group(1).isEmpty() ? "Exists" : "DoesNotExist", List.of());
  }

  public List<Requirement> requirements() {
    List<Requirement> all = new ArrayList<>();
    matchLabels.forEach((key, value) -> all.add(new Requirement(key, "In", List.of(value))));
    all.addAll(matchExpressions);
    return all;
  }

  public boolean matches(Map<String, String> labels) {
    return labels.entrySet().containsAll(matchLabels.entrySet())
        && matchExpressions.stream().allMatch(requirement -> requirement.matches(labels));
  }

  @Override
  public String toString() {
    return requirements().stream().map(Requirement::toString).collect(Collectors.joining(","));
  }
}
