package dev.gpumedic.support;

import java.util.AbstractMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A fact that holds only the entries that were read, so a missing key may be unknown. */
public final class PartialMap extends AbstractMap<String, String> {
  private final Map<String, String> known;
  private final Consumer<String> requireAbsent;

  /** {@code requireAbsent} throws unless the key is known not to exist. */
  public PartialMap(Map<String, String> known, Consumer<String> requireAbsent) {
    this.known = known;
    this.requireAbsent = requireAbsent;
  }

  /** As a playbook looks a key up: empty only if it is known not to exist. */
  public Optional<String> lookUp(String key) {
    if (!known.containsKey(key)) {
      requireAbsent.accept(key);
    }
    return Optional.ofNullable(known.get(key));
  }

  @Override
  public @Nullable String get(Object key) {
    return known.get(key);
  }

  @Override
  public Set<Entry<String, String>> entrySet() {
    return known.entrySet();
  }
}
