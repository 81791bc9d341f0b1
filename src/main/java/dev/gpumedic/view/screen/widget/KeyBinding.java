package dev.gpumedic.view.screen.widget;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a key does. The hint bar and the help are drawn from these.
 *
 * @param hint its word in the hint bar; empty for one that only the help lists
 * @param dangerous whether it leads to a change, or to root on a node
 */
public record KeyBinding(
    List<String> keys, String hint, String description, boolean dangerous, Runnable action) {
  /** {@code keys} are separated by spaces. */
  public static KeyBinding of(String keys, String hint, String description, Runnable action) {
    return new KeyBinding(List.of(keys.split(" ", -1)), hint, description, false, action);
  }

  public static KeyBinding quiet(String keys, String description, Runnable action) {
    return of(keys, "", description, action);
  }

  public KeyBinding asDangerous() {
    return new KeyBinding(keys, hint, description, true, action);
  }

  public Tone tone() {
    return dangerous ? Tone.WARN : Tone.ACCENT;
  }

  /** A key belongs to the first binding that names it. */
  public static List<KeyBinding> withoutShadowed(List<KeyBinding> bindings) {
    Set<String> taken = new HashSet<>();
    List<KeyBinding> left = new ArrayList<>();
    for (KeyBinding each : bindings) {
      List<String> free = each.keys.stream().filter(taken::add).toList();
      if (!free.isEmpty()) {
        left.add(new KeyBinding(free, each.hint, each.description, each.dangerous, each.action));
      }
    }
    return left;
  }
}
