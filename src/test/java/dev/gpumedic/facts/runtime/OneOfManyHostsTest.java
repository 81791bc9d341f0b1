package dev.gpumedic.facts.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.remedy.select.FixChoice;
import dev.gpumedic.remedy.verify.Rediagnosis;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The subject of runtime.not-default is the plugin's DaemonSet, and its fix is on each host. */
class OneOfManyHostsTest {
  private final Manifest secondPod = Manifest.devicePlugin().replica("y");
  private final TestCluster broken =
      withSecondNode(0, secondPod.crashingOn("gpu-2", "Error", 1), RuntimeNode.NO_LIBRARY, "");

  @Test
  void withNoNodeNamedEveryHostIsChanged() {
    assertThat(choose(Focus.EVERYTHING, Optional.empty()).fix().hosts())
        .containsExactly("gpu-1", "gpu-2");
  }

  @Test
  void aNamedOrSelectedNodeIsTheOnlyOneChanged() {
    Focus pool = new Focus(List.of(), Optional.empty(), LabelSelector.parse("pool=b"));

    assertThat(
            List.of(
                choose(Focus.EVERYTHING, Optional.of("node/gpu-2")),
                choose(pool, Optional.empty())))
        .allSatisfy(
            choice -> {
              assertThat(choice.fix().hosts()).containsExactly("gpu-2");
              assertThat(String.join("\n", choice.fix().commands()) + choice.finding().summary())
                  .doesNotContain("gpu-1");
            });
  }

  @Test
  void itIsVerifiedByThatNodeAlone() {
    FixChoice choice = choose(Focus.EVERYTHING, Optional.of("node/gpu-2"));
    TestCluster mended = withSecondNode(1, secondPod.runningOn("gpu-2"), "", RuntimeNode.DEFAULT);

    assertThat(seen(choice, mended)).contains("the symptom is gone");
    assertThat(seen(choice, broken)).contains("does not use the nvidia runtime");
  }

  private static String seen(FixChoice choice, TestCluster now) {
    return new Rediagnosis(now.diagnostician(), choice.diagnosis(), choice.finding(), choice.fix())
        .check()
        .seen();
  }

  private FixChoice choose(Focus focus, Optional<String> subject) {
    return (FixChoice)
        FixChoice.of(
            broken.diagnostician(), focus, "runtime.not-default", subject, Optional.empty());
  }

  private static TestCluster withSecondNode(int gpus, Manifest pod, String log, String more) {
    String config = RuntimeNode.RUNC + RuntimeNode.HANDLER;
    HostEvidence host =
        RuntimeNode.containerd(config + more).advertising(gpus).snapshot().host("gpu-1");
    return RuntimeNode.containerd(config)
        .withCrashingPlugin()
        .with(
            Manifest.gpuNode("gpu-2", gpus)
                .label("pool", "b")
                .merge("status: {nodeInfo: {containerRuntimeVersion: 'containerd://1.7.27'}}"),
            gpus == 0
                ? Manifest.gpuPod("ml", "train", 1)
                : Manifest.gpuPod("ml", "train", 1).runningOn("gpu-2"))
        .with(pod, log)
        .host(
            new HostEvidence(
                "gpu-2", host.files(), host.commands(), host.unreadable(), host.watched()));
  }
}
