package dev.gpumedic.facts.health;

import static dev.gpumedic.testing.TestCluster.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.change.Fix;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever excuses a pod does so only for a time. */
class ExemptionLimitsTest {
  private final Manifest pod = Manifest.gpuPod("ml", "a", 1);

  @ParameterizedTest
  @CsvSource({
    "0, 200, 12, false, true",
    "0, 4, 12, false, false",
    "0, 4, 12, true, true",
    "0, 200, 180, false, false",
    "0, 200, 180, true, true",
    "1, 200, 180, false, true",
    "0, 2, 12, true, false"
  })
  void restarts(int exit, int count, int minutesRun, boolean probed, boolean unwell) {
    pod.runningOn("n")
        .merge(
            "status: {containerStatuses: [%s]}".formatted(status("main", exit, count, minutesRun)));
    if (probed) {
      pod.inContainer("livenessProbe: {tcpSocket: {port: 80}}");
    }

    assertThat(isNamed(cluster().with(pod))).isEqualTo(unwell);
  }

  @Test
  void aSidecarsRestartsCount() {
    pod.runningOn("n")
        .inPodSpec("initContainers: [{name: proxy, restartPolicy: Always}]")
        .merge("status: {initContainerStatuses: [%s]}".formatted(status("proxy", 1, 60, 4)));

    assertThat(cluster().with(pod).only("workload.unexplained").fixes().get(0).commands())
        .anyMatch(command -> command.contains("-c proxy --previous"));
  }

  @ParameterizedTest
  @CsvSource({"5, false, false", "600, false, true", "600, true, false"})
  void aNomination(int minutesOld, boolean victimLeaves, boolean unwell) {
    pod.merge(
        "{metadata: {creationTimestamp: '%s'}, status: {nominatedNodeName: n}}"
            .formatted(ago(minutesOld)));
    TestCluster cluster = cluster().with(pod);
    if (victimLeaves) {
      cluster.with(
          Manifest.pod("ml", "victim")
              .runningOn("n")
              .merge("metadata: {deletionTimestamp: '%s'}".formatted(NOW)));
    }

    assertThat(isNamed(cluster)).isEqualTo(unwell);
  }

  @ParameterizedTest
  @CsvSource({
    "25, Loading safetensors checkpoint shards:  81% Completed | 132/163, false",
    "25, Downloading part 3 of 9, false",
    "25, Waiting for the database, true",
    "90, Loading safetensors checkpoint shards:  81% Completed | 132/163, true"
  })
  void loading(int minutes, String log, boolean unwell) {
    pod.runningOn("n")
        .merge(
            "status: {conditions: [{type: Ready, status: 'False'}], containerStatuses: [{name: main, state: {running: {startedAt: '%s'}}}]}"
                .formatted(ago(minutes)));

    assertThat(isNamed(cluster().with(pod, log))).isEqualTo(unwell);
  }

  @Test
  void aPodThatAFinalizerHoldsGetsAFixForThat() {
    pod.runningOn("n")
        .merge("metadata: {deletionTimestamp: '%s', finalizers: [a/b]}".formatted(ago(60)));

    assertThat(cluster().with(pod).only("workload.unexplained").fixes())
        .extracting(Fix::id)
        .startsWith("remove-finalizers");
  }

  private boolean isNamed(TestCluster cluster) {
    return cluster.alarms().stream().anyMatch(finding -> finding.names(pod.ref()));
  }

  private static String status(String name, int exit, int restarts, int minutesRun) {
    return "{name: %s, ready: true, restartCount: %d, state: {running: {startedAt: '%s'}}, lastState: {terminated: {exitCode: %d, startedAt: '%s', finishedAt: '%s'}}}"
        .formatted(name, restarts, ago(2), exit, ago(2 + minutesRun), ago(2));
  }

  private static TestCluster cluster() {
    Manifest plugin = Manifest.devicePlugin();
    return TestCluster.of(Manifest.gpuNode("n", 8), plugin, plugin.podOn("n"));
  }

  private static Instant ago(int minutes) {
    return NOW.minus(Duration.ofMinutes(minutes));
  }
}
