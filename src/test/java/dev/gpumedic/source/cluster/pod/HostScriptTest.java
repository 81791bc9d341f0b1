package dev.gpumedic.source.cluster.pod;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.declaration.Declarations;
import dev.gpumedic.evidence.read.HostEntries;
import dev.gpumedic.lab.Programs;
import dev.gpumedic.playbook.spec.PlaybookFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.*;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.*;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the real script on a folder that is laid out as a host. */
@EnabledOnOs(OS.LINUX)
class HostScriptTest {
  @TempDir Path folder;
  private Path root;
  private Declarations declarations = Declarations.builtIn();

  @BeforeEach
  void layOutHost() throws IOException {
    root = folder.resolve("a host");
    plant("/proc/stat", "cpu 1 2 3\nbtime 1700000000\n");
    process(1, "host", "systemd", "/sbin/init");
    plant("/usr/lib/os-release", "ID=test\n");
    link("/etc/os-release", "../usr/lib/os-release");

    // The folder has no shell, so its programs run outside it.
    program(
        folder.resolve("bin/chroot"), "root=$1 program=$2; shift 2; exec \"$root$program\" \"$@\"");
    program(
        folder.resolve("bin/dmesg"),
        "printf '[1.0] usb 1-1: new device\\n[2.0] NVRM: Xid (PCI:0000:3b:00): 79\\n'");
  }

  @Test
  void followsImportsFromTheFileThatTheDaemonNames() throws IOException {
    process(40, "host", "containerd", "/opt/rt/containerd", "--config=/opt/rt/main.toml");
    plant(
        "/opt/rt/main.toml",
        """
        # imports = ["/commented.toml"]
        imports = [
          "extra parts/*.toml", # or "/commented.toml"
          '/absent.toml',
        ]
        root = "/not-an-import.toml"
        """);
    plant("/opt/rt/extra parts/a.toml", "imports = [\"../main.toml\", \"../../deep.toml\"]\n");
    plant(
        "/opt/deep.toml",
        "options = { BinaryName = \"/opt/odd/runtime\" }\nBinaryName = 'my-oci'\n");
    plant("/opt/odd/runtime", "");
    plant("/usr/local/sbin/my-oci", "");
    plant("/commented.toml", "");
    plant("/not-an-import.toml", "");

    HostEvidence host = run();

    assertThat(host.files())
        .containsOnlyKeys(
            "/etc/os-release", "/opt/rt/main.toml", "/opt/rt/extra parts/a.toml", "/opt/deep.toml");
    assertThat(host.watched()).contains("/absent.toml");
    assertThat(text(host, "listing")).contains(" /opt/odd/runtime\n", " /usr/local/sbin/my-oci\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/var/lib/rancher/k3s/agent/etc/containerd/config-v3.toml.tmpl",
        "/var/lib/rancher/rke2/agent/etc/containerd/config.toml",
        "/var/snap/microk8s/current/args/containerd-template.toml",
        "/etc/crio/crio.conf.d/99-nvidia.toml.bak",
        "/etc/containerd/conf.d/99-nvidia.toml",
        "/etc/cri/conf.d/10-nvidia-container-runtime.part",
        "/etc/docker/daemon.json"
      })
  void copiesEachRuntimesFiles(String path) throws IOException {
    plant(path, "BinaryName = \"{{ .Binary }}\"\n");
    HostEvidence host = run();
    assertThat(host.files()).containsEntry(path, "BinaryName = \"{{ .Binary }}\"\n");
    assertThat(host.watched()).noneMatch(glob -> glob.contains("{"));
  }

  @Test
  void absoluteLinksStayInsideTheHost() throws IOException {
    link("/var/run", "/volatile");
    plant("/volatile/cdi/nvidia.yaml", "kind: nvidia.com/gpu\n");
    plant("/sysroot/lib/aarch64-linux-gnu/libnvidia-ml.so.1", "");
    plant("/sysroot/lib/modules/6.8.0/updates/dkms/nvidia.ko.zst", "");
    link("/lib", "/sysroot/lib");
    link("/usr/lib64", "/sysroot/lib");
    link("/etc/docker/daemon.json", "/etc/docker/daemon.json");

    HostEvidence host = run();

    assertThat(host.files()).containsOnlyKeys("/etc/os-release", "/var/run/cdi/nvidia.yaml");
    assertThat(text(host, "listing"))
        .containsOnlyOnce("libnvidia-ml.so.1")
        .contains(" /lib/modules/6.8.0/updates/dkms/nvidia.ko.zst\n");
  }

  @Test
  void saysWhyAFileWasNotCopied() throws IOException {
    plant("/etc/containerd/config.toml", "#".repeat((1 << 20) + 1));
    plant("/etc/docker/daemon.json", "{\0}");
    Files.createDirectories(root.resolve("etc/crio"));
    Programs.output(Map.of(), "", List.of("mkfifo", root + "/etc/crio/crio.conf"));

    assertThat(run().unreadable())
        .isEqualTo(
            Map.of(
                "/etc/containerd/config.toml", "it is huge: over 1 MiB",
                "/etc/docker/daemon.json", "it is binary, not text",
                "/etc/crio/crio.conf", "it is not a regular file"));
  }

  @Test
  void listsTheHostsOwnDaemonsWithoutTheirSecrets() throws IOException {
    process(
        20,
        "host",
        "k3s-agent",
        "/usr/local/bin/k3s",
        "agent",
        "--token",
        "hunter2",
        "--node-name",
        "GPU-7");
    process(30, "pod", "dockerd", "dockerd");
    process(40, "pod", "nv-fabricmanage", "nv-fabricmanager");
    process(50, "host", "python", "python", "containerd");

    HostEvidence host = run();

    assertThat(host.node()).isEqualTo("gpu-7");
    assertThat(text(host, "processes").lines())
        .containsExactly(
            "20 1700000002 /usr/local/bin/k3s agent --token <redacted> --node-name GPU-7",
            "40 1700000004 nv-fabricmanager");
  }

