package dev.gpumedic.facts.monitoring;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Container;
import dev.gpumedic.evidence.kube.ContainerStatus;
import dev.gpumedic.evidence.kube.Event;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.facts.operator.OperandPod;
import dev.gpumedic.facts.operator.Operands;
import dev.gpumedic.support.Fact;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A pod, seen as a metrics exporter. */
public record ExporterPod(PodFacts pod) {
  private static final int GRACE_SECONDS = 40;

  /** How a process ends on SIGTERM or SIGKILL. A Go program that catches the first exits with 0. */
  private static final Set<Integer> STOPPED = Set.of(0, 137, 143);

  @Fact("The exporter's container")
  public String container() {
    return settings().container().name();
  }

  @Fact("Whether it is NVIDIA's dcgm-exporter")
  public boolean dcgm() {
    return settings().product().dcgm();
  }

  @Fact("Its added capabilities, with SYS_ADMIN among them")
  public List<String> neededCapabilities() {
    return Stream.concat(
            settings().container().securityContext().capabilities().add().stream(),
            Stream.of("SYS_ADMIN"))
        .distinct()
        .toList();
  }

  @Fact("The probe that may kill it while it starts: startupProbe, livenessProbe or empty")
  public String killingProbe() {
    Container container = settings().container();
    if (container.startupProbe().isPresent()) {
      return "startupProbe";
    }
    return container.livenessProbe().isPresent() ? "livenessProbe" : "";
  }

  @Fact("The seconds after its start at which that probe gives up")
  public int probeDeadline() {
    Container container = settings().container();
    return container
        .startupProbe()
        .or(container::livenessProbe)
        .map(Container.Probe::deadline)
        .orElse(0);
  }

  @Fact("An initial delay that leaves time for the first collection")
  public int patientDelay() {
    return Math.max(60, 2 * probeDeadline());
  }

  @Fact("Whether it was last stopped from outside, about when that probe gives up")
  public boolean killedByProbe() {
    return !killingProbe().isEmpty()
        && pod.trouble()
            .status()
            .flatMap(ContainerStatus::lastEnd)
            .filter(end -> !end.reason().equals("OOMKilled"))
            .filter(
                end ->
                    Duration.between(end.startedAt(), end.finishedAt()).toSeconds()
                        <= probeDeadline() + GRACE_SECONDS)
            .filter(
                end ->
                    (STOPPED.contains(end.exitCode())
                            && Duration.between(end.startedAt(), end.finishedAt()).toSeconds()
                                >= probeDeadline() / 2)
                        || !probeFailures().isEmpty())
            .isPresent();
  }

  @Fact("The newest failure of its liveness or startup probe")
  public List<Quote> probeFailures() {
    return pod.events().stream()
        .filter(
            event ->
                event
                    .message()
                    .matches(
                        "(?s)(Liveness|Startup) probe failed.*|.* failed (liveness|startup) probe.*"))
        .max(Comparator.comparing(Event::lastSeen))
        .map(event -> new Quote(pod.ref() + " event " + event.reason(), event.message()))
        .stream()
        .toList();
  }

  @Fact("The address of the host engine that it uses in place of its own, or empty")
  public String remoteEngine() {
    return settings().remoteEngine().orElse("");
  }

  @Fact("The pods of a standalone host engine on its node")
  public List<PodFacts> enginePods() {
    return neighbours(Role.HOST_ENGINE).toList();
  }

  @Fact("Other exporters' pods on its node. Two that share a host engine do not compete")
  public List<PodFacts> rivals() {
    return neighbours(Role.EXPORTER)
        .filter(
            other -> !other.owner().equals(pod.owner()) && dcgm() && new ExporterPod(other).dcgm())
        .filter(
            other -> remoteEngine().isEmpty() || new ExporterPod(other).remoteEngine().isEmpty())
        .toList();
  }

  @Fact("Whether another exporter runs on its node, in a pod or as part of an AKS node")
  public boolean contested() {
    return !rivals().isEmpty()
        || pod.node()
            .filter(
                node ->
                    settings().product().platformLabels().entrySet().stream()
                        .anyMatch(node.labels().entrySet()::contains))
            .isPresent();
  }

