package dev.gpumedic.facts.driver;

import static dev.gpumedic.facts.driver.Scenes.IDLING;
import static dev.gpumedic.facts.driver.Scenes.NODE;
import static dev.gpumedic.facts.driver.Scenes.NO_NVML;
import static dev.gpumedic.facts.driver.Scenes.REGISTERED;
import static dev.gpumedic.facts.driver.Scenes.commands;
import static dev.gpumedic.facts.driver.Scenes.confirmed;
import static dev.gpumedic.facts.driver.Scenes.crashing;
import static dev.gpumedic.facts.driver.Scenes.crashingPlugin;
import static dev.gpumedic.facts.driver.Scenes.serving;
import static dev.gpumedic.facts.driver.Scenes.withOs;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.playbook.spec.Severity;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PluginTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "failed to create FS watcher: too many open files | plugin.inotify-exhausted | max_user_instances",
        "Could not register device plugin: context deadline exceeded | plugin.registration-failed | systemctl restart kubelet",
        "invalid MIG configuration: more than one MIG device type present on node | device.mig-layout | MIG_STRATEGY",
        "error getting device memory info: Insufficient Permissions | plugin.mig-access | NVIDIA_MIG_MONITOR_DEVICES",
        "Failed to initialize NVML: Insufficient Permissions | plugin.device-denied | getenforce",
        "number of replicas must be >= 2 | plugin.config-invalid | device-plugin.config",
        "panic: index out of range | component.unexplained | --previous"
      })
  void onASoundHostThePluginsLogNamesTheCause(String log, String cause, String command) {
    assertThat(commands(confirmed(crashing(log).host(new GpuHost().of("n1")), cause)))
        .contains(command);
  }

  @Test
  void withoutTheHostAMissingLibraryHasSeveralPossibleReasons() {
    assertThat(crashing(NO_NVML).only("runtime.not-configured").alternatives())
        .contains("toolkit.not-installed", "driver.not-installed")
        .doesNotContain("plugin.started-too-early");
    assertThat(serving(0, 0, IDLING).only("runtime.not-configured").alternatives())
        .contains("plugin.started-too-early");
  }

  @Test
  void anErrorFromBeforeThePluginRegisteredIsHistory() {
    serving(2, 0, "Could not register device plugin: context deadline exceeded\n" + REGISTERED)
        .only("device.marked-unhealthy");
  }

  @Test
  void anIdlePluginStartedTooEarlyOnlyIfTheHostChangedSince() {
    confirmed(
        serving(0, 0, IDLING)
            .host(new GpuHost().running(Duration.ofHours(1), "containerd").of("n1")),
        "plugin.started-too-early");
    serving(0, 0, IDLING).host(new GpuHost().of("n1")).only("component.unexplained");
  }

  @Test
  void aMovedSocketFolderIsMovedBack() {
    Manifest plugin =
        Manifest.devicePlugin()
            .inPodSpec("volumes: [{name: sockets, hostPath: {path: /data/kubelet/device-plugins}}]")
            .inContainer(
                "volumeMounts: [{name: sockets, mountPath: /var/lib/kubelet/device-plugins}]");

    Finding finding =
        TestCluster.of(Manifest.gpuNode("n1", 0), plugin)
            .with(plugin.podOn("n1"), "Could not contact Kubelet")
            .only("plugin.registration-failed");

    assertThat(finding.subjects()).containsExactly(plugin.ref());
    assertThat(commands(finding))
        .contains(
            "\"name\":\"sockets\",\"hostPath\":{\"path\":\"/var/lib/kubelet/device-plugins\"}");
  }

  @Test
  void aMissingPluginIsCreatedOnceWithEveryNodesTaintsAndTheRuntimeClass() {
    Finding finding =
        TestCluster.of(
                Manifest.gpuNode("n1", 0).taint("sku", "gpu", "NoSchedule"),
                Manifest.gpuNode("n2", 0).taint("team", "vision", "NoExecute"),
                Manifest.of(Kinds.RUNTIME_CLASS, "", "gpus").merge("handler: nvidia"))
            .only("plugin.not-installed");

    assertThat(finding.subjects()).hasSize(2);
    assertThat(commands(finding))
        .containsOnlyOnce("kind: DaemonSet")
        .contains("key: sku", "key: team", "runtimeClassName: gpus");
  }

  @Test
  void whereThePluginIsAHostServiceNoDaemonSetIsProposed() {
    Finding finding =
        TestCluster.of(
                withOs(Manifest.gpuNode("n1", 0), "Bottlerocket OS 1.40.0 (aws-k8s-1.33-nvidia)"))
            .only("plugin.not-installed");

    assertThat(commands(finding))
        .contains("systemctl restart nvidia-k8s-device-plugin")
        .doesNotContain("DaemonSet");
  }

  @Test
  void ofSeveralDaemonSetsTheOneThatSelectsTheNodeIsBlamed() {
    Manifest other =
        Manifest.controller(
                Kinds.DAEMON_SET, "kube-system", "a-plugin", "nvidia-device-plugin-ctr", "x")
            .inPodSpec("{nodeSelector: {size: large}, tolerations: [{operator: Exists}]}");

    Finding finding =
        TestCluster.of(
                Manifest.gpuNode("n1", 0).taint("sku", "gpu", "NoSchedule"),
                other,
                Manifest.devicePlugin())
            .only("plugin.taint-not-tolerated");

    assertThat(finding.subjects()).containsExactly(Manifest.devicePlugin().ref());
  }

  @Test
  void aSelectorIsMetWithTheLabelThatAPersonWouldSet() {
    Manifest plugin =
        Manifest.devicePlugin()
            .inPodSpec(
                """
        affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [
          {matchExpressions: [{key: feature.node.kubernetes.io/x, operator: Exists}]},
          {matchExpressions: [{key: hardware, operator: In, values: [gpu]}]}]}}}""");

    assertThat(
            commands(
                TestCluster.of(Manifest.gpuNode("n1", 0), plugin).only("plugin.selector-mismatch")))
        .contains("label node n1 hardware=gpu");
  }

  @Test
  void aPluginPodThatDoesNotFitIsToldApart() {
    Manifest waiting =
        Manifest.devicePlugin()
            .replica("a")
            .merge(
                "status: {conditions: [{type: PodScheduled, status: 'False', message: Too many pods}]}");

    Finding finding =
        confirmed(
            TestCluster.of(Manifest.gpuNode("n1", 0), Manifest.devicePlugin(), waiting),
            "plugin.not-scheduled");

    assertThat(finding.evidence()).extracting(Quote::text).contains("Too many pods");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "is forbidden: violates PodSecurity baseline | pod-security.kubernetes.io/enforce=privileged",
        "unable to validate against any security context constraint | add-scc-to-user privileged",
        "insufficient quota to match these scopes: [{PriorityClass In [system-node-critical]}] | kind: ResourceQuota",
        "admission webhook denied the request | validatingwebhookconfigurations"
      })
  void eachRefusalHasItsOwnFix(String refusal, String command) {
    Finding finding =
        TestCluster.of(Manifest.gpuNode("n1", 0), Manifest.devicePlugin())
            .event(Manifest.devicePlugin(), "Warning", "FailedCreate", refusal)
            .only("component.admission-denied");

    assertThat(commands(finding)).contains(command);
  }

  @ParameterizedTest
  @CsvSource({"pull access denied, pull-secret", "manifest unknown, correct-image"})
  void aFailedPullIsMendedByWhatTheRegistrySaid(String message, String fix) {
    Finding finding =
        TestCluster.of(
                Manifest.gpuNode("n1", 0),
                Manifest.devicePlugin(),
                Manifest.devicePlugin().replica("a").stuckOn("n1", "ErrImagePull", message))
            .only("component.image-pull");

    assertThat(finding.fixes().get(0).id()).isEqualTo(fix);
  }

  @Test
  void aPluginThatCrashesOnACpuNodeIsAWarningAndItsFixKeepsTheGpuNodes() {
    Manifest gpus = Manifest.node("gpus").advertises("nvidia.com/gpu", 1, 1);
    Manifest cloudMachine =
        Manifest.node("n1").label("node.kubernetes.io/instance-type", "m6i.large");

    Finding finding = confirmed(crashing(cloudMachine, NO_NVML).with(gpus), "plugin.on-cpu-node");

    assertThat(finding.severity()).isEqualTo(Severity.WARNING);
    assertThat(commands(finding))
        .containsSubsequence("label node gpus nvidia.com/gpu.present=true", "nodeSelector");
    assertThat(
            crashing(Manifest.node("n1"), NO_NVML)
                .with(gpus)
                .only("plugin.on-cpu-node")
                .confidence())
        .isEqualTo("likely");
    confirmed(
        crashing(Manifest.node("n1"), NO_NVML)
            .with(gpus)
            .host(new GpuHost().withoutDriver().bus().of("n1")),
        "plugin.on-cpu-node");
  }

  @Test
  void aPanicOnAnUnlabelledNodeIsNotPutDownToAMissingGpu() {
    crashing(Manifest.node("n1"), "Using device discovery strategy: nvml\npanic: nil map")
        .with(Manifest.gpuNode("gpus", 1))
        .only("component.unexplained");
  }

  @Test
  void aPluginOnADeadCpuNodeIsNoFinding() {
    Manifest dead =
        Manifest.node("n1").merge("status: {conditions: [{type: Ready, status: Unknown}]}");

    assertThat(crashing(dead, NO_NVML).with(Manifest.gpuNode("gpus", 1)).alarms()).isEmpty();
  }

  @Test
  void aPluginPodThatIsSeenCountsThoughNotAllPodsCanBeListed() {
    Pod plugin = Documents.read(crashingPlugin("n1").tree().json(), Pod.class);
    TestCluster cluster =
        crashing(NO_NVML)
            .denying(Kinds.POD)
            .evidence(
                more ->
                    more.objects(
                        Kinds.POD, List.of(plugin), List.of(new Scope.InNamespace("kube-system"))));

    assertThat(cluster.only("runtime.not-configured").evidence())
        .anyMatch(quote -> quote.text().contains("ERROR_LIBRARY_NOT_FOUND"));
  }

  @Test
  void anImpairedNodeHasAFindingEvenWhenItsPodsCannotBeRead() {
    assertThat(
            TestCluster.of(Manifest.gpuNode("n1", 0))
                .denying(Kinds.POD)
                .denying(Kinds.DAEMON_SET)
                .alarms())
        .singleElement()
        .satisfies(finding -> assertThat(finding.subjects()).containsExactly(NODE))
        .extracting(Finding::confidence)
        .isEqualTo("likely");
  }
}
