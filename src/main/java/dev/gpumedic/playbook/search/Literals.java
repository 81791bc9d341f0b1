package dev.gpumedic.playbook.search;

import java.util.List;
import java.util.function.Predicate;

/** The plain texts, in lower case, without which a pattern cannot match. */
sealed interface Literals {
  /** Rules out no text. */
  Literals NONE = new All(List.of());

  boolean foundBy(Predicate<String> holds);

  /** Without the alternatives that a text lacks, for searching its parts. */
  static Literals narrowed(Literals literals, Predicate<String> holds) {
    if (literals instanceof All all) {
      return new All(all.parts().stream().map(part -> narrowed(part, holds)).toList());
    }
    return literals instanceof Any any
        ? new Any(
            any.parts().stream()
                .filter(part -> part.foundBy(holds))
                .map(part -> narrowed(part, holds))
                .toList())
        : literals;
  }

  record One(String text) implements Literals {
    @Override
    public boolean foundBy(Predicate<String> holds) {
      return holds.test(text);
    }
  }

  record All(List<Literals> parts) implements Literals {
    @Override
    public boolean foundBy(Predicate<String> holds) {
      for (Literals part : parts) {
        if (!part.foundBy(holds)) {
          return false;
        }
      }
      return true;
    }
  }

  record Any(List<Literals> parts) implements Literals {
    @Override
    public boolean foundBy(Predicate<String> holds) {
      for (Literals part : parts) {
        if (part.foundBy(holds)) {
          return true;
        }
      }
      return false;
    }
  }
}
