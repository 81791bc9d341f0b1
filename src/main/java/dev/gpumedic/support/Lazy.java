package dev.gpumedic.support;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Computes a value once, when it is first wanted. A {@link Lasting} failure is remembered too. */
public final class Lazy<T> {
  /** Marks an exception that asking again would only throw again. */
  public interface Lasting {}

  private final Supplier<T> compute;

  // Not locked: the computation is pure, so a race only repeats it.
  private volatile @Nullable T value;
  private volatile @Nullable RuntimeException failure;

  public Lazy(Supplier<T> compute) {
    this.compute = compute;
  }

  public T get() {
    T known = value;
    if (known != null) {
      return known;
    }
    RuntimeException missing = failure;
    if (missing != null) {
      throw missing;
    }
    try {
      known = compute.get();
    } catch (RuntimeException thrown) {
      if (thrown instanceof Lasting) {
        failure = thrown;
      }
      throw thrown;
    }
    value = known;
    return known;
  }
}
