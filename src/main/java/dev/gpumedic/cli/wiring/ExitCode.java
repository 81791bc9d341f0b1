package dev.gpumedic.cli.wiring;

import dev.gpumedic.support.Failure;

/** The exit codes, which are a public contract. */
public final class ExitCode {
  public static final int DONE = 0;

  /** A finding, a fix that did not verify, a blocked plan, a workload that does not fit. */
  public static final int NOT_WELL = 1;

  public static final int USAGE = 2;

  /** No finding, but a read that the diagnosis needed failed. */
  public static final int INCOMPLETE = 3;

  public static final int CANNOT_RUN = 4;

  private ExitCode() {}

  public static int of(Failure failure) {
    return switch (failure.sort()) {
      case USAGE -> USAGE;
      case NOT_DONE -> NOT_WELL;
      case CANNOT_RUN -> CANNOT_RUN;
    };
  }
}
