package dev.gpumedic.support.text;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a ticket, a mail or a CI log has put before every line of a paste.
 *
 * @param stamped whether each line starts with a time
 * @param prefix the quote marks and indentation after that
 */
public record Margin(boolean stamped, String prefix) {
  public static final Margin NONE = new Margin(false, "");

  /** As GitHub, GitLab, Jenkins and Azure Pipelines write it, with GitHub's job and step. */
  private static final Pattern STAMP =
      Pattern.compile(
          "(?:[^\\t]{1,200}\\t[^\\t]{1,200}\\t)?\\[?(?:\\d{4}-\\d\\d-\\d\\d[T ])?\\d\\d:\\d\\d:\\d\\d[\\d.,]*+(?:Z|[+-]\\d\\d:?\\d\\d)?\\]?(?: \\d\\d[OE])? ?");

  private static final Pattern FIRST_LINE =
      Pattern.compile(
          "([>|\\s]*+)(?:Name:\\s++\\S++\\s*+$|(?:- )?(?:apiVersion|kind): |[{\\[]\\s*+$|\\{\\s*+\"|==== START )");

  private static final Pattern YAML_KEY =
      Pattern.compile("\\s*+(?:- )?[a-z][\\w./-]*+:(?: |$)|\\s++\\S");

  /**
   * The margin of a line that starts kubectl's output or a manifest, unless it is only nested in
   * other YAML.
   */
  public static Optional<Margin> startedBy(String line, String lineBefore) {
    Matcher stamp = STAMP.matcher(line);
    boolean stamped = stamp.lookingAt();
    Matcher first = FIRST_LINE.matcher(stamped ? line.substring(stamp.end()) : line);
    if (!first.lookingAt()) {
      return Optional.empty();
    }
    Margin margin = new Margin(stamped, first.group(1));
    boolean nested =
        !stamped
            && !margin.prefix.isEmpty()
            && margin.prefix.isBlank()
            && !lineBefore.startsWith(margin.prefix + "$")
            && YAML_KEY.matcher(lineBefore).lookingAt()
            && lineBefore.contains(":");
    return nested ? Optional.empty() : Optional.of(margin);
  }

  /** The line without it; empty for a line that lacks it, which ends the paste. */
  public Optional<String> removeFrom(String line) {
    String rest = line;
    if (stamped && !line.isBlank()) {
      Matcher stamp = STAMP.matcher(line);
      if (!stamp.lookingAt()) {
        return Optional.empty();
      }
      rest = line.substring(stamp.end());
    }
    if (rest.startsWith(prefix)) {
      return Optional.of(rest.substring(prefix.length()));
    }
    return prefix.startsWith(rest.stripTrailing()) ? Optional.of("") : Optional.empty();
  }
}
