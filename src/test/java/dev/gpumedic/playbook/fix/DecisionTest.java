package dev.gpumedic.playbook.fix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.change.Fix;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.Site;
import dev.gpumedic.testing.TestCluster;
import dev.gpumedic.view.report.JsonReport;
import dev.gpumedic.view.report.MarkdownReport;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecisionTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "true                         | label open",
        "false                        | open label",
        "node.name.startsWith('gpu')  | label open",
        "node.name.startsWith('cpu')  | open label",
        "size(node.host.pci)     == 9 | label open"
      })
  void aDecisionComesLastAndAnUnknownOneCounts(String decision, String order) {
    assertThat(fixes(diagnose(decision))).extracting(Fix::id).containsExactly(order.split(" "));
  }

  @Test
  void aDecisionIsNeverShownAsSafe() {
    Diagnosis diagnosis = diagnose("true");
    Tree json = JsonReport.fix(fixes(diagnosis).get(1));

    assertThat(json.at("decision")).isEqualTo(Tree.of(true));
    assertThat(json.at("risk").text()).isEqualTo("restart");
    assertThat(MarkdownReport.of(diagnosis)).contains("Open it (your decision)", "Label it (safe)");
  }

  private static List<Fix> fixes(Diagnosis diagnosis) {
    return Site.findings(diagnosis).get(0).fixes();
  }

  private static Diagnosis diagnose(String decision) {
    return TestCluster.of(Manifest.gpuNode("gpu-1", 4))
        .playbooks(
            Site.playbook("site", "node", "{ask: Well?, ok: 'false', otherwise: site.fault}")
                + """
                ---
                cause: site.fault
                title: A fault
                for: node
                summary: It is closed
                explanation: Someone closed it.
                fixes:
                  - id: open
                    title: Open it
                    decision: %s
                    changes: [{cordon: false}]
                  - {id: label, title: Label it, changes: [{label: {a: b}}]}
                """
                    .formatted(decision))
        .diagnose();
  }
}
