package dev.gpumedic.change;

/** What a change can disturb, the least first. */
public enum Risk {
  /** Adds or relabels. */
  SAFE,
  /** Restarts pods. */
  RESTART,
  /** Changes the host. */
  NODE,
  /** Shown, never run. */
  MANUAL;

  /** For programs, which may apply whatever is safe: a decision never is, nor what ends pods. */
  public Risk reported(boolean decision, Reach reach) {
    return (decision || reach.isDisruptive()) && this == SAFE ? RESTART : this;
  }
}
