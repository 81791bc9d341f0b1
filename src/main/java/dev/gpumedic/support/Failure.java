package dev.gpumedic.support;

/** A failure that the user can act on: one sentence with the cause and the next step. */
public final class Failure extends RuntimeException {
  /** Decides the exit code. */
  public enum Sort {
    /** Wrong usage, an unreadable input, or a change that was not allowed. */
    USAGE,
    /** The work was tried and did not come out right. */
    NOT_DONE,
    /** No kubeconfig, an unreachable server, or credentials that it refuses. */
    CANNOT_RUN
  }

  private final Sort sort;
  private final String sentence;

  private Failure(Sort sort, String sentence) {
    super(sentence);
    this.sort = sort;
    this.sentence = sentence;
  }

  public static Failure usage(String sentence) {
    return new Failure(Sort.USAGE, sentence);
  }

  public static Failure notDone(String sentence) {
    return new Failure(Sort.NOT_DONE, sentence);
  }

  public static Failure cannotRun(String sentence) {
    return new Failure(Sort.CANNOT_RUN, sentence);
  }

  public Sort sort() {
    return sort;
  }

  public String sentence() {
    return sentence;
  }
}
