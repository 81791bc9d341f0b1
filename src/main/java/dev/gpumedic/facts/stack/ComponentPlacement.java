package dev.gpumedic.facts.stack;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.ContainerStatus;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.Requirement;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.HostFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.NodeIndex;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.facts.model.Vendors;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tree;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One component's place on one node: its pod there, or what keeps it off. */
public final class ComponentPlacement implements Subject {
  private static final String SOCKETS = "/var/lib/kubelet/device-plugins";
  private static final Pattern RUNTIME = Pattern.compile("containerd|dockerd|crio|k3s.*|rke2");

  private final NodeFacts node;
  private final Role role;
  private final Lazy<Optional<ControllerFacts>> controller = new Lazy<>(this::findController);

  private record ByRole(Map<Role, ComponentPlacement> placements) {}

  private ComponentPlacement(NodeFacts node, Role role) {
    this.node = node;
    this.role = role;
  }

  public static ComponentPlacement of(NodeFacts node, Role role) {
    return node.analysis(ByRole.class, () -> new ByRole(new ConcurrentHashMap<>()))
        .placements()
        .computeIfAbsent(role, unused -> new ComponentPlacement(node, role));
  }

  public static ComponentPlacement plugin(NodeFacts node) {
    return of(node, Role.PLUGIN);
  }

  public static ComponentPlacement exporter(NodeFacts node) {
    return of(node, Role.EXPORTER);
  }

  @Override
  public Ref ref() {
    return node.ref();
  }

  @Fact("The node")
  public NodeFacts node() {
    return node;
  }

  @Fact("The component's pod on the node")
  public Optional<PodFacts> pod() {
    return node.stackPods().stream()
        .filter(pod -> pod.role() == role && !pod.terminating() && serves(pod.spec()))
        .min(
            Comparator.comparing((PodFacts pod) -> pod.object().isFinished())
                .thenComparing(pod -> !isVendors(pod.spec())));
  }

  @Fact("That pod as a list, to restart it; empty if there is none or pods could not be read")
  public List<PodFacts> pods() {
    return Unknown.ifKnown(this::pod).orElse(Optional.empty()).stream().toList();
  }

  @Fact("Whether the component has a pod on the node")
  public boolean scheduled() {
    return pod().isPresent();
  }

  @Fact("The DaemonSet that runs the component there, or that comes closest to it")
  public Optional<ControllerFacts> controller() {
    return controller.get();
  }

  @Fact("The node's taints that the DaemonSet does not tolerate")
  public List<Taint> untoleratedTaints() {
    return NodeIndex.untolerated(
        node.object(), controller().map(each -> each.podSpec().tolerations()).orElse(List.of()));
  }

  @Fact("Whether the DaemonSet's node selector and affinity admit the node")
  public boolean selected() {
    return controller().filter(each -> unmet(each.podSpec()).isEmpty()).isPresent();
  }

  /** Whether some device plugin's selector and affinity admit the node. It reads no pods. */
  public static boolean isOpenToAPlugin(NodeFacts node) {
    return node.cluster().components().stream()
        .anyMatch(
            each ->
                each.role() == Role.PLUGIN
                    && ComponentPlacement.plugin(node).unmet(each.podSpec()).isEmpty());
  }

  @Fact("What that selector and affinity ask for and the node lacks, as kubectl's -l takes it")
  public List<String> unmet() {
    return requirements().stream().map(Requirement::toString).toList();
  }

  @Fact("Whether labels on the node can meet all of that")
  public boolean labelsWouldDo() {
    return requirements().stream()
        .allMatch(
            each ->
                !each.operator().matches("Gt|Lt")
                    && !each.key().matches("metadata\\.name|(beta\\.|node\\.)?kubernetes\\.io/.*"));
  }

  @Fact("The labels that would meet it; null takes one away")
  public Tree missingLabels() {
    Tree labels = Tree.mapping();
    for (Requirement each : requirements()) {
      labels =
          labels.with(
              each.key(),
              each.operator().matches("NotIn|DoesNotExist")
                  ? Tree.none()
                  : Tree.of(each.values().stream().findFirst().orElse("true")));
    }
    return labels;
  }

  @Fact("The pods that the DaemonSet made for the node and that still wait")
  public List<PodFacts> waitingPods() {
    return controller().stream()
        .flatMap(each -> each.pods().stream())
        .filter(pod -> pod.waiting() && unmet(pod.spec()).isEmpty())
        .toList();
  }

  @Fact(
      "What the scheduler says of a pod that the DaemonSet made for the node and that still waits")
  public List<Quote> waiting() {
    return waitingPods().stream()
        .flatMap(
            pod ->
                Condition.find(pod.object().status().conditions(), "PodScheduled").stream()
                    .map(condition -> new Quote(pod.ref().toString(), condition.message())))
        .toList();
  }

