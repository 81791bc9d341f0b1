package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tables;
import java.util.List;
import java.util.stream.Stream;

/** A node's cloud, distribution and kind of operating system, from the API alone. */
public record Platform(Node node) {
  @Table(value = "platforms", fixed = true)
  record Known(
      List<Cloud> clouds,
      Regex cpuMachines,
      Regex publicProviders,
      List<String> poolLabels,
      Regex immutable,
      List<ByOs> packageManagers,
      HostPlugin hostPlugin) {}

  record Cloud(String name, List<String> labels, Regex kubelet) {}

  record ByOs(String name, Regex matches, Regex unless) {}

  record HostPlugin(
      Regex osImages, List<String> labels, List<String> conditions, List<ByOs> units) {}

  @Fact("aks, eks or gke for a node of a managed pool; otherwise empty")
  public String cloud() {
    return known().clouds().stream()
        .filter(cloud -> hasAny(cloud.labels()) || cloud.kubelet().finds(kubelet()))
        .map(Cloud::name)
        .findFirst()
        .orElse("");
  }

  @Fact("k3s, rke2, k0s, microk8s or openshift; otherwise empty")
  public String distribution() {
    return Distribution.of(node).map(Distribution::name).orElse("");
  }

  @Fact("Its cloud's name for the machine, such as g5.4xlarge; or empty")
  public String instanceType() {
    return label(List.of("node.kubernetes.io/instance-type", "beta.kubernetes.io/instance-type"));
  }

  /**
   * Whether it is a cloud machine that comes without accelerators. Google's N1 can be given some.
   */
  public boolean cpuMachine() {
    return known().cpuMachines().matches(machine());
  }

  /** Its instance type, unless a private cloud gave it, whose names mean what its owner likes. */
  public String machine() {
    return known().publicProviders().finds(node.spec().providerID()) ? instanceType() : "";
  }

  @Fact("Its node pool or group, or else its machine type; or empty")
  public String pool() {
    String pool = label(known().poolLabels());
    return pool.isEmpty() ? instanceType() : pool;
  }

  @Fact("Whether the device plugin is a service of the host, and has no pod")
  public boolean pluginOnHost() {
    HostPlugin plugin = known().hostPlugin();
    return plugin.osImages().finds(os())
        || hasAny(plugin.labels())
        || plugin.conditions().stream()
            .anyMatch(type -> Condition.find(node.status().conditions(), type).isPresent());
  }

  @Fact("The systemd unit of that service")
  public String pluginUnit() {
    return first(known().hostPlugin().units());
  }

  @Fact("The systemd unit that runs its kubelet; empty where there is no systemd")
  public String kubeletUnit() {
    boolean server = node.labels().containsKey("node-role.kubernetes.io/control-plane");
    return Distribution.of(node)
        .map(distribution -> distribution.kubeletUnit(server))
        .orElse(os().contains("Talos") ? "" : "kubelet");
  }

  @Fact("Whether its operating system is an image that is replaced, not edited")
  public boolean immutable() {
    return known().immutable().finds(os());
  }

  @Fact("apt, dnf, yum or zypper; empty where packages are not installed that way")
  public String packageManager() {
    return immutable() ? "" : first(known().packageManagers());
  }

  @Fact("Its processor's architecture, such as amd64 or arm64")
  public String architecture() {
    return node.status().nodeInfo().architecture();
  }

  private static Known known() {
    return Tables.BUILT_IN.get(Known.class);
  }

  private String first(List<ByOs> choices) {
    return choices.stream()
        .filter(each -> each.matches().finds(os()) && !each.unless().finds(os()))
        .map(ByOs::name)
        .findFirst()
        .orElse("");
  }

  private boolean hasAny(List<String> keys) {
    return keys.stream().anyMatch(node.labels()::containsKey);
  }

  private String label(List<String> keys) {
    return keys.stream()
        .flatMap(key -> Stream.ofNullable(node.labels().get(key)))
        .findFirst()
        .orElse("");
  }

  private String os() {
    return node.status().nodeInfo().osImage();
  }

  private String kubelet() {
    return node.status().nodeInfo().kubeletVersion();
  }
}
