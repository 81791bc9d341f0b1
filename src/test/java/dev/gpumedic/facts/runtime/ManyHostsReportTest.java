package dev.gpumedic.facts.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import dev.gpumedic.view.report.MarkdownReport;
import dev.gpumedic.view.report.TextReport;
import dev.gpumedic.view.text.AnsiStyle;
import org.junit.jupiter.api.Test;

class ManyHostsReportTest {
  @Test
  void theTextHasOneHostsScriptAndMarkdownHasAll() {
    TestCluster cluster = RuntimeNode.containerd(RuntimeNode.RUNC).withCrashingPlugin();
    HostEvidence first = cluster.snapshot().host("gpu-1");
    cluster
        .with(
            Manifest.gpuNode("gpu-2", 0)
                .merge("status: {nodeInfo: {containerRuntimeVersion: 'containerd://1.7.27'}}"))
        .with(
            Manifest.devicePlugin().replica("y").crashingOn("gpu-2", "Error", 1),
            RuntimeNode.NO_LIBRARY)
        .host(
            new HostEvidence(
                "gpu-2", first.files(), first.commands(), first.unreadable(), first.watched()));
    Diagnosis diagnosis = cluster.diagnose();

    assertThat(TextReport.of(diagnosis, AnsiStyle.NONE))
        .containsOnlyOnce("kubectl run")
        .contains("the commands for 1 more node");
    assertThat(MarkdownReport.of(diagnosis))
        .containsSubsequence(
            "systemctl restart containerd", "gpu-2", "systemctl restart containerd");
  }
}
