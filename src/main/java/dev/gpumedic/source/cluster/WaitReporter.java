package dev.gpumedic.source.cluster;

/** Tells a person what is being waited for. */
public interface WaitReporter {
  /** Replaces what was shown before; empty when the wait is over. */
  void show(String doing);

  /** A sentence that must not be missed. */
  void warn(String sentence);
}
