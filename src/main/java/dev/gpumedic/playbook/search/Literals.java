package dev.gpumedic.playbook.search;

import java.util.List;
import java.util.function.Predicate;

/** The plain texts, in lower case, without which a pattern cannot match. */
sealed interface Literals {
  /** Rules out no text. */
  Literals NONE = new All(List.of());

  boolean foundBy(Predicate<String> holds);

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
