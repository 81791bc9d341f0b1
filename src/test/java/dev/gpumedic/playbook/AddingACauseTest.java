package dev.gpumedic.playbook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.support.text.TextFile;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.Site;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The manual's worked example does what it says. */
class AddingACauseTest {
  @Test
  void itsYamlExplainsItsPod() {
    String yaml =
        Pattern.compile("(?s)```yaml\n(.*?)```")
            .matcher(TextFile.read(Path.of("docs/adding-a-cause.md")))
            .results()
            .map(block -> block.group(1))
            .collect(Collectors.joining("---\n"));
    Manifest pod = Manifest.gpuPod("ml", "render", 1).crashingOn("gpu-1", "Error", 1);

    Finding finding =
        Site.cluster("gpu-1")
            .playbooks(yaml)
            .with(pod, "ERROR: Cannot connect to license server system (-15,570)")
            .only("workload.licence-server");

    assertThat(finding.subjects()).containsExactly(pod.ref());
  }
}
