package dev.gpumedic.assistant;

import dev.gpumedic.support.Failure;
import java.util.Optional;
import java.util.function.Supplier;

/** Work that runs off the drawing thread. A view looks at it whenever it draws. */
public final class BackgroundTask<T> {
  private volatile Optional<T> value = Optional.empty();
  private volatile Optional<String> failure = Optional.empty();

  BackgroundTask() {}

  public Optional<T> value() {
    return value;
  }

  /** The sentence that says why there will be no value. */
  public Optional<String> failure() {
    return failure;
  }

  public boolean isRunning() {
    return value.isEmpty() && failure.isEmpty();
  }

  void run(Supplier<T> work) {
    try {
      value = Optional.of(work.get());
    } catch (RuntimeException thrown) {
      failure = Optional.of(sentence(thrown));
    }
  }

  static String sentence(RuntimeException thrown) {
    return thrown instanceof Failure known
        ? known.sentence()
        : "This is a bug in gpumedic: " + thrown + ".";
  }
}
