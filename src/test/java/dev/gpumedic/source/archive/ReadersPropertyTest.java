package dev.gpumedic.source.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gpumedic.source.archive.input.LineStream;
import dev.gpumedic.support.Failure;
import dev.gpumedic.testing.Manifest;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class ReadersPropertyTest {
  private static final String GATHERED = "gpu-operator-must-gather/gpu_";
  private static final List<String> SAMPLES =
      Stream.of(
              "describe-nodes.txt",
              "describe-pod.txt",
              GATHERED + "operand_pod_nvidia-device-plugin-daemonset-p75v9.descr",
              GATHERED + "operand_ds_nvidia-device-plugin-daemonset.descr",
              GATHERED + "operand_ds.yaml",
              GATHERED + "operator_pod.yaml")
          .map(Saved::dump)
          .toList();
  private static final String LIST = Saved.list(Manifest.node("a"), Manifest.node("b")).yaml();

  @Provide
  Arbitrary<String> fragments() {
    return Arbitraries.oneOf(
            Arbitraries.strings().ofMaxLength(6),
            Arbitraries.of(
                "\n",
                "  ",
                ": ",
                "{",
                "}",
                "[",
                "]",
                "\"",
                ",",
                "- ",
                "---\n",
                "null",
                "&a ",
                "*a",
                "!!binary ",
                "99999999999999999999",
                "\u001b[",
                "items",
                "\"items\":",
                "apiVersion: v1\n",
                "kind: List\n",
                "kind: Pod\n",
                "metadata:",
                "Name:  x\n",
                "Events:\n",
                "==== START logs for container c of pod n/p ====\n"))
        .list()
        .ofMaxSize(12)
        .map(parts -> String.join("", parts));
  }

  @Provide
  Arbitrary<String> paths() {
    return Arbitraries.of(
        "x",
        "bundle.json",
        "objects/pods.yaml",
        "logs/n/p/c.log",
        "hosts/n/commands/pci.exit",
        "hosts/n/unreadable.txt",
        "exec/n/p/c/devices.exit",
        "d/n/pods.json",
        "gpu_operand_pods.yaml",
        "gpu_operand_pod_p.log",
        "timestamp",
        "namespaces/n/core/pods.yaml",
        "cluster-resources/pods-errors.json",
        "cluster-resources/nodes.json");
  }

  @Property(seed = "8", tries = 600)
  void anyTextAnywhereGivesEvidenceOrOneSentence(
      @ForAll("paths") String path, @ForAll("fragments") String text) throws IOException {
    assertEvidenceOrSentence(new Saved().with(path, text).tarGz());
  }

  @Property(seed = "8", tries = 600)
  void soDoesRealOutputWithPartReplaced(
      @ForAll @IntRange(max = 5) int sample,
      @ForAll Random random,
      @ForAll("fragments") String text) {
    String whole = SAMPLES.get(sample);
    int from = random.nextInt(whole.length());
    int to = Math.min(whole.length(), from + random.nextInt(80));
    assertEvidenceOrSentence(
        (whole.substring(0, from) + text + whole.substring(to)).getBytes(UTF_8));
  }

  @Property(seed = "8", tries = 200)
  void soDoesDamagedArchive(
      @ForAll boolean zip, @ForAll Random random, @ForAll @Size(min = 1, max = 4) byte[] damage)
      throws IOException {
    Saved saved = new Saved().with("nodes.yaml", LIST);
    byte[] archive = zip ? saved.zip() : saved.tarGz();
    System.arraycopy(
        damage, 0, archive, random.nextInt(archive.length - damage.length), damage.length);
    assertEvidenceOrSentence(archive);
  }

  @Property(seed = "8", tries = 200)
  void listThatIsCutAnywhereIsRefused(@ForAll Random random) {
    String cut = LIST.substring(0, random.nextInt(LIST.length() - 1));
    assertThatThrownBy(() -> Saved.read(cut)).isInstanceOf(Failure.class);
  }

  @Property(seed = "8", tries = 300)
  void linesAreThoseOfTheJdk(@ForAll @Size(max = 12) List<@IntRange(max = 3) Integer> parts)
      throws IOException {
    String text =
        parts.stream()
            .map(List.of("\n", "\r", "a", "b".repeat(5000))::get)
            .collect(Collectors.joining());
    List<String> read = new ArrayList<>();
    for (LineStream lines = new LineStream(new StringReader(text)); lines.hasNext(); ) {
      read.add(lines.next());
    }
    assertThat(read).isEqualTo(text.lines().toList());
  }

  private static void assertEvidenceOrSentence(byte[] input) {
    try {
      assertThat(SnapshotSummary.of(Saved.read(input))).isNotEmpty();
    } catch (Failure failure) {
      assertThat(failure.sort()).isEqualTo(Failure.Sort.USAGE);
      assertThat(failure.sentence()).endsWith(".").doesNotContain("Exception");
    }
  }
}
