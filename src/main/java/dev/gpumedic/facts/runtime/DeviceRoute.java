package dev.gpumedic.facts.runtime;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Container;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.stack.ComponentPlacement;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How a node's device plugin hands devices over, and what that asks of the runtime. */
record DeviceRoute(NodeFacts node) {
  private static final Pattern LOGGED =
      Pattern.compile("\"deviceListStrategy\": *(\\[[^]]*]|\"[^\"]*\")");
  private static final Pattern FLAG = Pattern.compile("--device-list-strategy[= ](\\S+)");
  private static final Pattern STRATEGY =
      Pattern.compile("envvar|volume-mounts|cdi-annotations|cdi-cri");

  /** The plugin's pod spec here, or the one that it would have. */
  Optional<PodSpec> plugin() {
    return ComponentPlacement.plugin(node)
        .pod()
        .map(PodFacts::spec)
        .or(() -> ComponentPlacement.plugin(node).controller().map(ControllerFacts::podSpec));
  }

  boolean pluginWorks() {
    return node.allocatableDevices() > 0
        && ComponentPlacement.plugin(node).pod().filter(PodFacts::ready).isPresent();
  }

  boolean pluginNamesClass() {
    return plugin().flatMap(PodSpec::runtimeClassName).isPresent();
  }

  /** The plugin's device list strategies. Its log has them even when a ConfigMap sets them. */
  List<String> strategies() {
    List<Container> containers = plugin().map(PodSpec::containers).orElse(List.of());
    Stream<String> stated =
        containers.stream()
            .flatMap(
                container ->
                    Stream.concat(
                        FLAG.matcher(String.join(" ", container.args()))
                            .results()
                            .map(flag -> flag.group(1)),
                        container.variable("DEVICE_LIST_STRATEGY").stream()));
    Stream<String> logged =
        ComponentPlacement.plugin(node)
            .pod()
            .flatMap(pod -> Unknown.ifKnown(() -> pod.trouble().logs()))
            .orElse(List.of())
            .stream()
            .flatMap(log -> LOGGED.matcher(log.text()).results().map(setting -> setting.group(1)));
    return STRATEGY
        .matcher(Stream.concat(stated, logged).findFirst().orElse("envvar"))
        .results()
        .map(MatchResult::group)
        .toList();
  }

  boolean usesCdi() {
    return strategies().stream().anyMatch(strategy -> strategy.startsWith("cdi"));
  }

  /** What serves the devices in the handler's place; empty if nothing does. */
  String withoutHandler() {
    if (pluginNamesClass()) {
      return "";
    }
    Optional<PodFacts> toolkit = Toolkit.of(node).pod();
    String runtime = ContainerRuntime.of(node).name();
    if (toolkit.isEmpty() && node.platform().cloud().equals("gke")) {
      return "GKE's own mounts";
    }
    // An operator gives its operands the RuntimeClass whenever they need one.
    boolean operatorNamesNone =
        toolkit.isPresent()
            && ComponentPlacement.plugin(node)
                .pod()
                .filter(pod -> pod.namespace().equals(toolkit.get().namespace()))
                .isPresent();
    if (operatorNamesNone && !runtime.equals("docker")) {
      return runtime.equals("cri-o") && !usesCdi() ? "an OCI hook" : "CDI and NRI";
    } else if (runtime.equals("cri-o") && hasHook()) {
      return "an OCI hook";
    }
    return usesCdi() && plugin().filter(DeviceRoute::mountsDriver).isPresent() ? "CDI" : "";
  }

  static boolean mountsDriver(PodSpec spec) {
    return spec.volumes().stream()
            .anyMatch(volume -> volume.hostPath().path().startsWith("/home/kubernetes/bin"))
        || spec.containers().stream()
            .flatMap(container -> container.volumeMounts().stream())
            .anyMatch(mount -> mount.mountPath().equals("/driver-root"));
  }

  /** Hooks are not always in the listing; a plugin that works under no handler shows one too. */
  private boolean hasHook() {
    String handler = ContainerRuntime.of(node).handler();
    boolean listed =
        Unknown.ifKnown(() -> node.host().listing()).orElse(List.of()).stream()
            .anyMatch(
                entry -> entry.path().contains("/hooks.d/") && entry.path().contains(handler));
    return listed
        || (pluginWorks() && !Unknown.ifKnown(ContainerRuntime.of(node)::hasHandler).orElse(true));
  }
}
