package dev.gpumedic.facts.health;

/** The way in which a pod is unwell, as its state shows it. */
public enum Ailment {
  NONE,
  /** A scheduling gate or a queue keeps it from the scheduler. */
  HELD,
  UNSCHEDULED,
  /** It has a node, and its containers have not been created. */
  NOT_STARTED,
  /** It has failed or was evicted, or a container crashes or cannot be pulled or created. */
  FAILING,
  /** It is Ready just now, between one restart and the next. */
  RESTARTING,
  NOT_READY,
  STUCK_TERMINATING,
  /** A vendor's tool fails inside it. */
  CHECK_FAILED
}
