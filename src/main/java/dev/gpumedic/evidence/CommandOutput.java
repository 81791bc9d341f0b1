package dev.gpumedic.evidence;

import dev.gpumedic.support.Fact;

/** What a command printed, standard error included, and how it ended. */
public record CommandOutput(
    @Fact("What it printed") String text,
    @Fact("Its exit status; 127 if it is not installed, 124 if it did not end") int exit) {
  public static final int NOT_INSTALLED = 127;

  /** The host script gave up waiting for the command. */
  public static final int ABANDONED = 124;

  @Fact("Whether it ended with status 0")
  public boolean succeeded() {
    return exit == 0;
  }
}
