package dev.gpumedic.onboard;

import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import java.util.Map;
import java.util.Optional;

/**
 * What onboarding does for one vendor's nodes. What does not apply is empty.
 *
 * @param examples its own folder under {@code examples/}
 * @param divided tells a part of a device by its resource or model
 * @param groupPlaybook checks that a pod's devices can work together
 * @param isolation for each runtime handler that shows devices to any pod, the warning
 */
@Table("onboarding")
record VendorSteps(
    String examples,
    Regex divided,
    String groupPlaybook,
    Map<String, String> isolation,
    Optional<Exporter> exporter,
    String dashboards) {
  /** {@code manifest} names a built-in example. */
  record Exporter(String name, String manifest) {}

  static VendorSteps of(NodeFacts node) {
    return node.cluster()
        .vendors()
        .tables()
        .get(VendorSteps.class, node.vendor().map(Vendor::id).orElse(""));
  }
}
