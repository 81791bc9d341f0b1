package dev.gpumedic.assistant;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.ProbePolicy;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.playbook.spec.Severity;
import dev.gpumedic.source.archive.DemoRecording;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.Site;
import dev.gpumedic.testing.TestCluster;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FindingTrackerTest {
  private final FindingTracker sightings = new FindingTracker();

  @Test
  void aProbeThatSettlesAGuessResolvesNothing() {
    Diagnostician recording =
        new Diagnostician(
            Knowledge.builtIn(), DemoRecording.open(), TestCluster.WORKSTATION, ProbePolicy.NONE);
    TrackedFinding guess =
        sightings.after(recording.diagnose(Focus.EVERYTHING), TestCluster.NOW).get(0);

    List<TrackedFinding> probed =
        sightings.after(
            recording.probing(ProbePolicy.SUSPECTS).diagnose(Focus.EVERYTHING), TestCluster.NOW);

    assertThat(guess.finding().isConfirmed()).isFalse();
    assertThat(probed)
        .allMatch(each -> each.resolved().isEmpty())
        .anyMatch(each -> each.id() == guess.id() && each.finding().isConfirmed());
  }

  @Test
  void whatResolvesIsTheCauseThatWasKnownAndNotItsLastVagueForm() {
    Stream.of("torch.OutOfMemoryError: CUDA out of memory.", "CUDA error: flange 7 is bent")
        .map(
            log ->
                Site.cluster("gpu-1")
                    .with(Manifest.gpuPod("ml", "train", 1).crashingOn("gpu-1", "Error", 1), log))
        .forEach(cluster -> sightings.after(cluster.diagnose(), TestCluster.NOW));

    assertThat(sightings.after(Site.cluster("gpu-1").diagnose(), TestCluster.NOW))
        .filteredOn(each -> each.resolved().isPresent())
        .extracting(each -> each.finding().id())
        .containsExactly("workload.gpu-memory");
  }

  @Test
  void theRestartThatAFixCausesIsNotWhatResolves() {
    Manifest node =
        Manifest.gpuNode("n1", 0)
            .merge(
                Tree.of(TestCluster.NOW.minusSeconds(240).toString())
                    .under("metadata", "creationTimestamp"));
    TestCluster broken =
        TestCluster.of(node, Manifest.devicePlugin())
            .with(
                Manifest.devicePlugin().replica("a").crashingOn("n1", "Error", 1),
                "Failed to initialize NVML: ERROR_LIBRARY_NOT_FOUND.");
    TestCluster restarting =
        TestCluster.of(
            node,
            Manifest.devicePlugin(),
            Manifest.devicePlugin().replica("b").stuckOn("n1", "ContainerCreating", ""));
    sightings.after(broken.diagnose(), TestCluster.NOW);
    assertThat(sightings.after(restarting.diagnose(), TestCluster.NOW))
        .extracting(each -> each.finding().id())
        .containsExactly("node.starting");

    assertThat(sightings.after(Site.cluster("n1").diagnose(), TestCluster.NOW))
        .filteredOn(each -> each.resolved().isPresent())
        .extracting(each -> each.finding().id())
        .containsExactly("runtime.not-configured");
  }

  @Test
  void aFindingThatGoesWithAFailedReadHasNotResolved() {
    TestCluster cluster =
        TestCluster.of(Manifest.gpuNode("gpu-1", 4), Manifest.gpuPod("ml", "train", 8));
    assertThat(sightings.after(cluster.diagnose(), TestCluster.NOW))
        .anyMatch(each -> each.finding().severity() == Severity.ERROR);

    assertThat(sightings.after(cluster.denying(Kinds.POD).diagnose(), TestCluster.NOW))
        .allMatch(each -> each.resolved().isEmpty());
  }
}
