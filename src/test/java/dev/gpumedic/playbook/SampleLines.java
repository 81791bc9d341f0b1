package dev.gpumedic.playbook;

import com.google.re2j.Pattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;

/** Makes up a line for a pattern, by a random walk through the syntax that signatures use. */
final class SampleLines {
  private static final String CHARACTERS = "x7 A-.:/\"'|";
  private static final java.util.regex.Pattern ITEM =
      java.util.regex.Pattern.compile(
          "(?s)\\(\\?[a-zA-Z-]+\\)|\\((?:\\?[a-zA-Z-]*:|\\?P<\\w+>)?|\\[\\^?]?(?:\\\\.|[^]])*]|\\\\.|.");
  private static final java.util.regex.Pattern REPETITION =
      java.util.regex.Pattern.compile("(?:([*?])|\\+|\\{(\\d+),?\\d*})\\??");

  private final String pattern;
  private final Random random;
  private int at;

  private SampleLines(String pattern, Random random) {
    this.pattern = pattern;
    this.random = random;
  }

  /** It may still fail to match, as where a word boundary falls between two letters. */
  static String draw(String pattern, Random random) {
    return new SampleLines(pattern, random).alternatives();
  }

  private String alternatives() {
    List<StringBuilder> branches = new ArrayList<>(List.of(new StringBuilder()));
    Matcher item = ITEM.matcher(pattern);
    while (item.find(at)) {
      at = item.end();
      String written = item.group();
      if (written.equals(")")) {
        break;
      }
      if (written.equals("|")) {
        branches.add(new StringBuilder());
      } else {
        String text = text(written);
        branches.get(branches.size() - 1).append(text.repeat(times()));
      }
    }
    return branches.get(random.nextInt(branches.size())).toString();
  }

  private String text(String item) {
    if (item.matches("\\(\\?.*\\)|[$^]|\\\\[bBAz]")) {
      return "";
    } else if (item.startsWith("(")) {
      return alternatives();
    } else if (item.length() == 1) {
      return item.equals(".") ? " " : item;
    }
    Pattern one = Pattern.compile(item);
    return (CHARACTERS + item + "\n")
        .chars()
        .mapToObj(Character::toString)
        .filter(one::matches)
        .findFirst()
        .orElse("");
  }

  private int times() {
    Matcher repetition = REPETITION.matcher(pattern).region(at, pattern.length());
    if (!repetition.lookingAt()) {
      return 1;
    }
    at = repetition.end();
    if (repetition.group(2) != null) {
      return Integer.parseInt(repetition.group(2));
    }
    return repetition.group(1) == null ? 1 : random.nextInt(2);
  }
}
