package dev.gpumedic.facts.model;

/** What a pod does in the accelerator stack. */
public enum Role {
  /** It is no part of the stack. */
  NONE,
  PLUGIN,
  DRA_DRIVER,
  EXPORTER,
  HOST_ENGINE,
  DRIVER,
  TOOLKIT,
  VALIDATOR,
  FEATURE_DISCOVERY,
  NODE_DISCOVERY,
  MIG_MANAGER,
  OPERATOR,
  OTHER
}
