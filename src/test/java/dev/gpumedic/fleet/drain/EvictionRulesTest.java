package dev.gpumedic.fleet.drain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.fleet.drain.EvictionRules.Sort;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvictionRulesTest {
  private final Manifest job = Manifest.controller(Kinds.JOB, "ml", "train", "main", "trainer");

  /** Two of its pods are evicted together. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          false | spec: {}
          true  | spec: {backoffLimit: 1}
          false | spec: {backoffLimit: 2}
          true  | status: {failed: 5}
          true  | spec: {backoffLimit: 2147483647, backoffLimitPerIndex: 0}
          false | spec: {backoffLimit: 0, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}}
          true  | spec: {podFailurePolicy: {rules: [{action: FailJob, onExitCodes: {operator: NotIn, values: [0]}}]}}
          false | spec: {podFailurePolicy: {rules: [{action: FailJob, onExitCodes: {operator: In, values: [42]}}]}}
          """)
  void anEvictionFailsAJobThatHasNoRetryForIt(boolean fails, String settings) {
    job.merge(settings);

    assertThat(sorts()).isEqualTo(fails ? List.of(Sort.FAILS_JOB) : List.of());
  }

  @ParameterizedTest
  @CsvSource({
    "Memory, /dev/shm, SHARED_MEMORY",
    "Memory, /ckpt, EMPTY_DIR",
    "'', /dev/shm, EMPTY_DIR"
  })
  void onlySharedMemoryHoldsNoData(String medium, String path, Sort sort) {
    job.inPodSpec("volumes: [{name: v, emptyDir: {medium: '" + medium + "'}}]")
        .inContainer("volumeMounts: [{name: v, mountPath: " + path + "}]");

    assertThat(sorts()).containsExactly(sort);
  }

  private List<Sort> sorts() {
    Snapshot snapshot = TestCluster.of(job, job.podOn("a"), job.podOn("b")).snapshot();
    List<Pod> pods = snapshot.list(Kinds.POD);
    return EvictionRules.costs(pods.get(0), snapshot.list(Kinds.JOB).stream().findFirst(), pods)
        .stream()
        .map(EvictionRules.Cost::sort)
        .toList();
  }
}
