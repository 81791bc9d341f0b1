package dev.gpumedic.facts.driver;

import static dev.gpumedic.facts.driver.Scenes.crashing;
import static dev.gpumedic.facts.driver.Scenes.facts;
import static dev.gpumedic.facts.driver.Scenes.healthy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.testing.TestCluster;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamagedHostTest {
  private static final int MISSING = -1;

  private static HostEvidence cut(HostEvidence host, String command, int length) {
    Map<String, CommandOutput> commands = new HashMap<>(host.commands());
    String text = Objects.requireNonNull(commands.remove(command)).text();
    if (length != MISSING) {
      commands.put(command, new CommandOutput(text.substring(0, length), 0));
    }
    return new HostEvidence(host.node(), host.files(), commands, host.unreadable(), host.watched());
  }

  @ParameterizedTest
  @ValueSource(strings = {"listing", "pci"})
  void noCutOfAListConfirmsAWrongCause(String command) {
    HostEvidence whole = new GpuHost().unloaded().of("n1");
    String text = Objects.requireNonNull(whole.commands().get(command)).text();
    // With the module unloaded, nothing shows a cut of the bus that falls between two lines.
    int[] lengths =
        IntStream.range(MISSING, text.length())
            .filter(at -> at <= 0 || text.charAt(at) == '\n' || at % 97 == 0)
            .toArray();

    for (int length : lengths) {
      Diagnosis diagnosis = crashing(Scenes.NO_NVML).host(cut(whole, command, length)).diagnose();

      assertThat(diagnosis.findings()).as("cut at %d", length).isNotEmpty();
      assertThat(diagnosis.findings())
          .filteredOn(Finding::isConfirmed)
          .as("cut at %d", length)
          .allMatch(finding -> finding.id().equals("driver.not-loaded"));
      assertThat(diagnosis.unchecked()).anyMatch(each -> each.what().contains(command));
    }
  }

  @Test
  void aCutBetweenTwoLinesShowsAgainstTheOtherEvidence() {
    HostEvidence whole = new GpuHost().of("n1");
    for (String command : List.of("listing", "pci")) {
      int firstLine = Objects.requireNonNull(whole.commands().get(command)).text().indexOf('\n');
      TestCluster cluster = healthy(new GpuHost()).host(cut(whole, command, firstLine + 1));

      assertThatThrownBy(
              () -> {
                facts(cluster).host().listing();
                Devices.of(facts(cluster)).pci();
              })
          .isInstanceOf(Unknown.class)
          .hasMessageContaining(command);
    }
  }

  @Test
  void aKernelLogThatCouldNotBeReadOrAnEmptyReportRulesNothingOut() {
    TestCluster cluster =
        healthy(new GpuHost().command("kernel-log", 1, "Operation not permitted\n").smi(0, ""));

    assertThatThrownBy(() -> Driver.of(facts(cluster)).kernelLog()).isInstanceOf(Unknown.class);
    assertThatThrownBy(() -> Driver.of(facts(cluster)).smi()).isInstanceOf(Unknown.class);
    assertThat(cluster.diagnose().isIncomplete()).isTrue();
  }
}
