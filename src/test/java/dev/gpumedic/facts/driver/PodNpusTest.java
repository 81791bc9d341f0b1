package dev.gpumedic.facts.driver;

import static dev.gpumedic.facts.driver.Scenes.NODE;
import static dev.gpumedic.facts.driver.Scenes.confirmed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.declaration.PodCommand;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PodNpusTest {
  private static final String BOTH = "crw-rw-rw- /dev/rbln0\ncrw-rw-rw- /dev/rbln1\n";
  private static final String GROUP = "crw-rw-rw- /dev/rsd0\n";
  private static final CommandOutput NO_PROGRAM =
      new CommandOutput("sh: rbln-smi: not found", CommandOutput.NOT_INSTALLED);

  /** Each NPU is "uuid group status". */
  private static CommandOutput report(String... npus) {
    return new CommandOutput(
        Stream.of(npus)
            .map(npu -> npu.split(" ", -1))
            .map(
                npu ->
                    "{\"device\": \"rbln\", \"uuid\": \"%s\", \"group_id\": \"%s\", \"status\": \"%s\", \"sid\": null}"
                        .formatted(npu[0], npu[1], npu[2]))
            .collect(Collectors.joining(",", "{\"devices\": [", "]}")),
        0);
  }

  private static TestCluster seeing(String deviceNodes, CommandOutput report) {
    return TestCluster.of(
            Manifest.node("n1").advertises("rebellions.ai/npu", 4, 4),
            Manifest.pod("ml", "chat").limit("rebellions.ai/npu", "2").runningOn("n1"))
        .evidence(
            more ->
                more.exec(
                        new Need.Exec("ml", "chat", "main", PodCommand.named("devices")),
                        new CommandOutput(deviceNodes, 0))
                    .exec(
                        new Need.Exec("ml", "chat", "main", PodCommand.named("rbln-smi")), report));
  }

  @Test
  void twoDistinctNpusInOneGroupAreSilent() {
    assertThat(seeing(BOTH + GROUP, report("a 3 normal", "b 3 normal")).alarms()).isEmpty();
  }

  @Test
  void twoGroupsAreASplit() {
    confirmed(seeing(BOTH + GROUP, report("a 1 normal", "b 2 normal")), "npu.group-split");
  }

  @Test
  void aPrivilegedContainerSeesOtherGroupsHarmlessly() {
    assertThat(seeing(BOTH + GROUP, report("a 1 normal", "b 1 normal", "c 2 normal")).alarms())
        .isEmpty();
  }

  @Test
  void oneNpuSeenTwiceIsOneMissing() {
    confirmed(seeing(BOTH + GROUP, report("a 1 normal", "a 1 normal")), "npu.devices-missing");
  }

  @Test
  void theGroupDeviceMustBeACharacterDevice() {
    confirmed(
        seeing(BOTH + "drwxr-xr-x /dev/rsd0\n", report("a 1 normal", "b 1 normal")),
        "npu.devices-missing");
  }

  @Test
  void aFaultyStatusIsTheNodes() {
    assertThat(
            seeing(BOTH + GROUP, report("a 1 normal", "b 1 fault"))
                .only("device.faulty")
                .subjects())
        .containsExactly(NODE);
  }

  @Test
  void withoutRblnSmiTheDeviceNodesAreCountedAndTheGroupIsUnchecked() {
    seeing("crw-rw-rw- /dev/rbln0\n" + GROUP, NO_PROGRAM).only("npu.devices-missing");
    assertThat(seeing(BOTH + GROUP, NO_PROGRAM).alarms()).isEmpty();
    assertThat(seeing(BOTH + GROUP, NO_PROGRAM).diagnose().unchecked())
        .anyMatch(each -> each.why().contains("no rbln-smi"));
  }
}
