package dev.gpumedic.plan;

import dev.gpumedic.support.Failure;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The GPU node pool that someone wants to add to an AKS cluster.
 *
 * @param zones empty for a pool that is pinned to none
 */
public record AksRequest(
    String size,
    int count,
    String region,
    List<String> zones,
    boolean spot,
    String name,
    Optional<String> resourceGroup,
    Optional<String> cluster) {
  private static final int LARGEST_POOL = 1000;

  public AksRequest {
    region = regionName(region);
    if (count < 1 || count > LARGEST_POOL) {
      throw Failure.usage(
          "--count should be from 1 to " + LARGEST_POOL + ", the maximum size of an AKS pool.");
    }
    if (!name.matches("[a-z][a-z0-9]{0,11}")) {
      throw Failure.usage(
          "\""
              + name
              + "\" is not a valid pool name: AKS takes 1 to 12 lower-case letters or digits, starting with a letter.");
    }
  }

  /** The portal writes "East US", and the API "eastus" in either case. */
  static String regionName(String written) {
    return written.replace(" ", "").toLowerCase(Locale.ROOT);
  }

  boolean isIn(List<String> locations) {
    return locations.stream().map(AksRequest::regionName).anyMatch(region::equals);
  }
}
