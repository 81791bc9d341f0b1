package dev.gpumedic.change;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.text.ShellWords;
import java.util.List;
import java.util.Set;

/**
 * What a fix or an undo does to running pods, directly or through a controller.
 *
 * @param spared what its finding names: those pods are broken already, so it may end them
 */
public record Reach(List<Effect> effects, Set<Ref> spared) {
  public static final Reach NONE = new Reach(List.of(), Set.of());

  /**
   * One response to a change.
   *
   * @param what a sentence without its full stop
   * @param ends the users' running pods that it ends
   * @param known false if what it ends could not be worked out
   */
  public record Effect(String what, List<Ref> ends, boolean known) {
    public static Effect harmless(String what) {
      return new Effect(what, List.of(), true);
    }

    public static Effect unknown(String why) {
      return new Effect(why, List.of(), false);
    }
  }

  /** The users' running pods that it ends, apart from the spared ones. */
  public List<Ref> disrupts() {
    return effects.stream()
        .flatMap(effect -> disrupts(effect).stream())
        .distinct()
        .sorted()
        .toList();
  }

  public boolean isKnown() {
    return effects.stream().allMatch(Effect::known);
  }

  public boolean isDisruptive() {
    return !isKnown() || effects.stream().anyMatch(effect -> !disrupts(effect).isEmpty());
  }

  /** A sentence for each effect that makes it disruptive. */
  public List<String> warnings() {
    return effects.stream()
        .filter(effect -> !effect.known() || !disrupts(effect).isEmpty())
        .map(
            effect ->
                effect.what()
                    + (effect.known()
                        ? ". That ends "
                            + Words.list(disrupts(effect).stream().map(Ref::toString).toList())
                            + "."
                        : ", so this may stop running pods."))
        .distinct()
        .toList();
  }

  /** The warnings, to stand above commands or in a file. */
  public List<String> comments() {
    return warnings().stream().map(warning -> ShellWords.comment("WARNING: " + warning)).toList();
  }

  /** What controllers do that disrupts nobody, a sentence each. */
  public List<String> sideEffects() {
    return effects.stream()
        .filter(effect -> effect.known() && disrupts(effect).isEmpty())
        .map(effect -> effect.what() + ".")
        .distinct()
        .toList();
  }

  /** Such as "ends 2 running pods"; only for one that is disruptive. */
  public String phrase() {
    int count = disrupts().size();
    return count == 0
        ? "may stop running pods"
        : "ends " + (isKnown() ? "" : "at least ") + Words.count(count, "running pod");
  }

  private List<Ref> disrupts(Effect effect) {
    return effect.ends().stream().filter(pod -> !spared.contains(pod)).toList();
  }
}
