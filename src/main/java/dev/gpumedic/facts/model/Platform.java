package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.support.Fact;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A node's cloud, distribution and kind of operating system, from the API alone. */
public record Platform(Node node) {
  private static final Pattern IMMUTABLE =
      Pattern.compile("CoreOS|Talos|Bottlerocket|Container-Optimized|Flatcar");
  private static final Pattern RPM =
      Pattern.compile("Red Hat|Rocky|Alma|CentOS|Fedora|Amazon Linux|Oracle|Azure Linux|Mariner");

  private static final Pattern CLOUD_MACHINE =
      Pattern.compile(
          "[cimrtxz]\\d[\\w-]*\\.\\w+|(?i:Standard_[A-M].*)|(e2|[cmnt][2-9][ad]?)-\\w+-\\d+.*|e2-\\w+");
  private static final List<String> POOL_LABELS =
      List.of(
          "kubernetes.azure.com/agentpool",
          "eks.amazonaws.com/nodegroup",
          "cloud.google.com/gke-nodepool",
          "karpenter.sh/nodepool",
          "nodepool",
          "pool");

  @Fact("aks, eks or gke for a node of a managed pool; otherwise empty")
  public String cloud() {
    Map<String, String> labels = node.labels();
    if (labels.containsKey("kubernetes.azure.com/cluster")
        || labels.containsKey("kubernetes.azure.com/agentpool")) {
      return "aks";
    } else if (labels.containsKey("cloud.google.com/gke-nodepool")) {
      return "gke";
    }
    return labels.containsKey("eks.amazonaws.com/nodegroup") || kubelet().contains("-eks-")
        ? "eks"
        : "";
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
    return CLOUD_MACHINE.matcher(machine()).matches();
  }

  /** Its instance type, unless a private cloud gave it, whose names mean what its owner likes. */
  String machine() {
    return node.spec().providerID().matches("|(aws|gce|azure|oci).*") ? instanceType() : "";
  }

  @Fact("Its node pool or group, or else its machine type; or empty")
  public String pool() {
    String pool = label(POOL_LABELS);
    return pool.isEmpty() ? instanceType() : pool;
  }

  @Fact("Whether the device plugin is a service of the host, and has no pod")
  public boolean pluginOnHost() {
    return (os().contains("Bottlerocket") && (os().contains("nvidia") || os().contains("EKS Auto")))
        || node.labels().containsKey("kubernetes.azure.com/dcgm-exporter")
        || Condition.find(node.status().conditions(), "UnhealthyNvidiaDevicePlugin").isPresent();
  }

  @Fact("The systemd unit of that service")
  public String pluginUnit() {
    return os().contains("Bottlerocket") ? "nvidia-k8s-device-plugin" : "nvidia-device-plugin";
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
    return IMMUTABLE.matcher(os()).find();
  }

  @Fact("apt, dnf or zypper; empty where packages are not installed that way")
  public String packageManager() {
    if (os().contains("Ubuntu") || os().contains("Debian")) {
      return "apt";
    }
    if (os().contains("SUSE") && !os().contains("Micro")) {
      return "zypper";
    }
    return !immutable() && RPM.matcher(os()).find() ? "dnf" : "";
  }

  @Fact("Its processor's architecture, such as amd64 or arm64")
  public String architecture() {
    return node.status().nodeInfo().architecture();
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
