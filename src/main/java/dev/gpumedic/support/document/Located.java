package dev.gpumedic.support.document;

/** A value from a file that someone wrote, with its line for messages about it. */
public record Located(String text, int line) {
  public static final Located NOTHING = new Located("", 0);

  public boolean isGiven() {
    return !text.isEmpty();
  }
}
