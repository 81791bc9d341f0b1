package dev.gpumedic.evidence.kube;

import dev.gpumedic.support.Fact;

/** A node's taint. */
public record Taint(
    @Fact("Its key") String key,
    @Fact("Its value, often empty") String value,
    @Fact("NoSchedule, PreferNoSchedule or NoExecute") String effect) {

  /** Whether it keeps pods off, and is not just a preference. */
  public boolean repels() {
    return effect.equals("NoSchedule") || effect.equals("NoExecute");
  }

  /** As {@code kubectl taint} takes it. */
  @Override
  public String toString() {
    return key + (value.isEmpty() ? "" : "=" + value) + ":" + effect;
  }
}
