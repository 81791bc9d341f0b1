package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.document.Quantity;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** A node, as the API shows it. Its host is behind {@link #host}. */
public final class NodeFacts extends Analysed implements Subject {
  private static final Set<String> REMOVAL_TAINTS =
      Set.of("ToBeDeletedByClusterAutoscaler", "karpenter.sh/disrupted", "karpenter.sh/disruption");

  private final ClusterFacts cluster;
  private final Node node;
  private final Lazy<AcceleratorHints> hints = new Lazy<>(() -> new AcceleratorHints(this));

  private final Lazy<List<PodFacts>> stackPods = new Lazy<>(this::findStackPods);
  private final Lazy<HostFacts> host =
      new Lazy<>(() -> new HostFacts(cluster().snapshot().host(name())));

  NodeFacts(ClusterFacts cluster, Node node) {
    this.cluster = cluster;
    this.node = node;
  }

  public ClusterFacts cluster() {
    return cluster;
  }

  public Node object() {
    return node;
  }

  @Override
  @Fact("node/NAME")
  public Ref ref() {
    return Ref.node(name());
  }

  @Override
  public boolean canBeAffected() {
    return true;
  }

  @Override
  public String kin() {
    return "";
  }

  AcceleratorHints hints() {
    return hints.get();
  }

  @Fact("Its name")
  public String name() {
    return node.name();
  }

  @Fact("Its labels")
  public Map<String, String> labels() {
    return node.labels();
  }

  @Fact("Its annotations")
  public Map<String, String> annotations() {
    return node.metadata().annotations();
  }

  @Fact("Its taints")
  public List<Taint> taints() {
    return node.spec().taints();
  }

  @Fact("Whether it is Ready")
  public boolean ready() {
    return node.isReady();
  }

  @Fact("Whether it is cordoned")
  public boolean cordoned() {
    return node.spec().unschedulable();
  }

  @Fact("How long ago it joined")
  public Duration age() {
    return Duration.between(node.metadata().creationTimestamp(), cluster.now());
  }

  @Fact("Its kernel's release")
  public String kernel() {
    return node.status().nodeInfo().kernelVersion();
  }

  @Fact("Its operating system, such as Ubuntu 22.04.5 LTS")
  public String osImage() {
    return node.status().nodeInfo().osImage();
  }

  @Fact("Its cloud, distribution and kind of operating system")
  public Platform platform() {
    return new Platform(node);
  }

  @Fact("Whether it has, or is meant to have, an accelerator")
  public boolean accelerated() {
    return vendor().isPresent();
  }

  @Fact("The vendor of its accelerators")
  public Optional<Vendor> vendor() {
    return hints().best().map(AcceleratorHints.Mark::vendor);
  }

  @Fact("What marks it as an accelerator node, such as its labels; or empty")
  public String markedBy() {
    return hints().best().map(AcceleratorHints.Mark::reason).orElse("");
  }

  @Fact("Whether it is known to have no accelerator, from its machine type or else from its host")
  public boolean cpuOnly() {
    return !accelerated()
        && (platform().cpuMachine()
            || host().pci().stream()
                .noneMatch(
                    device ->
                        cluster.vendors().all().stream()
                            .anyMatch(vendor -> cluster.vendors().makes(vendor, device))));
  }

  /** An undescribed vendor, or one with the same kernel module, may be this one by another name. */
  boolean isOnlyOfAnotherVendor(Vendor other) {
    return vendor()
            .filter(own -> !own.equals(other) && cluster.vendors().all().contains(own))
            .filter(own -> Collections.disjoint(own.modules(), other.modules()))
            .isPresent()
        && !hints().suggest(other);
  }

  @Fact("Whether its machine type says which accelerators it has")
  public boolean sizedByCloud() {
    return vendor()
        .filter(own -> cluster.vendors().finds(own.instanceTypes(), platform().machine()))
        .isPresent();
  }

  @Fact("What its Ready condition says, and the conditions that report a problem")
  public List<Quote> conditions() {
    return node.status().conditions().stream()
        .filter(
            each -> each.type().equals("Ready") || (each.holds() && !each.type().endsWith("Ready")))
        .map(
            each ->
                new Quote(
                    ref() + " condition " + each.type(),
                    each.status() + (each.message().isEmpty() ? "" : ": " + each.message())))
        .toList();
  }

  @Fact("The model of its accelerators, or empty")
  public String model() {
    return vendor().map(each -> labels().get(each.modelLabel())).orElse("");
  }

  @Fact("The devices in its Capacity")
  public long capacityDevices() {
    return devicesIn(node.status().capacity());
  }

  @Fact("The devices in its Allocatable, those that pods hold included")
  public long allocatableDevices() {
    return devicesIn(node.status().allocatable());
  }

  @Fact("Whether it is being removed, by hand or by an autoscaler")
  public boolean leaving() {
    return node.metadata().deletionTimestamp().isPresent()
        || taints().stream().anyMatch(taint -> REMOVAL_TAINTS.contains(taint.key()));
  }

  @Fact("The stack's pods on it that a fault of the node would explain")
  public List<PodFacts> blockedPods() {
    return stackPods().stream()
        .filter(
            pod ->
                pod.stalled()
                    ? !ready() || !pod.trouble().ownFault()
                    : pod.role() == Role.PLUGIN && allocatableDevices() == 0)
        .filter(pod -> !ready() || (allocatableDevices() == 0 && !pod.onOtherVendorsNode()))
        .toList();
  }

  @Fact("The accelerator stack's pods on it")
  public List<PodFacts> stackPods() {
    return stackPods.get();
  }

  @Fact("Every pod on it, whether or not it has to do with accelerators")
  public List<PodFacts> pods() {
    return cluster.snapshot().list(Kinds.POD, new Scope.OnNode(name())).stream()
        .map(cluster::pod)
        .toList();
  }

  @Fact("The pods on it that ask for devices, as far as they have been read")
  public List<PodFacts> workloads() {
    return cluster.snapshot().inventory(Kinds.POD).within(new Scope.OnNode(name())).stream()
        .map(cluster::pod)
        .filter(pod -> !pod.devices().isEmpty() || !pod.spec().resourceClaims().isEmpty())
        .filter(PodFacts::workload)
        .toList();
  }

  /** Such as "containerd 1.7.27". */
  public String runtimeVersion() {
    return node.status().nodeInfo().containerRuntimeVersion().replace("://", " ");
  }

  @Fact("Whether its host has been looked at. Unlike host, this asks for no probe")
  public boolean probed() {
    return cluster.snapshot().hosts().containsKey(name());
  }

  @Fact("What a diagnostic pod or the host script read on it")
  public HostFacts host() {
    return host.get();
  }

  /** A role or a dump that covers only some namespaces will do if the plugin's is among them. */
  private List<PodFacts> findStackPods() {
    Scope scope = new Scope.OnNode(name());
    List<Pod> seen = cluster.snapshot().inventory(Kinds.POD).within(scope);
    Supplier<List<Pod>> all = () -> cluster.snapshot().list(Kinds.POD, scope);
    List<Pod> read =
        stackOf(seen).stream().anyMatch(pod -> pod.role() == Role.PLUGIN)
            ? cluster.askFor(all).orElse(List.of())
            : all.get();
    return stackOf(read.isEmpty() ? seen : read);
  }

  List<PodFacts> seenStackPods() {
    return stackOf(cluster.snapshot().inventory(Kinds.POD).within(new Scope.OnNode(name())));
  }

  private List<PodFacts> stackOf(List<Pod> pods) {
    return pods.stream()
        .filter(pod -> cluster.vendors().recognise(pod.spec()).role() != Role.NONE)
        .map(cluster::pod)
        .toList();
  }

  private long devicesIn(Map<String, Quantity> resources) {
    Optional<Vendor> vendor = vendor();
    long sum = 0;
    for (Map.Entry<String, Quantity> entry : resources.entrySet()) {
      if (vendor.isPresent() && cluster.vendors().counts(vendor.get(), entry.getKey())) {
        sum += entry.getValue().whole();
      }
    }
    return sum;
  }

  /** The value of the first of these labels that it has. */
  public Optional<String> firstLabel(List<String> keys) {
    return keys.stream().filter(labels()::containsKey).findFirst().map(labels()::get);
  }
}