  @Test
  void abandonsAHangingCommandAndKeepsTheRest() throws IOException {
    program(root.resolve("usr/bin/nvidia-smi"), "echo partial; exec sleep 600");
    program(root.resolve("usr/bin/crictl"), "echo \"$*\"; exit 3");
    program(root.resolve("usr/bin/docker"), "echo this would start a stopped daemon");
    plant("/run/crio/crio.sock", "");

    HostEvidence host = run();

    assertThat(host.commands())
        .containsEntry("nvidia-smi", new CommandOutput("partial\n", CommandOutput.ABANDONED))
        .containsEntry(
            "cri-info",
            new CommandOutput("--runtime-endpoint=unix:///run/crio/crio.sock info\n", 3))
        .containsEntry(
            "rbln-smi", new CommandOutput("rbln-smi: not found\n", CommandOutput.NOT_INSTALLED))
        .doesNotContainKey("docker-info");
    assertThat(text(host, "kernel-log")).isEqualTo("[2.0] NVRM: Xid (PCI:0000:3b:00): 79\n");
  }

  @Test
  void readsWhatAUserDeclaresAndRunsOnlyTheAllowedCommands() throws IOException {
    String yaml =
        """
        hostFile: [/sys/class/acme/*/state, /etc/acme/*]
        ---
        {hostFile: /dev/acme*, listOnly: true}
        ---
        {hostCommand: acme, run: [acme-smi, "it's $HOME", '*'], folders: /opt/acme/bin}
        ---
        {hostCommand: unasked, run: acme-smi, folders: /opt/acme/bin}
        ---
        {hostSoftware: acme, daemons: acme*, modules: acme, kernelLog: usb}
        """;
    declarations =
        Declarations.with(List.of(PlaybookFile.read("acme.yaml", yaml).declarations()))
            .allowing(List.of("acme"));
    plant("/sys/class/acme/0/state", "up\n");
    plant("/dev/acme0", "");
    plant("/lib/modules/6.8/acme.ko", "");
    plant("/var/lib/kubelet/pods/1/volumes/kubernetes.io~secret/a/word", "hunter2");
    link("/etc/acme/linked", "/var/lib/kubelet/pods/1/volumes/kubernetes.io~secret/a/word");
    program(root.resolve("opt/acme/bin/acme-smi"), "echo \"$1|$2|$LD_LIBRARY_PATH\"");
    process(40, "pod", "acmed", "acmed");

    HostEvidence host = run();

    assertThat(host.files()).containsOnlyKeys("/etc/os-release", "/sys/class/acme/0/state");
    assertThat(host.unreadable()).containsOnlyKeys("/etc/acme/linked");
    assertThat(host.watched()).contains("/sys/class/acme/*/state", "/dev/acme*");
    assertThat(text(host, "listing")).contains(" /dev/acme0\n", " /lib/modules/6.8/acme.ko\n");
    assertThat(text(host, "acme")).isEqualTo("it's $HOME|*|/opt/acme/lib64\n");
    assertThat(host.commands()).doesNotContainKey("unasked");
    assertThat(text(host, "processes")).contains("acmed");
    assertThat(text(host, "kernel-log")).contains("usb 1-1", "NVRM");
  }

  @Test
  void aNodesNameCannotBecomeACommand() {
    Cli cli = new Cli(folder);
    assertThat(cli.run("host-script", "node/gpu-1").out()).contains("node=${1:-gpu-1}");
    assertThat(cli.run("host-script", "$(reboot)").exit()).isEqualTo(2);
  }

  private HostEvidence run() throws IOException {
    Path script = Files.writeString(folder.resolve("script"), new HostScript(declarations).text());
    Path bundle = folder.resolve("node.tar.gz");
    Map<String, String> environment =
        Map.of(
            "GPUMEDIC_ROOT",
            root.toString(),
            "GPUMEDIC_PATIENCE",
            "3",
            "PATH",
            folder.resolve("bin") + ":" + System.getenv("PATH"));
    Programs.output(
        environment,
        "",
        List.of("sh", "-c", "sh \"$0\" >\"$1\"", script.toString(), bundle.toString()));
    try (InputStream in = Files.newInputStream(bundle)) {
      return HostEntries.read(in).get(0);
    }
  }

  private static String text(HostEvidence host, String command) {
    return host.commands().get(command).text();
  }

  /** It started {@code pid} tenths of a second after the boot. */
  private void process(int pid, String namespace, String name, String... words) throws IOException {
    plant("/proc/" + pid + "/comm", name + "\n");
    plant("/proc/" + pid + "/cmdline", String.join("\0", words) + "\0");
    plant(
        "/proc/" + pid + "/stat",
        pid + " (a (name) S) S" + " 0".repeat(18) + " " + pid * 10 + " 0 0\n");
    link("/proc/" + pid + "/ns/pid", namespace);
  }

  private void plant(String path, String content) throws IOException {
    Path file = root.resolve(path.substring(1));
    Files.createDirectories(file.getParent());
    Files.writeString(file, content);
  }

  private void link(String path, String target) throws IOException {
    Path file = root.resolve(path.substring(1));
    Files.createDirectories(file.getParent());
    Files.createSymbolicLink(file, Path.of(target));
  }

  private static void program(Path file, String script) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/bin/sh\n" + script + "\n").toFile().setExecutable(true);
  }
}
