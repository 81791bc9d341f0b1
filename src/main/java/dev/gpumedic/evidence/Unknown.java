package dev.gpumedic.evidence;

import dev.gpumedic.support.Lazy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The third answer. A fact throws it when it touches unread evidence, so missing evidence can never
 * pass for an empty list or a false condition.
 */
public final class Unknown extends RuntimeException implements Lazy.Lasting {
  /**
   * Something that no further read can supply, such as a host file that does not parse.
   *
   * @param failure whether it counts as a failed read, so that the cluster is not called healthy
   * @param basic whether so much rests on it that no cause above it can be confirmed
   */
  public record Gap(String what, String why, boolean failure, boolean basic) {}

  private final Set<Need> needs;
  private final Set<Gap> gaps;

  private Unknown(Set<Need> needs, Set<Gap> gaps) {
    super(null, null, false, false);
    this.needs = needs;
    this.gaps = gaps;
  }

  public static Unknown needing(Need need) {
    return new Unknown(Set.of(need), Set.of());
  }

  public static Unknown because(String what, String why) {
    return new Unknown(Set.of(), Set.of(new Gap(what, why, false, false)));
  }

  public static Unknown failed(String what, String why) {
    return new Unknown(Set.of(), Set.of(new Gap(what, why, true, false)));
  }

  /** The same gaps, as ones that keep every later step's cause from being confirmed. */
  public Unknown basic() {
    Set<Gap> marked = new LinkedHashSet<>();
    gaps.forEach(gap -> marked.add(new Gap(gap.what(), gap.why(), gap.failure(), true)));
    return new Unknown(needs, marked);
  }

  public static Unknown ofAll(Collection<Unknown> unknowns) {
    Set<Need> needs = new LinkedHashSet<>();
    Set<Gap> gaps = new LinkedHashSet<>();
    for (Unknown unknown : unknowns) {
      needs.addAll(unknown.needs);
      gaps.addAll(unknown.gaps);
    }
    return new Unknown(needs, gaps);
  }

  /** Maps every item, and asks for all that they need in one round, not one round for each. */
  public static <T, R> List<R> mapAll(Collection<T> items, Function<T, R> read) {
    List<R> results = new ArrayList<>();
    List<Unknown> unknowns = new ArrayList<>();
    items.forEach(item -> askToRun(unknowns::add, () -> results.add(read.apply(item))));
    if (!unknowns.isEmpty()) {
      throw ofAll(unknowns);
    }
    return results;
  }

  /** Asks for it: what the value lacks goes to the asker, who sees that it is read or reported. */
  public static <T> Optional<T> askFor(Consumer<Unknown> asker, Supplier<T> read) {
    try {
      return Optional.of(read.get());
    } catch (Unknown unknown) {
      asker.accept(unknown);
      return Optional.empty();
    }
  }

  /** The same, for a read that returns nothing. */
  public static void askToRun(Consumer<Unknown> asker, Runnable read) {
    try {
      read.run();
    } catch (Unknown unknown) {
      asker.accept(unknown);
    }
  }

  /** Uses it if it is known already, and asks for nothing. */
  public static <T> Optional<T> ifKnown(Supplier<T> read) {
    return askFor(unknown -> {}, read);
  }

  public Set<Need> needs() {
    return needs;
  }

  public Set<Gap> gaps() {
    return gaps;
  }

  @Override
  public String getMessage() {
    return "needs " + needs + ", lacks " + gaps;
  }
}
