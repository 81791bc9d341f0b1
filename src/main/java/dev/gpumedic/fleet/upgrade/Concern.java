package dev.gpumedic.fleet.upgrade;

import dev.gpumedic.evidence.kube.Ref;
import java.util.List;

/** One thing to know before an upgrade, and the nodes or pods that it is about. */
public record Concern(Effect effect, String text, List<Ref> subjects) {
  /** From the gravest to the slightest. */
  public enum Effect {
    BREAKS,
    UNSUPPORTED,
    BLOCKS,
    /** The tables cannot say, so the upgrade is not known to be safe. */
    UNKNOWN,
    WARNING,
    EVICTS;

    public boolean stopsUpgrade() {
      return compareTo(BLOCKS) <= 0;
    }
  }
}