  @Fact("Its arguments, without the one that names the counters file")
  public List<String> otherArguments() {
    List<String> arguments = settings().container().args();
    List<String> flags = settings().product().counters().file().flags();
    return IntStream.range(0, arguments.size())
        .filter(
            at ->
                !flags.contains(arguments.get(at).split("=", 2)[0])
                    && !(at > 0 && flags.contains(arguments.get(at - 1))))
        .mapToObj(arguments::get)
        .toList();
  }

  @Fact(
      "Of it and its rivals, the one to remove: the newest that neither an operator nor the platform runs")
  public PodFacts redundant() {
    return Stream.concat(Stream.of(pod), rivals().stream())
        .max(
            Comparator.comparing(
                    (PodFacts each) ->
                        !new OperandPod(each).managed()
                            && !each.namespace().startsWith("gke-managed"))
                .thenComparing(
                    each ->
                        each.controller()
                            .map(owner -> owner.object().metadata())
                            .orElse(each.object().metadata())
                            .creationTimestamp())
                .thenComparing(PodFacts::owner))
        .orElseThrow();
  }

  @Fact("Whether it runs on GKE and does not mount the folder in which GKE keeps the driver")
  public boolean lacksPlatformDriver() {
    return dcgm()
        && !new OperandPod(pod).managed()
        && pod.spec().volumes().stream()
            .noneMatch(
                volume ->
                    volume.hostPath().path().startsWith("/home/kubernetes/bin")
                        && settings().container().volumeMounts().stream()
                            .anyMatch(mount -> mount.name().equals(volume.name())))
        && pod.node().filter(node -> node.platform().cloud().equals("gke")).isPresent();
  }

  @Fact("The file that lists the fields that it collects")
  public ExporterCounters counters() {
    return new ExporterCounters(pod.cluster().snapshot(), pod.namespace(), settings());
  }

  @Fact("What in the API alone rules out an accelerator on its node, or empty")
  public String cpuNodeSign() {
    Optional<NodeFacts> node = pod.node().filter(each -> !each.accelerated());
    // An untainted control plane may be a small cluster's only GPU node.
    if (node.stream()
        .flatMap(each -> each.taints().stream())
        .anyMatch(
            taint -> taint.key().matches("node-role\\.kubernetes\\.io/(control-plane|master)"))) {
      return "it is reserved for the control plane";
    }
    boolean discoveryTells =
        node.filter(each -> Operands.of(each).discovery().labelled()).isPresent()
            && vendorNodes().stream()
                .flatMap(each -> each.labels().keySet().stream())
                .anyMatch(label -> label.startsWith("feature.node.kubernetes.io/pci-"));
    return discoveryTells ? "Node Feature Discovery finds no accelerator on it" : "";
  }

  @Fact(
      "A node selector that fits all of its vendor's nodes and not this one; empty if no label does")
  public Map<String, String> acceleratorSelector() {
    List<NodeFacts> nodes = vendorNodes();
    Map<String, String> own = pod.node().map(NodeFacts::labels).orElse(Map.of());
    return nodes.stream()
        .limit(1)
        .flatMap(node -> node.labels().entrySet().stream())
        .filter(
            label ->
                pod.vendor().stream()
                    .flatMap(vendor -> vendor.nodeLabels().stream())
                    .anyMatch(
                        known ->
                            known.equals(label.getKey())
                                || known.equals(label.getKey() + "=" + label.getValue())))
        .filter(
            label ->
                !own.entrySet().contains(label)
                    && nodes.stream().allMatch(node -> node.labels().entrySet().contains(label)))
        .findFirst()
        .map(label -> Map.of(label.getKey(), label.getValue()))
        .orElse(Map.of());
  }

  private List<NodeFacts> vendorNodes() {
    Optional<Vendor> vendor = pod.vendor();
    return pod.cluster().acceleratorNodes().stream()
        .filter(node -> node.vendor().equals(vendor))
        .toList();
  }

  private Stream<PodFacts> neighbours(Role role) {
    return pod.node().stream()
        .flatMap(node -> node.stackPods().stream())
        .filter(
            other -> other.role() == role && !other.terminating() && !other.object().isFinished());
  }

  private ExporterSettings settings() {
    return ExporterSettings.of(pod.spec(), pod.cluster().vendors().tables());
  }
}
