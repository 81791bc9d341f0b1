package dev.gpumedic.evidence;

/** What a command printed, standard error included, and how it ended. */
public record CommandOutput(String text, int exit) {
  public static final int NOT_INSTALLED = 127;

  /** The host script gave up waiting for the command. */
  public static final int ABANDONED = 124;

  public boolean succeeded() {
    return exit == 0;
  }
}
