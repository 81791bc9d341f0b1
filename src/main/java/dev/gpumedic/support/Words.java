package dev.gpumedic.support;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Counts, lists and ages, as a sentence has them. */
public final class Words {
  private static final int LISTED = 6;

  private Words() {}

  /** "1 GPU", "4 GPUs". */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** "a, b and c"; a long list ends in "and 34 more". */
  public static String list(List<String> items) {
    if (items.size() < 2) {
      return String.join("", items);
    }
    int named = items.size() > LISTED ? LISTED - 1 : items.size() - 1;
    String last = items.size() > LISTED ? (items.size() - named) + " more" : items.get(named);
    return String.join(", ", items.subList(0, named)) + " and " + last;
  }

  /** "45 s", "12 min", "3 h", "5 days". A time ahead of the clock has no age yet. */
  public static String age(Duration age) {
    if (age.toMinutes() < 2) {
      return Math.max(0, age.toSeconds()) + " s";
    } else if (age.toHours() < 2) {
      return age.toMinutes() + " min";
    }
    return age.toDays() < 2 ? age.toHours() + " h" : count(age.toDays(), "day");
  }

  /** An enum constant as reports and playbooks spell it: lower case, with hyphens. */
  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
