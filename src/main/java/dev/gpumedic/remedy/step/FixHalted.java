package dev.gpumedic.remedy.step;

import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.support.Failure;
import java.util.function.Supplier;

/** Ends a fix at the step that cannot go on. */
public final class FixHalted extends RuntimeException {
  private final FixOutcome.Status status;
  private final String sentence;
  private final String diff;

  /** {@code status} is {@code REFUSED} only if the step has changed nothing. */
  FixHalted(FixOutcome.Status status, String sentence, String diff) {
    super(sentence);
    this.status = status;
    this.sentence = sentence;
    this.diff = diff;
  }

  public static FixHalted refused(String sentence) {
    return new FixHalted(FixOutcome.Status.REFUSED, sentence, "");
  }

  /** {@code since} is such as "the preview". */
  static FixHalted changed(String what, String since, String diff) {
    return new FixHalted(
        FixOutcome.Status.REFUSED,
        what + " has changed since " + since + ", so gpumedic leaves it alone.",
        diff);
  }

  /** Runs some work, and turns every failure that the user can act on into a halt. */
  public static <T> T during(FixOutcome.Status unsure, Supplier<T> work) {
    try {
      return work.get();
    } catch (ApiError error) {
      // Only a 4xx says that the server did not do it.
      throw new FixHalted(
          error.status() / 100 == 4 ? FixOutcome.Status.REFUSED : unsure,
          "The API server said: " + Redaction.text(error.said()) + ".",
          "");
    } catch (Failure failure) {
      throw new FixHalted(unsure, failure.sentence(), "");
    }
  }

  public FixOutcome.Status status() {
    return status;
  }

  public String sentence() {
    return sentence;
  }

  public String diff() {
    return diff;
  }

  public FixObstacle obstacle() {
    return new FixObstacle(FixObstacle.Sort.REFUSED, sentence, diff);
  }
}
