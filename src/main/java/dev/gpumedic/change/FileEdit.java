package dev.gpumedic.change;

import dev.gpumedic.support.Failure;

/** An edit to a host file, as an intent: evidence is redacted, and is never written back. */
public interface FileEdit {
  /** Absolute, on the node. */
  String path();

  /**
   * The file with the edit made and nothing else changed. Applying it twice equals applying it
   * once.
   *
   * @param before the raw file; empty if it does not exist
   * @throws Failure if the file cannot be edited safely
   */
  String apply(String before);
}
