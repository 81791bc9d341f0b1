package dev.gpumedic.fleet;

/** What the screen can start on a node in service. */
public enum CareAction {
  QUARANTINE,
  QUARANTINE_AND_DRAIN,
  QUARANTINE_AND_FORCE,
  TEST,
  LONG_TEST,
  RELEASE
}
