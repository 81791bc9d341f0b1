package dev.gpumedic.facts.operator;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Container;
import dev.gpumedic.facts.model.Distribution;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.OperatorProduct;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.facts.runtime.ContainerdConfig;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Where a node's containerd keeps its socket and its file, and where the GPU Operator's toolkit
 * looks.
 */
public record ToolkitPaths(NodeFacts node) {
  private static final String SOCKET = "CONTAINERD_SOCKET";
  private static final String STOCK_SOCKET = "/run/containerd/containerd.sock";

  @Fact("The socket of the containerd that the kubelet uses")
  public String socket() {
    return own().map(Distribution::socket).or(this::kubeletSocket).orElse(STOCK_SOCKET);
  }

  @Fact("The file in which that containerd takes a new runtime")
  public String config() {
    return own().map(Distribution::toolkitConfig).orElse(ContainerdConfig.USUAL_PATH);
  }

  @Fact("The socket that the policy gives the toolkit")
  public String configuredSocket() {
    return Operands.of(node).policy().stream()
        .flatMap(policy -> policy.object().spec().toolkit().env().stream())
        .filter(
            variable -> variable.name().equals(SOCKET) || variable.name().equals("RUNTIME_SOCKET"))
        .map(Container.Variable::value)
        .reduce((first, last) -> last)
        .orElse(STOCK_SOCKET);
  }

  @Fact(
      "Whether the distribution brings its own containerd, and the operator's toolkit is pointed at another")
  public boolean misdirected() {
    return own().isPresent()
        && Operands.of(node).product().filter(OperatorProduct::toolkitTakesPaths).isPresent()
        && Operands.of(node).pods().stream().anyMatch(pod -> pod.role() == Role.TOOLKIT)
        && !Operands.of(node).usesNri()
        && !configuredSocket().replaceFirst("^/var/run/", "/run/").equals(socket());
  }

  @Fact("A JSON patch of the policy that points the toolkit at that socket and file")
  public Optional<Tree> patch() {
    Map<String, String> variables =
        new TreeMap<>(Map.of("CONTAINERD_CONFIG", config(), SOCKET, socket()));
    own().stream()
        .flatMap(distribution -> distribution.toolkitVariables().stream())
        .filter(variable -> Operands.of(node).release() >= variable.since())
        .forEach(variable -> variables.put(variable.name(), variable.value()));
    return Operands.of(node).policy().map(policy -> policy.settingToolkit(variables));
  }

  /** k3s can also run on Docker or on the host's containerd, whose version lacks its suffix. */
  private Optional<Distribution> own() {
    String runtime = node.object().status().nodeInfo().containerRuntimeVersion();
    return Distribution.of(node.object())
        .filter(each -> !each.socket().isEmpty())
        .filter(
            each -> runtime.startsWith("containerd") && runtime.contains(each.runtimeVersion()));
  }

  private Optional<String> kubeletSocket() {
    return Unknown.ifKnown(() -> node.host().processes()).orElse(List.of()).stream()
        .filter(daemon -> daemon.program().equals("kubelet"))
        .flatMap(kubelet -> kubelet.flag("--container-runtime-endpoint").stream())
        .map(endpoint -> endpoint.replaceFirst("^unix://", ""))
        .findFirst();
  }
}
