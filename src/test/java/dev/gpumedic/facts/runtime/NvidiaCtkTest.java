package dev.gpumedic.facts.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.support.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** gpumedic's edits against what the real nvidia-ctk wrote for the same files. */
class NvidiaCtkTest {
  private static RuntimeNode captured(String folder, String version) throws IOException {
    RuntimeNode node = new RuntimeNode(version);
    Path root = Path.of("src/test/lab/captures/nvidia-ctk", folder);
    try (Stream<Path> files = Files.walk(root)) {
      files
          .filter(Files::isRegularFile)
          .forEach(file -> node.file("/" + root.relativize(file), TextFile.read(file)));
    }
    return node;
  }

  private static List<String> handlers(RuntimeNode node) {
    return node.runtime().host().onDisk().settings().handlers().stream()
        .map(handler -> handler.toString().replace("/usr/bin/", ""))
        .sorted()
        .toList();
  }

  @Test
  void bothGiveTheSameHandlers() throws IOException {
    Map<String, String> versions =
        Map.of(
            "containerd-v2",
            "containerd://1.7.27",
            "containerd-v3",
            "containerd://2.1.5",
            "crio",
            "cri-o://1.33.1",
            "docker",
            "docker://28.3.3");
    for (Map.Entry<String, String> each : versions.entrySet()) {
      RuntimeNode ours = captured(each.getKey() + "/before", each.getValue());
      ours.after(RuntimeNode.changeOf(ours.withCrashingPlugin().only("runtime.not-configured")));

      assertThat(handlers(ours))
          .as(each.getKey())
          .isEqualTo(handlers(captured(each.getKey() + "/after", each.getValue())));
    }
  }
}
