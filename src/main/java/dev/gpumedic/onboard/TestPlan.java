package dev.gpumedic.onboard;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.driver.Devices;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.facts.scheduling.ClaimableDevices;
import dev.gpumedic.facts.scheduling.NodeUsage;
import dev.gpumedic.facts.stack.Dra;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Quantity;
import dev.gpumedic.support.document.Tree;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What the test workload will ask for on a node.
 *
 * @param distinct how many devices its tool must list; shares and slices may be of one
 * @param obstacle why it cannot run now
 */
public record TestPlan(
    NodeFacts node,
    Vendor vendor,
    String resource,
    int distinct,
    Tree sample,
    Optional<TestClaim> claim,
    Optional<String> obstacle) {
  static TestPlan of(NodeFacts node, OnboardingOptions options) {
    Vendor vendor = node.vendor().orElseThrow();
    Optional<ClaimableDevices> dra =
        Dra.serves(node) ? ClaimableDevices.on(node) : Optional.empty();
    String resource =
        dra.map(ClaimableDevices::deviceClass).orElseGet(() -> resource(node, vendor));
    String image = options.images().test().orElse(vendor.test().image());
    return new TestPlan(
        node,
        vendor,
        resource,
        isDivided(node, resource) ? 1 : options.devices(),
        SampleWorkloads.sample(node, resource, options.devices(), image),
        dra.map(each -> new TestClaim(each.deviceClass(), options.devices())),
        obstacle(node, vendor, resource, dra, options.devices()));
  }

  /** The vendor's usual one, or else, as under MIG, the one of which most is free. */
  private static String resource(NodeFacts node, Vendor vendor) {
    return advertised(node, vendor.resource()) > 0
        ? vendor.resource()
        : node.object().status().allocatable().keySet().stream()
            .filter(
                name -> node.cluster().vendors().counts(vendor, name) && advertised(node, name) > 0)
            .sorted()
            .max(Comparator.comparing(name -> NodeUsage.of(node).free(name).whole()))
            .orElse(vendor.resource());
  }

  /** Whether the resource counts shares or slices of devices. */
  public static boolean isDivided(NodeFacts node, String resource) {
    int physical = Unknown.ifKnown(() -> Devices.of(node).pci().size()).orElse(0);
    return VendorSteps.of(node).divided().finds(resource + " " + node.model())
        || (physical > 0 && physical < advertised(node, resource));
  }

  private static Optional<String> obstacle(
      NodeFacts node, Vendor vendor, String resource, Optional<ClaimableDevices> dra, int devices) {
    long advertised = dra.map(ClaimableDevices::usable).orElseGet(() -> advertised(node, resource));
    if (vendor.test().command().isEmpty()) {
      return Optional.of(
          "no test is known for " + vendor.name() + "; give its vendor file a \"test\".");
    } else if (dra.isEmpty() && Dra.serves(node)) {
      return Optional.of(TestClaim.lacksClass(vendor));
    } else if (advertised < devices) {
      return Optional.of(
          "it requests %d of %s, and the node has %d. Lower --devices."
              .formatted(devices, resource, advertised));
    }
    long free =
        dra.map(ClaimableDevices::free).orElseGet(() -> NodeUsage.of(node).free(resource).whole());
    if (free < devices) {
      List<String> holders =
          dra.isPresent()
              ? dra.get().holders().stream().map(Ref::toString).toList()
              : NodeUsage.of(node).holders(resource).stream()
                  .map(holder -> holder.pod() + " (" + holder.amount().whole() + ")")
                  .toList();
      return Optional.of(
          "it requests %d of %s, and %d of %d are free; the rest is used by %s. Nothing was evicted."
              .formatted(devices, resource, Math.max(0, free), advertised, Words.list(holders)));
    }
    return NodeUsage.of(node).pods().size() >= advertised(node, "pods")
        ? Optional.of("the node is at its pod limit. Nothing was evicted.")
        : Optional.empty();
  }

  private static long advertised(NodeFacts node, String resource) {
    return node.object().status().allocatable().getOrDefault(resource, Quantity.ZERO).whole();
  }
}
