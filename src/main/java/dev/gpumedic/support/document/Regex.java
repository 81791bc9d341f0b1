package dev.gpumedic.support.document;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A table's RE2 pattern, written as one or as a list of alternatives. None matches nothing. */
public record Regex(Pattern pattern) {
  static Regex anyOf(List<?> forms) {
    return new Regex(
        Pattern.compile(
            forms.isEmpty()
                ? "[^\\s\\S]"
                : forms.stream().map(form -> "(?:" + form + ")").collect(Collectors.joining("|"))));
  }

  public boolean finds(String text) {
    return pattern.matcher(text).find();
  }

  /** Whether all of the text matches. */
  public boolean matches(String text) {
    return pattern.matches(text);
  }

  /** The first group that took part in the first match, or else that whole match. */
  public Optional<String> first(String text) {
    Matcher matcher = pattern.matcher(text);
    if (!matcher.find()) {
      return Optional.empty();
    }
    for (int group = 1; group <= matcher.groupCount(); group++) {
      if (matcher.group(group) != null) {
        return Optional.of(matcher.group(group));
      }
    }
    return Optional.of(matcher.group());
  }
}
