package dev.gpumedic.support;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Finds what a mistyped name was meant to be. */
public final class Spelling {
  private Spelling() {}

  /** Up to three names that are close to {@code typed}, the closest first. */
  public static List<String> names(String typed, Collection<String> known) {
    String wanted = typed.toLowerCase(Locale.ROOT);
    int tolerance = Math.max(2, wanted.length() / 3);
    Map<String, Integer> distances = new TreeMap<>();
    for (String name : known) {
      String candidate = name.toLowerCase(Locale.ROOT);
      int distance = distance(wanted, candidate);
      if (distance <= tolerance || (wanted.length() > 2 && candidate.contains(wanted))) {
        distances.put(name, distance);
      }
    }
    int least = distances.values().stream().min(Comparator.naturalOrder()).orElse(0);
    return distances.entrySet().stream()
        .filter(entry -> least > 1 || entry.getValue() == least)
        .sorted(Map.Entry.comparingByValue())
        .limit(3)
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The three closest names, however far they are. */
  public static List<String> closest(String typed, Collection<String> known) {
    String wanted = typed.toLowerCase(Locale.ROOT);
    return known.stream()
        .sorted(Comparator.comparing(name -> distance(wanted, name.toLowerCase(Locale.ROOT))))
        .limit(3)
        .toList();
  }

  /** " Did you mean a or b?", or nothing when no name is close. */
  public static String hint(String typed, Collection<String> known) {
    List<String> names = names(typed, known);
    return names.isEmpty() ? "" : " Did you mean " + String.join(" or ", names) + "?";
  }

  /** The number of single-character edits between two names. */
  public static int distance(String one, String other) {
    int[] above = IntStream.rangeClosed(0, other.length()).toArray();
    for (int row = 1; row <= one.length(); row++) {
      int[] current = new int[above.length];
      current[0] = row;
      for (int column = 1; column < above.length; column++) {
        int replace = above[column - 1] + (one.charAt(row - 1) == other.charAt(column - 1) ? 0 : 1);
        current[column] = Math.min(replace, Math.min(above[column], current[column - 1]) + 1);
      }
      above = current;
    }
    return above[other.length()];
  }
}
