package dev.gpumedic.assistant.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.assistant.AccessMode;
import dev.gpumedic.assistant.FakeCluster;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.ProbePolicy;
import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WatchFeedTest {
  private static final Manifest NODE = Manifest.gpuNode("gpu-1", 0);
  private static final Need.Log LOG =
      new Need.Log(
          "kube-system", "nvidia-device-plugin-daemonset-a", "nvidia-device-plugin-ctr", false);

  private final FakeCluster cluster = new FakeCluster(AccessMode.LIVE, with(plugin())).answer();
  private final ChangeFeed feed = cluster.feed();
  private final Diagnosis first =
      cluster.diagnostician().probing(ProbePolicy.of(Set.of("gpu-1"))).diagnose(Focus.EVERYTHING);

  @BeforeEach
  void follow() {
    feed.follow(first);
  }

  @Test
  void anUpdateThatChangesNothingIsNoNewsAndDropsNothing() {
    cluster.become(with(plugin()));

    assertThat(feed.hasNews()).isFalse();
    assertThat(feed.update(first.snapshot()).has(LOG)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "metadata: {uid: another}",
        "status: {containerStatuses: [{name: nvidia-device-plugin-ctr, restartCount: 8}]}"
      })
  void aLogGoesWithItsPodsUidOrRestartCount(String change) {
    cluster.become(with(plugin().merge(change)));

    assertThat(feed.hasNews()).isTrue();
    Snapshot now = feed.update(first.snapshot());
    assertThat(now.has(LOG)).isFalse();
    assertThat(now.hosts()).containsKey("gpu-1");
  }

  @Test
  void aHostGoesWhenItsNodeChanges() {
    cluster.become(TestCluster.of(Manifest.gpuNode("gpu-1", 4), Manifest.devicePlugin(), plugin()));

    assertThat(feed.update(first.snapshot()).hosts()).isEmpty();
  }

  @Test
  void churnLeavesNothingBehind() {
    Snapshot known = first.snapshot();
    for (int round = 0; round < 20; round++) {
      cluster.become(
          with(Manifest.devicePlugin().replica("r" + round).crashingOn("gpu-1", "Error", 1)));
      known = cluster.diagnostician().diagnose(Focus.EVERYTHING, feed.update(known)).snapshot();
    }

    assertThat(known.seen(Kinds.POD)).hasSize(1);
    assertThat(known.outputs()).hasSameSizeAs(first.snapshot().outputs());
    assertThat(known.unread().size()).isLessThanOrEqualTo(first.snapshot().unread().size());
  }

  private static Manifest plugin() {
    return Manifest.devicePlugin().replica("a").crashingOn("gpu-1", "Error", 1);
  }

  private static TestCluster with(Manifest plugin) {
    return TestCluster.of(NODE, Manifest.devicePlugin())
        .with(plugin, "Failed to initialize NVML: ERROR_LIBRARY_NOT_FOUND")
        .host(new HostEvidence("gpu-1", Map.of(), Map.of(), Map.of(), List.of()));
  }
}
