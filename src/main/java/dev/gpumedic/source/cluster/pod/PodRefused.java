package dev.gpumedic.source.cluster.pod;

/** A diagnostic pod was refused, did not start, or could not be reached. */
public final class PodRefused extends RuntimeException {
  private final String why;

  PodRefused(String why) {
    super(why);
    this.why = why;
  }

  /** The reason and the way round it, as a clause with no full stop. */
  public String why() {
    return why;
  }
}
