package dev.gpumedic.facts.runtime;

import static dev.gpumedic.facts.runtime.RuntimeNode.PROGRAM;
import static dev.gpumedic.facts.runtime.RuntimeNode.RUNC;
import static dev.gpumedic.facts.runtime.RuntimeNode.changeOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.change.FileEdit;
import dev.gpumedic.change.HostChange;
import dev.gpumedic.change.Risk;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.support.document.Toml;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import org.junit.jupiter.api.Test;

/** The edits that CRI-O and k0s can take. */
class UpstreamRuntimeTest {
  private static final String PACKAGED = "/etc/crio/crio.conf.d/10-crio.conf";
  private static final String CRUN =
      """
      [crio.runtime]
      default_runtime = "crun"
      [crio.runtime.runtimes.crun]
      runtime_path = "/usr/libexec/crio/crun"
      monitor_path = "/usr/libexec/crio/conmon"
      allowed_annotations = ["io.containers.trace-syscall"]
      """;
  private static final String K0S = "/etc/k0s/containerd.toml";
  private static final String DROP_IN = "/etc/k0s/containerd.d/nvidia.toml";
  private static final String MANAGED =
      "# k0s_managed=true\nversion = 2\nimports = ['/run/k0s/containerd-cri.toml']\n";

  private static Finding unconfigured(RuntimeNode node) {
    return node.withCrashingPlugin().only("runtime.not-configured");
  }

  private static RuntimeNode k0s(String containerd) {
    return new RuntimeNode("containerd://" + containerd)
        .daemon("/var/lib/k0s/bin/containerd --config=" + K0S)
        .object("status: {nodeInfo: {kubeletVersion: v1.33.4+k0s}}");
  }

  @Test
  void crioGetsTheDefaultHandlersMonitor() {
    FileEdit edit =
        changeOf(unconfigured(new RuntimeNode("cri-o://1.33.1").file(PACKAGED, CRUN)))
            .edits()
            .get(0);
    assertThat(Toml.read(edit.apply("")).at("crio", "runtime", "runtimes", "nvidia"))
        .isEqualTo(
            Toml.read(CRUN)
                .at("crio", "runtime", "runtimes", "crun")
                .with("runtime_path", PROGRAM)
                .with("runtime_type", "oci"));
  }

  @Test
  void crioWithAPodMonitorIsNotEdited() {
    Finding finding =
        unconfigured(
            new RuntimeNode("cri-o://1.33.1").file(PACKAGED, CRUN + "runtime_type = 'pod'\n"));
    assertThat(finding.fixes()).singleElement().matches(fix -> fix.risk() == Risk.MANUAL);
    assertThat(finding.fixes().get(0).diff()).isEmpty();
  }

  @Test
  void k0sGetsADropInAndNoRestart() {
    RuntimeNode node = k0s("1.7.28").file(K0S, MANAGED).file("/run/k0s/containerd-cri.toml", RUNC);
    HostChange change = changeOf(unconfigured(node));
    assertThat(change.edits()).extracting(FileEdit::path).containsExactly(DROP_IN);
    assertThat(change.service()).isEmpty();
    RuntimeConfig after = node.after(change).runtime().host().onDisk();
    assertThat(after.settings().summary()).isEqualTo("runtimes: nvidia, runc; default: nvidia");
    assertThat(after.strays()).isEmpty();
  }

  @Test
  void k0sWithContainerd2GetsOnlyVersion3() {
    HostChange change =
        changeOf(unconfigured(k0s("2.3.3").file(K0S, "# k0s_managed=true\nversion = 3\n")));
    Tree written = Toml.read(change.edits().get(0).apply(""));
    assertThat(written.at("version").text()).isEqualTo("3");
    assertThat(written.at("plugins").fields()).containsOnlyKeys("io.containerd.cri.v1.runtime");
  }

  @Test
  void aK0sFileWithoutItsMarkerIsEditedAndK0sRestarted() {
    HostChange change = changeOf(unconfigured(k0s("1.7.28").file(K0S, RUNC)));
    assertThat(change.edits()).extracting(FileEdit::path).containsExactly(K0S);
    assertThat(change.service()).contains("k0sworker");
  }

  @Test
  void k0sOnTheHostsContainerdIsAnOrdinaryNode() {
    HostChange change =
        changeOf(
            unconfigured(
                k0s("1.7.28").daemon("/usr/bin/containerd").file(RuntimeNode.CONFIG, RUNC)));
    assertThat(change.edits()).extracting(FileEdit::path).containsExactly(RuntimeNode.CONFIG);
    assertThat(change.service()).contains("containerd");
  }

  @Test
  void anUnreadK0sNodeIsToldItsDropIn() {
    Manifest plugin = Manifest.devicePlugin();
    Finding finding =
        TestCluster.of(
                Manifest.gpuNode("gpu-1", 0)
                    .merge("status: {nodeInfo: {kubeletVersion: v1.33.4+k0s}}"),
                plugin)
            .with(plugin.replica("x").crashingOn("gpu-1", "Error", 1), RuntimeNode.NO_LIBRARY)
            .only("runtime.not-configured");
    assertThat(String.join("\n", finding.fixes().get(0).commands()))
        .contains(">" + DROP_IN, "'version = 2'", "default_runtime_name")
        .doesNotContain("systemctl", "nvidia-ctk");
  }
}
