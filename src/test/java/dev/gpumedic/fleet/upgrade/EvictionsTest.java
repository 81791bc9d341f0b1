package dev.gpumedic.fleet.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.fleet.upgrade.Concern.Effect;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.util.List;
import org.junit.jupiter.api.Test;

class EvictionsTest {
  private static final Kind<?> BUDGET = Kinds.named("PodDisruptionBudget").orElseThrow();

  private final Manifest job =
      Manifest.controller(Kinds.JOB, "ml", "train", "main", "trainer").limit("nvidia.com/gpu", "1");

  @Test
  void aJobWithoutARetryIsEvictedAndFails() {
    job.merge("spec: {backoffLimit: 0}");

    assertThat(effects(TestCluster.of(job, job.podOn("n"))))
        .containsExactly(Effect.WARNING, Effect.EVICTS);
  }

  @Test
  void aBudgetThatAllowsFewerThanMustLeaveIsAWarning() {
    Manifest budget =
        Manifest.of(BUDGET, "ml", "keep")
            .merge(
                "{spec: {selector: {matchLabels: {app: train}}}, status: {disruptionsAllowed: 1}}");

    assertThat(
            effects(TestCluster.of(job, budget, job.podOn("n"), job.replica("b").runningOn("n"))))
        .containsExactly(Effect.WARNING, Effect.WARNING);
  }

  @Test
  void aPodWhoseBudgetIsUnreadIsListedOnce() {
    assertThat(effects(TestCluster.of(job, job.podOn("n")).denying(BUDGET)))
        .containsExactly(Effect.UNKNOWN);
  }

  private static List<Effect> effects(TestCluster cluster) {
    return Evictions.on(
            cluster.with(Manifest.gpuNode("n", 2)).facts().node("n").orElseThrow(), unknown -> {})
        .stream()
        .map(Concern::effect)
        .toList();
  }
}
