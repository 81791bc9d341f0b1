package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The names by which pods ask for a part of a card.
 *
 * @param parts the resources that measure a card's memory or cores, and count no devices
 */
@Table("card-sharing")
public record CardSharing(Regex parts, ByResource byResource, ByAnnotation byAnnotation) {
  /**
   * A scheduler that takes the parts as resources, and keeps its books in annotations.
   *
   * @param plugin how its device plugin's container is known, from "name image"
   * @param inventory the node's annotation that lists its cards
   * @param allocation the pod's annotation that lists what it was given
   */
  public record ByResource(
      String name,
      Regex scheduler,
      Regex plugin,
      String inventory,
      String allocation,
      String memory,
      String memoryPercent,
      String cores,
      String useModels,
      String avoidModels,
      String useCards,
      String avoidCards) {}

  /**
   * A scheduler that takes the parts as annotations, and reserves a whole card for each group of
   * pods.
   *
   * @param memoryLabel the node's label from which it learns a card's memory
   * @param groupLabel what a reserving pod and the pods that share its card have in common
   */
  public record ByAnnotation(
      String name,
      String fraction,
      String memory,
      String cards,
      String memoryLabel,
      String groupLabel) {
    public boolean isUsedBy(Pod pod) {
      Map<String, String> annotations = pod.metadata().annotations();
      return (annotations.containsKey(fraction) || annotations.containsKey(memory))
          && !pod.spec().usesDefaultScheduler();
    }
  }

  /** Each vendor that has such a table, with it. */
  public static Map<Vendor, CardSharing> all(ClusterFacts cluster) {
    return cluster.analysis(ByVendor.class, () -> byVendor(cluster.vendors())).tables();
  }

  public static Optional<CardSharing> of(NodeFacts node) {
    return node.vendor()
        .flatMap(vendor -> node.cluster().vendors().tables().find(CardSharing.class, vendor.id()));
  }

  public static boolean isPart(ClusterFacts cluster, String resource) {
    return cluster
        .vendors()
        .finds(cluster.vendors().tables().get(CardSharing.class).parts(), resource);
  }

  private record ByVendor(Map<Vendor, CardSharing> tables) {}

  private static ByVendor byVendor(Vendors vendors) {
    Map<Vendor, CardSharing> tables = new LinkedHashMap<>();
    vendors
        .all()
        .forEach(
            vendor ->
                vendors
                    .tables()
                    .find(CardSharing.class, vendor.id())
                    .ifPresent(table -> tables.put(vendor, table)));
    return new ByVendor(tables);
  }
}
