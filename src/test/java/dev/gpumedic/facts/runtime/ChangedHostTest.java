package dev.gpumedic.facts.runtime;

import static dev.gpumedic.facts.runtime.RuntimeNode.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import org.junit.jupiter.api.Test;

/** What a change to a node's runtime can leave behind. */
class ChangedHostTest {
  private static final String SOUND = RUNC + HANDLER + DEFAULT;
  private static final String REFUSAL =
      "Failed to create pod sandbox: rpc error: code = Unknown desc = failed to create containerd task: OCI runtime create failed: unable to retrieve OCI runtime error (open /run/containerd/log.json: no such file or directory): "
          + PROGRAM
          + " did not terminate successfully: exit status 1: unknown";

  /** The plugin's log is from before the change, and says that it found no driver. */
  private static TestCluster rebooted(TestCluster cluster, String reason, int exit) {
    Manifest plugin = Manifest.devicePlugin();
    Manifest pod = plugin.replica("x").crashingOn("gpu-1", reason, exit);
    return cluster
        .with(plugin)
        .with(pod, NO_LIBRARY)
        .event(pod, "Warning", "FailedCreatePodSandBox", REFUSAL);
  }

  @Test
  void aSandboxThatFailsNowOutweighsAnOldContainersLog() {
    rebooted(containerd(SOUND).advertising(0), "Error", 1).only("runtime.handler-fails");
    rebooted(containerd(SOUND).advertising(0), "Unknown", 255).only("runtime.handler-fails");
  }

  @Test
  void itDoesSoWhereNoProbeCanStart() {
    rebooted(TestCluster.of(Manifest.gpuNode("gpu-1", 0)), "Error", 1)
        .only("runtime.handler-fails");
  }

  @Test
  void aNodeThatWorksIsNotHealthyWhileItsRestoreIsPending() {
    RuntimeNode node = containerd(SOUND).file("/var/lib/gpumedic/pending", "20260101-1\n");

    assertThat(
            node.withWorkingPlugin(Manifest.devicePlugin())
                .only("node.change-unconfirmed")
                .evidence())
        .anyMatch(quote -> quote.text().contains("20260101-1"));
    node.withCrashingPlugin().only("node.change-unconfirmed");
  }

  @Test
  void aDefaultHandlerWithoutSystemdCgroupIsFoundBeforeAPodFails() {
    containerd(RUNC + HANDLER.replace("SystemdCgroup = true", "") + DEFAULT)
        .withWorkingPlugin(Manifest.devicePlugin())
        .only("runtime.cgroup-driver-mismatch");
  }
}
