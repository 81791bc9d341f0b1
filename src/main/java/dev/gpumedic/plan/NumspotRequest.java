package dev.gpumedic.plan;

import dev.gpumedic.support.Failure;
import java.util.Optional;

/**
 * The GPU node pool that someone wants on NumSpot's OpenShift.
 *
 * @param cluster the id of the cluster to add it to
 * @param newCluster the cluster to create with it; when neither is given, it is an added pool
 */
public record NumspotRequest(
    String gpu,
    String profile,
    int count,
    String zone,
    String name,
    Optional<String> space,
    Optional<String> cluster,
    Optional<NewCluster> newCluster) {
  /** What only a new cluster needs. */
  public record NewCluster(String name, String cidr, String version) {
    private static final String OCTET = "(25[0-5]|2[0-4]\\d|1?\\d?\\d)";

    public NewCluster {
      if (!cidr.matches(OCTET + "(\\." + OCTET + "){3}/(3[0-2]|[12]?\\d)")) {
        throw Failure.usage("--cidr takes a network such as 10.0.0.0/16, not \"" + cidr + "\".");
      }
    }
  }

  public NumspotRequest {
    if (count < 1) {
      throw Failure.usage("--count should be at least 1.");
    }
    if (cluster.isPresent() && newCluster.isPresent()) {
      throw Failure.usage(
          "Give --cluster to add a pool, or --new-cluster to create one, not both.");
    }
  }
}
