package dev.gpumedic.view.text;

/** The cells of a bar: one for each device, or a share of the most cells where there are more. */
public record DeviceBar(int held, int free, int missing) {
  public static final int MOST_CELLS = 8;

  /** Rounding never hides a held, a free or a missing device. */
  public static DeviceBar of(long held, long advertised, long expected) {
    long all = Math.max(expected, advertised);
    int cells = (int) Math.min(MOST_CELLS, all);
    int missing = share(all - advertised, all, cells);
    int free = share(advertised - held, all, cells);
    int taken = share(Math.min(held, advertised), all, cells);
    int spare = cells - taken - free - missing;
    int most = Math.max(taken, Math.max(free, missing));
    if (taken == most) {
      return new DeviceBar(taken + spare, free, missing);
    }
    return free == most
        ? new DeviceBar(taken, free + spare, missing)
        : new DeviceBar(taken, free, missing + spare);
  }

  private static int share(long part, long all, int cells) {
    return part <= 0 ? 0 : (int) Math.max(1, part * cells / all);
  }
}
