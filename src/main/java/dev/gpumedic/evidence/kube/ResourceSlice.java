package dev.gpumedic.evidence.kube;

import dev.gpumedic.support.document.Key;
import dev.gpumedic.support.document.Quantity;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The devices that a DRA driver publishes. */
public record ResourceSlice(Meta metadata, Spec spec) implements ApiObject {
  /** {@code nodeName} is empty for devices that several nodes can reach. */
  public record Spec(
      String driver,
      String nodeName,
      Optional<Affinity.NodeSelector> nodeSelector,
      Pool pool,
      List<Device> devices) {}

  /** Device names are unique within it. Only the slices of its highest generation count. */
  public record Pool(String name, long generation) {}

  /** In v1beta1 all but the name stands under {@code basic}. */
  public record Device(
      String name,
      Map<String, Attribute> attributes,
      Map<String, Amount> capacity,
      List<Taint> taints,
      List<Tree> consumesCounters,
      String nodeName,
      Optional<Affinity.NodeSelector> nodeSelector,
      boolean allowMultipleAllocations,
      Optional<Basic> basic) {
    /** The part that describes it, in any version of the API. */
    public Device described() {
      return basic
          .map(
              old ->
                  new Device(
                      name,
                      old.attributes(),
                      old.capacity(),
                      old.taints(),
                      old.consumesCounters(),
                      old.nodeName(),
                      old.nodeSelector(),
                      old.allowMultipleAllocations(),
                      Optional.empty()))
          .orElse(this);
    }

    /** Empty if it has no such text attribute. */
    public String attribute(String key) {
      return Optional.ofNullable(described().attributes().get(key))
          .flatMap(Attribute::string)
          .orElse("");
    }
  }

  /** A device's description in v1beta1. */
  public record Basic(
      Map<String, Attribute> attributes,
      Map<String, Amount> capacity,
      List<Taint> taints,
      List<Tree> consumesCounters,
      String nodeName,
      Optional<Affinity.NodeSelector> nodeSelector,
      boolean allowMultipleAllocations) {}

  /** Exactly one of these is set. */
  public record Attribute(
      Optional<String> string,
      @Key("int") Optional<Long> number,
      @Key("bool") Optional<Boolean> truth,
      Optional<String> version) {}

  /** How much a device has of something, such as memory. */
  public record Amount(Quantity value) {}
}
