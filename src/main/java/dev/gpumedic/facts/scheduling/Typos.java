package dev.gpumedic.facts.scheduling;

import dev.gpumedic.support.Spelling;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells a slip of the keys from another name: "trainig" means "training", "A100" never "H100". */
final class Typos {
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^a-z0-9]+");
  private static final int SHORTEST_MISSPELT = 4;

  private Typos() {}

  /** Whether they differ only in case, punctuation, or the spelling of their longer words. */
  static boolean misspells(String typed, String meant) {
    List<String> ours = words(typed);
    List<String> theirs = words(meant);
    return String.join("", ours).equals(String.join("", theirs))
        || (ours.size() == theirs.size()
            && IntStream.range(0, ours.size())
                .allMatch(at -> isSlip(ours.get(at), theirs.get(at))));
  }

  /** Whether it is a part of the longer name, as NVIDIA-A100 is of NVIDIA-A100-80GB-PCIe. */
  static boolean shortens(String typed, String meant) {
    return !words(typed).isEmpty() && words(meant).containsAll(words(typed));
  }

  private static boolean isSlip(String typed, String meant) {
    return typed.equals(meant)
        || ((typed + meant).chars().allMatch(Character::isLetter)
            && (swapsTwo(typed, meant)
                || (meant.length() >= SHORTEST_MISSPELT && Spelling.distance(typed, meant) == 1)));
  }

  private static boolean swapsTwo(String typed, String meant) {
    return Spelling.distance(typed, meant) == 2
        && Arrays.equals(typed.chars().sorted().toArray(), meant.chars().sorted().toArray());
  }

  private static List<String> words(String name) {
    return BETWEEN_WORDS
        .splitAsStream(name.toLowerCase(Locale.ROOT))
        .filter(word -> !word.isEmpty())
        .toList();
  }
}
