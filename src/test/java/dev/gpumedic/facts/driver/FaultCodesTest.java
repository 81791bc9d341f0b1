package dev.gpumedic.facts.driver;

import static dev.gpumedic.facts.driver.Scenes.REGISTERED;
import static dev.gpumedic.facts.driver.Scenes.confirmed;
import static dev.gpumedic.facts.driver.Scenes.serving;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.playbook.PlaybookFolder;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FaultCodesTest {
  private static final String ACME =
      """
      {vendor: acme, name: Acme, device: XPU, resource: acme.example/xpu}
      ---
      table: fault-codes
      vendor: acme
      name: Fault
      inKernelLog: 'acme (?P<device>xpu[0-9]): fault (?P<code>E[0-9])'
      codes:
        - {code: E1, action: none, means: a bad address}
        - {code: E7, action: reset, means: its memory failed}
      """;

  private static TestCluster acmeLogging(String line) {
    return TestCluster.of(Manifest.node("n1").advertises("acme.example/xpu", 2, 1))
        .playbooks(ACME)
        .host(new GpuHost().logging(line).of("n1"));
  }

  @Test
  void anyVendorsCodeLeadsToItsAction() {
    assertThat(Devices.of(Scenes.facts(acmeLogging("acme xpu1: fault E7"))).worst())
        .satisfies(fault -> assertThat(fault.device()).isEqualTo("xpu1"))
        .satisfies(fault -> assertThat(fault.what()).isEqualTo("Fault E7, its memory failed"));
    assertThat(Devices.of(Scenes.facts(acmeLogging("acme xpu1: fault E1"))).faults()).isEmpty();
  }

  @Test
  void theXidsOfAUsersVendorDocumentStandInForTheTable() {
    TestCluster cluster =
        serving(2, 1, REGISTERED)
            .playbooks(
                """
                {vendor: nvidia, name: NVIDIA, device: GPU, resource: nvidia.com/gpu, modules: nvidia,
                  xids: {code: 13, action: reset, means: our own meaning}}
                """)
            .host(new GpuHost().logging("NVRM: Xid (PCI:0000:10:00): 13, pid=1").of("n1"));

    assertThat(confirmed(cluster, "device.faulty").summary()).contains("Xid 13, our own meaning");
  }

  @Test
  void aPlaceholderThatStandsForNoCodeIsAMistake() {
    String signature = "---\n{signature: s, in: mine, means: m, matches: 'fault <codes acme %s>'}";

    assertThat(new PlaybookFolder(Map.of("a", ACME + signature.formatted("reset"))).problems())
        .isEmpty();
    assertThat(new PlaybookFolder(Map.of("a", ACME + signature.formatted("rest"))).problems())
        .singleElement()
        .asString()
        .contains("no fault code");
  }
}
