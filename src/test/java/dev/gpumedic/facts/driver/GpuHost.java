package dev.gpumedic.facts.driver;

import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.testing.TestCluster;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds the evidence of a host. As it starts out, one GPU, its driver and containerd all work. */
final class GpuHost {
  static final String VERSION = "580.178.04";
  static final String MODULE = "/lib/modules/5.15.0-153-generic/updates/dkms/nvidia.ko";
  static final Duration UPTIME = Duration.ofDays(10);

  private final Map<String, String> files = new HashMap<>();
  private final Map<String, CommandOutput> commands = new HashMap<>();
  private final Set<String> paths = new LinkedHashSet<>();

  GpuHost() {
    file("/proc/uptime", UPTIME.toSeconds() + ".12 1.00");
    file("/proc/modules", "nvidia 14495744 - - Live\n");
    file(
        "/proc/driver/nvidia/version",
        "NVRM version: NVIDIA UNIX Open Kernel Module for x86_64  " + VERSION + "  Release Build");
    file(
        "/etc/containerd/config.toml",
        """
        version = 2
        [plugins."io.containerd.grpc.v1.cri".containerd]
        default_runtime_name = "nvidia"
        [plugins."io.containerd.grpc.v1.cri".containerd.runtimes.nvidia]
        runtime_type = "io.containerd.runc.v2"
        options = {BinaryName = "/usr/bin/nvidia-container-runtime"}
        """);
    paths.addAll(
        List.of(
            MODULE,
            "/usr/lib/libnvidia-ml.so." + VERSION,
            "/usr/bin/runc",
            "/usr/bin/nvidia-container-runtime",
            "/usr/bin/nvidia-container-runtime-hook",
            "/usr/bin/nvidia-container-cli"));
    bus("0x10de 0x2330 0x030200 nvidia");
    gpus("");
    logging();
    running(Duration.ofDays(2), "/usr/bin/containerd");
  }

  /** The module is built and not loaded, and no driver holds the GPU. */
  GpuHost unloaded() {
    files.remove("/proc/driver/nvidia/version");
    return file("/proc/modules", "overlay 1 - - Live\n")
        .bus("0x10de 0x2330 0x030200 -")
        .smi(9, "NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver.");
  }

  GpuHost withoutDriver() {
    paths.removeIf(path -> path.contains("nvidia.ko") || path.contains("libnvidia-ml"));
    return unloaded().smi(CommandOutput.NOT_INSTALLED, "sh: nvidia-smi: not found");
  }

  GpuHost moving(String from, String to) {
    paths.remove(from);
    paths.add(to);
    return this;
  }

  GpuHost file(String path, String content) {
    files.put(path, content);
    return this;
  }

  /**
   * Each is "vendor device class driver"; they get the addresses 0000:10:00.0, 0000:11:00.0, ...
   */
  GpuHost bus(String... functions) {
    return command(
        "pci",
        0,
        IntStream.range(0, functions.length)
            .mapToObj(at -> "0000:1%d:00.0 %s\n".formatted(at, functions[at]))
            .collect(Collectors.joining("", "0000:00:00.0 0x8086 0x09a2 0x088000 -\n", "")));
  }

  /** The XML inside each GPU of nvidia-smi's report. */
  GpuHost gpus(String... insides) {
    return smi(
        0,
        IntStream.range(0, insides.length)
            .mapToObj(at -> "<gpu id=\"00000000:1%d:00.0\">%s</gpu>".formatted(at, insides[at]))
            .collect(
                Collectors.joining(
                    "", "<?xml version=\"1.0\" ?>\n<nvidia_smi_log>", "</nvidia_smi_log>")));
  }

  GpuHost smi(int exit, String text) {
    return command("nvidia-smi", exit, text);
  }

  /** Lines of the kernel's log, written an hour ago. */
  GpuHost logging(String... lines) {
    return logging(Duration.ofHours(1), lines);
  }

  GpuHost logging(Duration ago, String... lines) {
    return command(
        "kernel-log",
        0,
        Stream.of(lines)
            .map(line -> "[%d.000000] %s\n".formatted(UPTIME.minus(ago).toSeconds(), line))
            .collect(Collectors.joining()));
  }

  GpuHost running(Duration since, String... programs) {
    long started = TestCluster.NOW.minus(since).getEpochSecond();
    return command(
        "processes",
        0,
        Stream.concat(Stream.of("/usr/bin/kubelet"), Stream.of(programs))
            .map(program -> "100 " + started + " " + program + "\n")
            .collect(Collectors.joining()));
  }

  GpuHost command(String name, int exit, String text) {
    commands.put(name, new CommandOutput(text, exit));
    return this;
  }

  HostEvidence of(String node) {
    long modified = TestCluster.NOW.minus(UPTIME).getEpochSecond();
    command(
        "listing",
        0,
        Stream.concat(paths.stream(), files.keySet().stream())
            .map(path -> modified + " -rwxr-xr-x " + path + "\n")
            .collect(Collectors.joining()));
    return new HostEvidence(node, files, commands, Map.of(), List.of());
  }
}
