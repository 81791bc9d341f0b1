package dev.gpumedic.remedy.step;

/** A line that says what is happening while a fix is applied. */
public record FixProgress(Stage stage, String text) {
  /** In the order in which they come. */
  public enum Stage {
    CHECKING,
    APPLYING,
    /** A node that did not take a change is putting its files back. */
    RESTORING,
    VERIFYING
  }
}
