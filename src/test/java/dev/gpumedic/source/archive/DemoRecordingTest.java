package dev.gpumedic.source.archive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.ProbePolicy;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.playbook.spec.Severity;
import dev.gpumedic.support.text.Resources;
import dev.gpumedic.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DemoRecordingTest {
  @Test
  void theIndexNamesEveryFile() throws IOException {
    Path folder = Saved.resource("demo");
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(files.filter(Files::isRegularFile).map(file -> folder.relativize(file).toString()))
          .containsExactlyInAnyOrderElementsOf(Resources.text("demo.index").lines().toList());
    }
  }

  @Test
  void showsFiveFailuresAndProbingConfirmsTheRuntime() {
    assertThat(alarms(ProbePolicy.NONE))
        .containsExactlyInAnyOrder(
            "runtime.not-configured likely",
            "plugin.taint-not-tolerated confirmed",
            "exporter.out-of-memory confirmed",
            "workload.gpu-memory confirmed",
            "workload.request-exceeds-node confirmed");
    assertThat(alarms(ProbePolicy.SUSPECTS))
        .hasSize(5)
        .contains("runtime.not-configured confirmed");
  }

  private static List<String> alarms(ProbePolicy probing) {
    return new Diagnostician(
            TestCluster.of().diagnostician().knowledge(),
            DemoRecording.open(),
            TestCluster.WORKSTATION,
            probing)
        .diagnose(Focus.EVERYTHING).findings().stream()
            .filter(finding -> finding.severity() != Severity.ADVICE)
            .map(finding -> finding.cause().id().text() + " " + finding.confidence())
            .toList();
  }
}
