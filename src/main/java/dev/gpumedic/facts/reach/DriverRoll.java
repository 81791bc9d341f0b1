package dev.gpumedic.facts.reach;

import dev.gpumedic.evidence.kube.ClusterPolicy;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.OperatorProduct;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.facts.operator.Operator;
import dev.gpumedic.facts.operator.Operators;
import dev.gpumedic.facts.runtime.MinorVersion;
import dev.gpumedic.facts.stack.ManagedBy;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What an operator does once the pod template of its driver changes: it cordons each node in turn,
 * evicts the pods that use its devices, and restarts the driver. Any answer may be {@link Unknown}.
 *
 * @param source the policy or the driver pool that the driver's DaemonSets are made from
 */
public record DriverRoll(ClusterFacts cluster, OperatorProduct operator, Ref source) {
  /** Empty for a kind from which no operator makes drivers. */
  public static Optional<DriverRoll> of(ClusterFacts cluster, Ref source) {
    return OperatorProduct.ofKind(cluster, source.kind())
        .map(rule -> new DriverRoll(cluster, rule, source));
  }

  /** The rolls of the pools that take their settings from this policy's chart. */
  public List<DriverRoll> pools() {
    return vendorDrivers()
        .flatMap(driver -> poolOf(driver).stream())
        .distinct()
        .map(pool -> new DriverRoll(cluster, operator, pool))
        .toList();
  }

  /** The driver pods that are made from the source. */
  public List<PodFacts> driverPods() {
    return vendorDrivers()
        .filter(driver -> poolOf(driver).map(source::equals).orElse(!isPool()))
        .flatMap(driver -> driver.pods().stream())
        .filter(pod -> !pod.nodeName().isEmpty())
        .toList();
  }

  /** The nodes that the operator would upgrade without being asked: not those that are held. */
  public List<NodeFacts> nodes() {
    List<String> names = driverPods().stream().map(PodFacts::nodeName).distinct().toList();
    if (names.isEmpty()) {
      return List.of();
    }
    List<NodeFacts> nodes =
        cluster.nodes().stream().filter(node -> names.contains(node.name())).toList();
    // The operator removes its state labels when it is told not to upgrade.
    boolean automatic =
        setting(ClusterPolicy.UpgradePolicy::autoUpgrade)
            .orElseGet(
                () ->
                    isPool()
                        || nodes.stream()
                            .anyMatch(
                                node ->
                                    node.labels().containsKey(operator.upgrade().stateLabel())));
    return automatic
        ? nodes.stream()
            .filter(node -> !"true".equals(node.labels().get(operator.upgrade().holdLabel())))
            .toList()
        : List.of();
  }

  /** Whether a change that leaves the installation alone evicts too. An unknown release does. */
  public boolean evictsForTemplateChange() {
    return !MinorVersion.in(operator.upgrade().sparesPodsFrom())
        .filter(this::isAtLeast)
        .isPresent();
  }

  /** The pods that an upgrade of these nodes evicts, and those that its fallback drain would. */
  public List<PodFacts> evicted(Collection<String> nodes) {
    List<PodFacts> users = UserPods.on(cluster, nodes);
    Set<String> busy =
        users.stream()
            .filter(UserPods::usesDevices)
            .map(PodFacts::nodeName)
            .collect(Collectors.toSet());
    boolean drains = !busy.isEmpty() && setting(policy -> policy.drain().enable()).orElse(false);
    return users.stream()
        .filter(
            pod ->
                UserPods.usesDevices(pod)
                    || (drains
                        && busy.contains(pod.nodeName())
                        && !pod.owner().is(Kinds.DAEMON_SET)
                        && !"true".equals(pod.labels().get(operator.upgrade().drainSkipLabel()))))
        .toList();
  }

  /** Whether its eviction, or the drain that it falls back on, takes pods with no controller. */
  public boolean evictsBarePods() {
    return allows(ClusterPolicy.Drain::force);
  }

  /** The same, for pods with an emptyDir. */
  public boolean deletesEmptyDirs() {
    return allows(ClusterPolicy.Drain::deleteEmptyDir);
  }

  private boolean allows(Predicate<ClusterPolicy.Drain> option) {
    return setting(
            policy ->
                Optional.of(
                    option.test(policy.podDeletion())
                        || (policy.drain().enable().orElse(false) && option.test(policy.drain()))))
        .orElse(false);
  }

  private boolean isPool() {
    return source.kind().equalsIgnoreCase(operator.pool());
  }

  private Stream<ControllerFacts> vendorDrivers() {
    return cluster.components().stream()
        .filter(each -> each.role() == Role.DRIVER && isOfVendor(each));
  }

  private boolean isOfVendor(ControllerFacts controller) {
    return controller.vendor().filter(vendor -> vendor.id().equals(operator.vendor())).isPresent();
  }

  private Optional<Ref> poolOf(ControllerFacts driver) {
    return driver
        .object()
        .metadata()
        .controller()
        .map(owner -> owner.in(""))
        .filter(owner -> owner.kind().equalsIgnoreCase(operator.pool()));
  }

  /** A pool has its own upgrade policy from the release that spares pods; before, the policy's. */
  private Optional<Boolean> setting(Function<ClusterPolicy.UpgradePolicy, Optional<Boolean>> read) {
    Stream<ClusterPolicy.UpgradePolicy> policies =
        isPool() && !evictsForTemplateChange()
            ? operator.pools(cluster).stream()
                .filter(pool -> pool.name().equals(source.name()))
                .map(pool -> pool.spec().upgradePolicy())
            : cluster.snapshot().list(operator.policyKind(cluster)).stream()
                .filter(policy -> isPool() || policy.name().equals(source.name()))
                .map(policy -> policy.spec().driver().upgradePolicy());
    return policies.flatMap(policy -> read.apply(policy).stream()).reduce(Boolean::logicalOr);
  }

  private boolean isAtLeast(MinorVersion wanted) {
    List<ControllerFacts> running =
        cluster
            .<List<Operator>>askForAny(List.of(Operators.of(cluster)::installed, List::of))
            .get(0)
            .stream()
            .map(Operator::controller)
            .filter(this::isOfVendor)
            .toList();
    return !running.isEmpty()
        && running.stream()
            .allMatch(
                each ->
                    release(each)
                        .filter(found -> found.atLeast(wanted.major(), wanted.minor()))
                        .isPresent());
  }

  private static Optional<MinorVersion> release(ControllerFacts deployment) {
    String image = deployment.podSpec().containers().get(0).image().replaceFirst("@.*", "");
    return MinorVersion.in(image.replaceFirst("^(.*/)?[^:]*:?", ""))
        .or(() -> MinorVersion.in(ManagedBy.of(deployment).chartVersion()));
  }
}
