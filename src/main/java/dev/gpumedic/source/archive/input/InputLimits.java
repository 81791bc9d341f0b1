package dev.gpumedic.source.archive.input;

import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;

/**
 * How much one run reads. The standard limits are far above real dumps, and end an archive that
 * unpacks without end.
 *
 * @param bytes all files together, unpacked
 * @param entries files, folders and links
 * @param nesting archives inside archives
 * @param heldBytes logs, host evidence and describe text that stay in memory
 * @param objects objects of the kinds that gpumedic reads
 */
public record InputLimits(long bytes, int entries, int nesting, long heldBytes, int objects) {
  public static final InputLimits STANDARD =
      new InputLimits(16L << 30, 1_000_000, 3, 512L << 20, 2_000_000);

  public static Failure passed(String name, String limit) {
    return Failure.usage(
        name + " exceeds the limit of " + limit + "; pass only the part that matters.");
  }

  public static String size(long bytes) {
    if (bytes >= 1 << 30) {
      return (bytes >> 30) + " GiB";
    }
    return bytes >= 1 << 20 ? (bytes >> 20) + " MiB" : Words.count(bytes, "byte");
  }
}
