package dev.gpumedic.remedy.step;

import java.util.concurrent.ThreadLocalRandom;

/** Four hex digits that keep apart the ids of fixes and host jobs begun in the same second. */
public final class RandomTag {
  private RandomTag() {}

  public static String next() {
    return "%04x".formatted(ThreadLocalRandom.current().nextInt(1 << 16));
  }
}
