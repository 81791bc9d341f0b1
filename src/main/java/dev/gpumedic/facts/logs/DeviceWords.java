package dev.gpumedic.facts.logs;

/**
 * Whether a text makes a known fault of the node the likely cause of a pod's failure. It never
 * decides whether the failure is reported, or whether a signature is searched for.
 */
public final class DeviceWords {
  private DeviceWords() {}

  /** One of its lines tells of a failure and names a device. */
  public static boolean concernDevice(String text) {
    return text.lines().anyMatch(LogLinePatterns.BUILT_IN::isDeviceFailure);
  }

  /** It has the words with which a driver or a device fails. */
  public static boolean blameDriver(String text) {
    return LogLinePatterns.BUILT_IN.blamesDriver(text);
  }
}
