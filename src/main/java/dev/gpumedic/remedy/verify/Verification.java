package dev.gpumedic.remedy.verify;

import dev.gpumedic.diagnosis.Finding;
import java.time.Duration;
import java.util.List;

/** Says whether a fix has done its job. It is asked again until it has, or its patience ends. */
@FunctionalInterface
public interface Verification {
  /** For an undo, which has no symptom to watch. */
  Verification NONE = () -> new Check(State.NOT_CHECKABLE, "", List.of());

  /** How things stand. */
  enum State {
    MENDED,
    NOT_YET,
    /** Something that was well has been lost, which no wait would mend. */
    WORSE,
    /** The cause is gone, and another keeps the symptom there. */
    UNCOVERED,
    /** No wait would tell, as when a cordon contains a fault that it cannot mend. */
    NOT_CHECKABLE
  }

  /**
   * One look.
   *
   * @param seen what it saw, as a sentence
   * @param uncovered the faults that the mended one was hiding
   */
  record Check(State state, String seen, List<Finding> uncovered) {
    public static Check mended(String seen) {
      return new Check(State.MENDED, seen, List.of());
    }

    public static Check notYet(String seen) {
      return new Check(State.NOT_YET, seen, List.of());
    }
  }

  Check check();

  default Duration patience() {
    return Duration.ofMinutes(3);
  }

  /** The same, with other patience. */
  default Verification waiting(Duration time) {
    Verification original = this;
    return new Verification() {
      @Override
      public Check check() {
        return original.check();
      }

      @Override
      public Duration patience() {
        return time;
      }
    };
  }
}