  @Fact(
      "Whether its container has run since before the runtime last started, or the driver or toolkit arrived")
  public boolean predatesHost() {
    Optional<Instant> started =
        pod()
            .flatMap(pod -> pod.trouble().status())
            .flatMap(status -> status.state().running())
            .map(ContainerStatus.Running::startedAt);
    return started.isPresent() && hostChanged().isAfter(started.get());
  }

  /** Files that appear on a host with a driver or a toolkit. */
  @Table("installed-files")
  record InstalledFiles(Regex paths) {}

  @Fact("When the runtime last started, or the driver or toolkit arrived")
  public Instant hostChanged() {
    HostFacts host = node.host();
    return Stream.concat(
            host.processes().stream()
                .filter(each -> RUNTIME.matcher(each.program()).matches())
                .map(HostFacts.Daemon::started),
            host
                .matching(
                    node.cluster()
                        .vendors()
                        .tables()
                        .get(InstalledFiles.class)
                        .paths()
                        .pattern()
                        .pattern())
                .stream()
                .map(HostFacts.Entry::modified))
        .max(Comparator.naturalOrder())
        .orElse(Instant.EPOCH);
  }

  @Fact("The names of its volumes that should be the kubelet's socket folder and point elsewhere")
  public List<String> misplacedSockets() {
    return pod().stream()
        .flatMap(
            pod ->
                pod.spec().volumes().stream()
                    .filter(
                        volume ->
                            !volume.hostPath().path().isEmpty()
                                && !isSockets(volume.hostPath().path()))
                    .map(PodSpec.Volume::name)
                    .filter(
                        name ->
                            pod.spec().containers().stream()
                                .flatMap(each -> each.volumeMounts().stream())
                                .anyMatch(
                                    mount ->
                                        mount.name().equals(name) && isSockets(mount.mountPath()))))
        .toList();
  }

  @Fact(
      "The vendor's device plugin as a DaemonSet for this cluster: with its nodes' taints tolerated, and its RuntimeClass")
  public Optional<Tree> manifest() {
    return node.vendor().flatMap(vendor -> PluginManifest.of(vendor, node));
  }

  private static boolean isSockets(String path) {
    return path.equals(SOCKETS) || path.equals(SOCKETS + "/");
  }

  private List<Requirement> requirements() {
    return controller().map(each -> unmet(each.podSpec())).orElse(List.of());
  }

  /**
   * Of the affinity's terms, the one that is nearest, and that a person rather than NFD would meet.
   */
  private List<Requirement> unmet(PodSpec spec) {
    List<Requirement> unmet =
        new ArrayList<>(
            failing(LabelSelector.of(spec.nodeSelector()).requirements(), node.labels()));
    spec.affinity().nodeAffinity().required().stream()
        .flatMap(selector -> selector.nodeSelectorTerms().stream())
        .map(
            term ->
                Stream.concat(
                        failing(term.matchExpressions(), node.labels()).stream(),
                        failing(term.matchFields(), Map.of("metadata.name", node.name())).stream())
                    .toList())
        .min(
            Comparator.comparing((List<Requirement> term) -> term.size())
                .thenComparing(
                    term -> term.stream().anyMatch(each -> each.key().startsWith("feature.node."))))
        .ifPresent(unmet::addAll);
    return unmet;
  }

  private static List<Requirement> failing(
      List<Requirement> requirements, Map<String, String> labels) {
    return requirements.stream().filter(each -> !each.matches(labels)).toList();
  }

  private Optional<ControllerFacts> findController() {
    return node.cluster()
        .askFor(this::pod)
        .flatMap(found -> found)
        .flatMap(PodFacts::controller)
        .or(
            () ->
                node.cluster().components().stream()
                    .filter(each -> each.role() == role && serves(each.podSpec()))
                    .min(
                        Comparator.comparing((ControllerFacts each) -> !isVendors(each.podSpec()))
                            .thenComparing(each -> unmet(each.podSpec()).size())
                            .thenComparing(
                                each ->
                                    NodeIndex.untolerated(
                                            node.object(), each.podSpec().tolerations())
                                        .size())));
  }

  private boolean isVendors(PodSpec spec) {
    return node.cluster().vendors().recognise(spec).vendor().equals(node.vendor());
  }

  /**
   * A plugin that no file describes may serve an undescribed vendor, or be a known one's under
   * another name.
   */
  private boolean serves(PodSpec spec) {
    Vendors vendors = node.cluster().vendors();
    if (role == Role.NODE_DISCOVERY || node.vendor().isEmpty() || isVendors(spec)) {
      return true;
    }
    return vendors.recognise(spec).vendor().isEmpty()
        && (!vendors.all().contains(node.vendor().get())
            || spec.tolerations().stream().anyMatch(each -> node.vendor().get().owns(each.key()))
            || spec.containers().stream()
                .anyMatch(each -> vendors.suggestsAccelerator(each.name() + " " + each.image())));
  }
}
