package dev.gpumedic.facts.runtime;

import dev.gpumedic.change.HostChange;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.support.text.TextFile;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A node named gpu-1 whose driver works, with a runtime to break. */
final class RuntimeNode {
  static final String CONFIG = "/etc/containerd/config.toml";
  static final String PROGRAM = "/usr/bin/nvidia-container-runtime";
  static final String RUNC =
      """
      version = 2
      [plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc]
        runtime_type = "io.containerd.runc.v2"
        options.SystemdCgroup = true
      """;
  static final String HANDLER =
      """
      [plugins."io.containerd.grpc.v1.cri".containerd.runtimes.nvidia]
        runtime_type = "io.containerd.runc.v2"
      [plugins."io.containerd.grpc.v1.cri".containerd.runtimes.nvidia.options]
        BinaryName = "/usr/bin/nvidia-container-runtime"
        SystemdCgroup = true
      """;
  static final String DEFAULT =
      """
      [plugins."io.containerd.grpc.v1.cri".containerd]
        default_runtime_name = "nvidia"
      """;
  static final String NO_LIBRARY =
      "Incompatible strategy detected auto\nFailed to initialize NVML: ERROR_LIBRARY_NOT_FOUND\n";

  private static final long STARTED = TestCluster.NOW.minus(Duration.ofDays(1)).getEpochSecond();

  private final Map<String, String> files = new HashMap<>();
  private final Map<String, Long> times = new TreeMap<>();
  private final Map<String, CommandOutput> commands = new HashMap<>();
  private final Map<String, String> unreadable = new HashMap<>();
  private final String version;
  private String daemon;
  private String yaml = "{}";

  /** The version is the kubelet's, such as {@code containerd://1.7.27}. */
  RuntimeNode(String version) {
    this.version = version;
    this.daemon =
        "/usr/bin/"
            + version.replaceFirst(":.*", "").replace("cri-o", "crio").replace("docker", "dockerd");
    Stream.of(
            PROGRAM,
            "/usr/bin/nvidia-smi",
            "/usr/lib/x86_64-linux-gnu/libnvidia-ml.so.580.178.04",
            "/dev/nvidia0",
            "/dev/nvidiactl",
            "/lib/modules/5.15.0-153-generic/updates/dkms/nvidia.ko",
            "/var/lib/kubelet/device-plugins/kubelet.sock")
        .forEach(path -> times.put(path, STARTED - 60));
    file("/proc/modules", "nvidia 1 0 - Live 0x0\n");
    file(
        "/proc/driver/nvidia/version",
        TextFile.read(Path.of("src/test/lab/captures/h100/proc-version.txt")));
    command("nvidia-smi", TextFile.read(Path.of("src/test/lab/captures/h100/smi-q.xml")));
    command("pci", "0000:00:06.0 0x10de 0x2330 0x030200 nvidia\n");
    command("kernel-log", "");
  }

  static RuntimeNode containerd(String config) {
    return new RuntimeNode("containerd://1.7.27").file(CONFIG, config);
  }

  static String inVersion3(String config) {
    return config.replace("version = 2", "version = 3").replace("grpc.v1.cri", "cri.v1.runtime");
  }

  RuntimeNode file(String path, String content) {
    files.put(path, content);
    times.put(path, STARTED - 60);
    return this;
  }

  RuntimeNode changedSinceStart(String path) {
    times.put(path, STARTED + 3600);
    return this;
  }

  RuntimeNode without(String path) {
    files.remove(path);
    times.remove(path);
    return this;
  }

  RuntimeNode unreadable(String path, String why) {
    files.remove(path);
    unreadable.put(path, why);
    return this;
  }

  RuntimeNode command(String name, String text) {
    commands.put(name, new CommandOutput(text, 0));
    return this;
  }

  RuntimeNode daemon(String commandLine) {
    daemon = commandLine;
    return this;
  }

  /** YAML to merge into the Node. */
  RuntimeNode object(String more) {
    yaml = more;
    return this;
  }

  /** The node with its host evidence, and no pod. */
  TestCluster advertising(int gpus) {
    command(
        "listing",
        times.entrySet().stream()
            .map(each -> each.getValue() + " -rwxr-xr-x " + each.getKey() + "\n")
            .collect(Collectors.joining()));
    command(
        "processes",
        "7 "
            + STARTED
            + " "
            + daemon
            + "\n9 "
            + STARTED
            + " /usr/bin/kubelet --cgroup-driver=systemd\n");
    Manifest node =
        Manifest.gpuNode("gpu-1", gpus)
            .merge("status: {nodeInfo: {containerRuntimeVersion: '" + version + "'}}")
            .merge(yaml);
    return TestCluster.of(node)
        .host(new HostEvidence("gpu-1", files, commands, unreadable, List.of()));
  }

  /** It advertises nothing, and its plugin finds no driver. */
  TestCluster withCrashingPlugin() {
    Manifest plugin = Manifest.devicePlugin();
    return advertising(0)
        .with(plugin)
        .with(plugin.replica("x").crashingOn("gpu-1", "Error", 1), NO_LIBRARY);
  }

  TestCluster withWorkingPlugin(Manifest plugin) {
    return advertising(1).with(plugin, plugin.podOn("gpu-1"));
  }

  /** The host change of a finding's first fix. */
  static HostChange changeOf(Finding finding) {
    return (HostChange) finding.fixes().get(0).changes().get(0);
  }

  /** This node after that change, with its daemon restarted. */
  RuntimeNode after(HostChange change) {
    change
        .edits()
        .forEach(edit -> file(edit.path(), edit.apply(files.getOrDefault(edit.path(), ""))));
    return this;
  }

  ContainerRuntime runtime() {
    return ContainerRuntime.of(advertising(0).facts().node("gpu-1").orElseThrow());
  }
}
