package dev.gpumedic.facts.runtime;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.facts.model.HostFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.facts.model.Vendors;
import dev.gpumedic.facts.stack.ComponentPlacement;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.document.Toml;
import dev.gpumedic.support.document.Tree;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** A vendor's container toolkit on a node. */
public record Toolkit(NodeFacts node) {
  public static Toolkit of(NodeFacts node) {
    return node.analysis(Toolkit.class, () -> new Toolkit(node));
  }

  @Fact("The operator's pod that installs it here")
  public Optional<PodFacts> pod() {
    return ComponentPlacement.of(node, Role.TOOLKIT).pod();
  }

  @Fact("Whether an operator installs it here, and has not done so yet")
  public boolean pending() {
    return pod()
        .map(pod -> !pod.ready())
        .orElseGet(
            () ->
                ComponentPlacement.of(node, Role.TOOLKIT).controller().isPresent()
                    && !"false".equals(node.labels().get(table().deployLabel()))
                    && !Unknown.ifKnown(this::program).flatMap(found -> found).isPresent());
  }

  @Fact("The path of its runtime program")
  public Optional<String> program() {
    String name = "/" + ContainerRuntime.of(node).handler() + "-container-runtime";
    boolean operated = Unknown.ifKnown(this::pod).flatMap(pod -> pod).isPresent();
    return node.host().listing().stream()
        .map(HostFacts.Entry::path)
        .filter(
            path ->
                path.endsWith(name)
                    && (path.endsWith("bin" + name) || path.endsWith("toolkit" + name)))
        .min(Comparator.comparing(path -> path.contains("/toolkit/") != operated));
  }

  @Fact("Whether it is installed, though perhaps not where the runtime looks for it")
  public boolean installed() {
    if (pod().filter(PodFacts::ready).isPresent() || program().isPresent()) {
      return true;
    }
    if (!ContainerRuntime.of(node).hasHandler()) {
      return false;
    }
    // A handler may name a program of another name, or one that was removed.
    Optional<String> missing = ContainerRuntime.of(node).missingProgram();
    return missing.isEmpty()
        || missing.get().contains("/toolkit/")
        || node.host().files().containsKey(table().packagedConfig());
  }

  @Fact("The path of its config.toml")
  public String file() {
    return pod().isPresent() ? table().operatedConfig() : table().packagedConfig();
  }

  @Fact("Whether it leaves the device cgroup alone, as only rootless containers need")
  public boolean noCgroups() {
    return config().at(table().cliSection(), "no-cgroups").equals(Tree.of(true))
        && !config().at(table().runtimeSection(), "mode").text().endsWith("cdi");
  }

  @Fact("Whether an unprivileged container can ask for devices with NVIDIA_VISIBLE_DEVICES")
  public boolean acceptsEnvironment() {
    return !setting(table().acceptsEnvironment()).equals("false");
  }

  @Fact("Whether a container can be given devices as volume mounts")
  public boolean acceptsMounts() {
    return setting(table().acceptsMounts()).equals("true");
  }

  @Fact("How the device plugin passes devices: envvar, volume-mounts, cdi-annotations or cdi-cri")
  public List<String> deviceLists() {
    return new DeviceRoute(node).strategies();
  }

  @Fact("The CDI specifications on the host, each with its kind and devices")
  public List<Quote> cdiSpecs() {
    return CdiSpecs.on(node.host());
  }

  @Fact("The running workloads here that asked for no device and see some. It asks for no probe")
  public List<PodFacts> exposedTo() {
    return node.cluster().snapshot().list(Kinds.POD, new Scope.OnNode(node.name())).stream()
        .filter(
            pod ->
                pod.isReady()
                    && pod.spec().resourceClaims().isEmpty()
                    && (node.probed() || asksByEnvironment(pod.spec())))
        .map(node.cluster()::pod)
        .filter(pod -> pod.workload() && pod.devices().isEmpty())
        .filter(this::seesDevices)
        .toList();
  }

  /** Some images set the variable themselves, which a pod's spec does not show. */
  private boolean asksByEnvironment(PodSpec spec) {
    ToolkitTable table = table();
    Vendors vendors = node.cluster().vendors();
    return spec.containers().stream()
        .anyMatch(
            container ->
                container
                    .variable(table.variable())
                    .map(value -> !Set.of("", "void", "none").contains(value))
                    .orElseGet(() -> vendors.finds(table.imagesWithVariable(), container.image())));
  }

  private boolean seesDevices(PodFacts pod) {
    return new PodRuntime(pod)
        .listsGpus()
        .or(
            () ->
                Unknown.ifKnown(
                    () ->
                        asksByEnvironment(pod.spec())
                            && acceptsEnvironment()
                            && new PodRuntime(pod).underHandler()))
        .orElse(false);
  }

  /** An operator's toolkit takes each setting from the variable of the same name. */
  private String setting(String key) {
    String variable = key.toUpperCase(Locale.ROOT).replace('-', '_');
    return pod().stream()
        .flatMap(pod -> pod.spec().containers().stream())
        .flatMap(container -> container.variable(variable).stream())
        .findFirst()
        .orElseGet(() -> config().at(key).text());
  }

  private ToolkitTable table() {
    return ToolkitTable.of(node);
  }

  private Tree config() {
    try {
      return Toml.read(
          pod().isPresent()
              ? node.host().files().getOrDefault(table().operatedConfig(), "")
              : node.host().configFile(table().packagedConfig()).orElse(""));
    } catch (Malformed malformed) {
      throw Unknown.because(
          node.host().source(file()), "it is not valid TOML: " + malformed.getMessage());
    }
  }
}
