package dev.gpumedic.playbook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.Site;
import dev.gpumedic.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class SiteRuleExampleTest {
  @Test
  void namesOnlyTheNodeWithoutAPool() throws IOException {
    TestCluster cluster =
        Site.cluster("gpu-1")
            .with(
                Manifest.gpuNode("gpu-2", 4).label("example.com/pool", "vision"),
                Manifest.devicePlugin().podOn("gpu-2"))
            .playbooks(Files.readString(Path.of("examples/playbooks/site-rule/gpu-pool.yaml")));

    Finding finding = cluster.only("site.no-pool");

    assertThat(finding.subjects()).containsExactly(Ref.node("gpu-1"));
    assertThat(finding.fixes().get(0).commands())
        .containsExactly("kubectl label node gpu-1 example.com/pool=shared --overwrite");
  }
}
