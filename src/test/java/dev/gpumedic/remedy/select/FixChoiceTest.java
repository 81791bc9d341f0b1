package dev.gpumedic.remedy.select;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gpumedic.change.Cordon;
import dev.gpumedic.cli.Cli;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FixChoiceTest {
  private static final String CAUSE = "node.cordoned";

  /** The waiting pod leads to both nodes, whichever of them is named. */
  private final Diagnostician diagnostician =
      TestCluster.of(
              cordoned("gpu-1").label("pool", "a"),
              cordoned("gpu-2"),
              Manifest.gpuPod("ml", "train", 1))
          .diagnostician();

  @Test
  void withNoSubjectTheFixIsForAllOfTheFinding() {
    assertThat(choose(Focus.EVERYTHING, Optional.empty()).fix().changes())
        .containsExactly(new Cordon("gpu-1", false), new Cordon("gpu-2", false));
  }

  @Test
  void aNamedNodeIsTheOnlyOneChanged() {
    FixChoice choice = choose(Focus.EVERYTHING, Optional.of("node/gpu-2"));

    assertThat(choice.fix().changes()).containsExactly(new Cordon("gpu-2", false));
    assertThat(choice.finding().subjects()).containsExactly(Ref.node("gpu-2"));
  }

  @Test
  void aSelectorKeepsTheFixToItsNodes() {
    Focus pool = new Focus(List.of(), Optional.empty(), LabelSelector.parse("pool=a"));

    assertThat(choose(pool, Optional.empty()).fix().changes())
        .containsExactly(new Cordon("gpu-1", false));
  }

  @Test
  void whatIsNotThereIsRefusedWithWhatIs() {
    assertThatThrownBy(
            () ->
                FixChoice.of(
                    diagnostician,
                    Focus.EVERYTHING,
                    CAUSE,
                    Optional.empty(),
                    Optional.of("reboot")))
        .hasMessageContaining("no fix \"reboot\" here; it has uncordon");
  }

  @Test
  void aFaultThatIsGoneNeedsNoFix() {
    TestCluster mended = TestCluster.of(Manifest.gpuNode("gpu-1", 4), cordoned("gpu-2"));
    Focus pool = new Focus(List.of(), Optional.empty(), LabelSelector.parse("pool=none"));

    assertThat(search(mended, CAUSE, "node/gpu-1").reason()).isEqualTo(NoFinding.Reason.GONE);
    assertThat(search(mended, "device.faulty").sentence())
        .contains("nothing to fix", "node.cordoned");
    assertThat(FixChoice.of(diagnostician, pool, CAUSE, Optional.empty(), Optional.empty()))
        .isInstanceOf(NoFinding.class);
  }

  @Test
  void aSubjectThatIsBrokenInAnotherWayIsNotCalledMended() {
    TestCluster cluster =
        TestCluster.of(Manifest.gpuNode("gpu-1", 4), Manifest.gpuPod("ml", "train", 8));

    assertThat(search(cluster, CAUSE, "pod/ml/train").reason())
        .isEqualTo(NoFinding.Reason.OTHER_CAUSE);
  }

  @Test
  void aPluginThatIsStillStartingIsNotCalledMended() {
    Manifest plugin = Manifest.devicePlugin();
    Manifest pod =
        plugin
            .podOn("gpu-1")
            .stuckOn("gpu-1", "ContainerCreating", "")
            .merge("metadata: {creationTimestamp: '" + TestCluster.NOW.minusSeconds(2) + "'}");

    assertThat(
            search(
                    TestCluster.of(Manifest.gpuNode("gpu-1", 0), plugin, pod),
                    "runtime.not-configured")
                .reason())
        .isEqualTo(NoFinding.Reason.STARTING);
  }

  @Test
  void aFaultThatCouldNotBeLookedForIsNotCalledGone() {
    assertThat(search(TestCluster.of(cordoned("gpu-1")).denying(Kinds.NODE), CAUSE).reason())
        .isEqualTo(NoFinding.Reason.UNREAD);
  }

  @Test
  void aScriptThatRunsAFixTwiceGetsAResultAndSuccess(@TempDir Path home) {
    Cli.Result result =
        new Cli(home)
            .reading(
                Manifest.gpuNode("gpu-1", 4)
                    .merge("status: {nodeInfo: {osImage: Linux}}")
                    .tree()
                    .yaml()
                    .getBytes(UTF_8))
            .run("fix", CAUSE, "--from", "-", "--dry-run", "-o", "json");

    assertThat(result.exit()).as(result.err()).isZero();
    assertThat(result.json().at("outcome", "status").text()).isEqualTo("not-needed");
  }

  private static NoFinding search(TestCluster cluster, String cause, String... subject) {
    return (NoFinding)
        FixChoice.of(
            cluster.diagnostician(),
            Focus.EVERYTHING,
            cause,
            Stream.of(subject).findFirst(),
            Optional.empty());
  }

  private FixChoice choose(Focus focus, Optional<String> subject) {
    return (FixChoice) FixChoice.of(diagnostician, focus, CAUSE, subject, Optional.empty());
  }

  private static Manifest cordoned(String name) {
    return Manifest.gpuNode(name, 4).merge("spec: {unschedulable: true}");
  }
}
