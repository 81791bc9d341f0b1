package dev.gpumedic.view.screen.widget;

import dev.gpumedic.assistant.BackgroundTask;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An answer that is asked for again whenever what it rests on changes. The last one stays in view.
 */
public final class LatestAnswer<T> {
  private final Supplier<BackgroundTask<T>> ask;
  private @Nullable BackgroundTask<T> pending;
  private @Nullable Object basis;
  private Optional<T> value = Optional.empty();
  private Optional<String> failure = Optional.empty();

  public LatestAnswer(Supplier<BackgroundTask<T>> ask) {
    this.ask = ask;
  }

  /** {@code restsOn} is compared by identity: comparing two diagnoses would take as long as one. */
  @SuppressWarnings("ReferenceEquality")
  public Optional<T> value(Object restsOn) {
    if (pending != null && !pending.isRunning()) {
      value = pending.value();
      failure = pending.failure();
      pending = null;
    }
    if (pending == null && basis != restsOn) {
      basis = restsOn;
      pending = ask.get();
    }
    return value;
  }

  public Optional<String> failure() {
    return failure;
  }
}
