package dev.gpumedic.facts.logs;

/** What the end of a rank's log says of its part in a failure. The most telling comes first. */
public enum RankSign {
  OWN_ERROR,
  /** A signal ended one of its processes. */
  KILLED,
  /** The communication library failed, in words that blame no peer. */
  LIBRARY_ERROR,
  /** It had entered no collective when its peers timed out. */
  STALLED,
  /** It gave up connecting to its leader. */
  UNREACHABLE,
  /** It gave up waiting for peers to join. */
  WAITING,
  TIMED_OUT,
  PEER_LOST,
  /** It was told to stop. */
  STOPPED,
  /** It still tries to find its leader, as every rank does at the start. */
  LOOKUP_FAILS,
  NONE;

  public boolean isOwnFailure() {
    return this == OWN_ERROR || this == KILLED;
  }

  /** Whether it proves only that something failed elsewhere. */
  public boolean isEcho() {
    return this == UNREACHABLE || this == WAITING || this == TIMED_OUT || this == PEER_LOST;
  }

  public boolean isSilent() {
    return this == STOPPED || this == NONE;
  }
}
