package dev.gpumedic.view.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.Site;
import dev.gpumedic.testing.TestCluster;
import dev.gpumedic.view.text.AnsiStyle;
import dev.gpumedic.view.text.ReportLayout;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TextReportTest {
  @Test
  void oneFaultReadsFromTheCauseDownToTheFix() {
    Diagnosis diagnosis =
        TestCluster.of(
                Manifest.gpuNode("gpu-1", 0).taint("team", "ml", "NoSchedule"),
                Manifest.devicePlugin(),
                Manifest.gpuPod("ml", "train", 1).inPodSpec("tolerations: [{operator: Exists}]"))
            .diagnose();

    assertThat(TextReport.of(diagnosis, AnsiStyle.NONE))
        .containsSubsequence(
            "ERROR",
            "Cause",
            "plugin.taint-not-tolerated",
            "Seen",
            "Affects",
            "pod/ml/train",
            "Fix",
            "kubectl -n kube-system patch daemonset",
            "1 error.");
  }

  @Test
  void aHealthyClusterSaysWhatWasCheckedAndWhatWasNot() {
    assertThat(TextReport.of(Site.cluster("a", "b").diagnose(), AnsiStyle.NONE))
        .contains("No problem found", "Checked 2 accelerator nodes", "Did not look at 2 hosts");
  }

  @Test
  void aFailedReadIsNeverCalledHealthy() {
    assertThat(TextReport.of(Site.cluster("a").denying(Kinds.POD).diagnose(), AnsiStyle.NONE))
        .contains("Not checked", "pods: denied", "Some reads failed");
  }

  @Test
  void manyFindingsOfOneCauseAreFolded() {
    TestCluster cluster = Site.cluster("a");
    IntStream.range(0, 20)
        .forEach(number -> cluster.with(Manifest.gpuPod("team-" + number, "big", 5 + number)));

    String text = TextReport.of(cluster.diagnose(), AnsiStyle.NONE);

    assertThat(text.lines().filter(line -> line.startsWith("ERROR"))).hasSize(3);
    assertThat(text).contains("17 more findings of workload.request-exceeds-node", "20 errors");
  }

  @Test
  void sentencesWrapAndCommandsDoNot() {
    String command = "kubectl " + "word ".repeat(20).strip();

    assertThat(
            new ReportLayout(AnsiStyle.NONE, 40)
                .row("Seen", "one two three four five six seven eight")
                .commands(List.of(command))
                .toString()
                .lines())
        .containsExactly(
            "  Seen      one two three four five six", "            seven eight", "    " + command);
  }
}
