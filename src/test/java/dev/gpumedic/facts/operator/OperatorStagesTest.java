package dev.gpumedic.facts.operator;

import static dev.gpumedic.facts.operator.OperatorCluster.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.kube.DriverPool;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.spec.Layer;
import dev.gpumedic.support.Words;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class OperatorStagesTest {
  private static final String NO_HEADERS =
      "Resolving Linux kernel version...\nCould not resolve Linux kernel version";
  private static final String GENERIC =
      "ERROR: Unable to load the kernel module 'nvidia.ko'. This happens when gcc differs, or nouveau is present";

  private final OperatorCluster cluster = OperatorCluster.nvidia();

  @Test
  void aFinishedInstallationIsSilentAndAllItsStagesAreDone() {
    TestCluster healthy = cluster.healthy().build();
    assertThat(healthy.alarms()).isEmpty();
    assertThat(progress(healthy)).containsExactly("done", "done", "done", "done", "done");
  }

  @Test
  void podsThatWaitInInitAreOneFindingAtTheDriver() {
    TestCluster broken = cluster.driverFails(NO_HEADERS).build();
    Finding finding = broken.only("operator.driver-build-failed");
    assertThat(finding.subjects()).containsExactly(cluster.policy.ref());
    assertThat(finding.affected())
        .contains(
            cluster.pod(cluster.toolkit).ref(),
            cluster.pod(cluster.validator).ref(),
            cluster.pod(cluster.plugin).ref());
    assertThat(progress(broken))
        .containsExactly("failed", "waiting", "waiting", "waiting", "waiting");
  }

  @Test
  void aNodeWithoutItsDriverPodHasNotPassedTheDriver() {
    TestCluster bare = cluster.awaitingDriver().without(cluster.driver).build();

    assertThat(bare.diagnose().findings())
        .isNotEmpty()
        .allSatisfy(
            finding ->
                assertThat(finding.chain().get(Layer.DRIVER))
                    .isIn(Verdict.UNKNOWN, Verdict.FAILED));
  }

  @Test
  void aToolkitThatCrashesForNoKnownReasonIsWhereTheStackBreaks() {
    assertThat(cluster.toolkitFails("gremlins").build().only("component.unexplained").chain())
        .containsEntry(Layer.TOOLKIT, Verdict.FAILED);
  }

  // https://github.com/NVIDIA/nvidia-container-toolkit/pull/2023
  @Test
  void aToolkitThatCannotStartItsOwnPodIsMendedOnTheNode() {
    Manifest stuck =
        cluster.pod(cluster.toolkit).stuckOn(OperatorCluster.NODE, "ContainerCreating", "");
    String error = "error loading config: couldn't open required configuration file";

    Finding finding =
        cluster
            .withoutSandbox()
            .build()
            .event(stuck, "Warning", "FailedCreatePodSandBox", error)
            .only("toolkit.config-invalid");

    assertThat(finding.fixes().get(0).title()).contains("empty configuration");
  }

  // https://github.com/NVIDIA/gpu-operator/issues/338
  @Test
  void anyPackageThatTheDriverContainerCannotFindFailsTheBuild() {
    cluster
        .driverFails("Error: Unable to find a match: libelf-devel.x86_64\nUnmounting rootfs")
        .build()
        .only("operator.driver-build-failed");
  }

  // https://github.com/canonical/microk8s/issues/2290
  @Test
  void aDriverThatCannotBeUnloadedWithoutAnUpgradeMayBeTheHostsOwn() {
    Finding finding =
        cluster
            .driverFails("Could not unload NVIDIA driver kernel modules, driver is in use")
            .build()
            .only("operator.upgrade-stuck");

    assertThat(finding.fixes().get(0).toString()).contains("gpu.deploy.driver=pre-installed");
  }

  // https://github.com/NVIDIA/gpu-operator/issues/414
  @Test
  void anEngineThatIsOffAlreadyIsNotTurnedOffAgain() {
    cluster.healthy().policy.merge("spec: {dcgm: {enabled: false}}");
    Manifest exporter =
        Manifest.exporter()
            .inContainer("env: [{name: DCGM_REMOTE_HOSTENGINE_INFO, value: 'localhost:5555'}]")
            .merge(
                "metadata: {ownerReferences: [{kind: ClusterPolicy, name: cluster-policy, controller: true}]}");

    Finding finding =
        cluster
            .build()
            .with(exporter)
            .with(
                exporter.replica("x").crashingOn(OperatorCluster.NODE, "Error", 1),
                "Error connecting to nv-hostengine: Host engine connection invalid/disconnected")
            .only("exporter.hostengine-unreachable");

    assertThat(finding.fixes().get(0).title()).startsWith("Remove the engine's address");
  }

  @Test
  void theDriversLogNamesTheCause() {
    Map.of(
            "make[2]: *** [scripts/Makefile.build:243: nvidia/nv.o] Error 1",
            "operator.driver-build-failed",
            "E: Failed to fetch http://archive.example.test/ubuntu/InRelease",
            "operator.driver-build-failed",
            "modprobe: ERROR: could not insert 'nvidia': Key was rejected by service\n" + GENERIC,
            "driver.module-rejected",
            "ERROR: The Nouveau kernel driver is currently in use by your system.",
            "driver.other-driver-bound",
            "NVRM: GPU is supported through the NVIDIA 470.xx Legacy drivers",
            "driver.gpu-unsupported",
            "Could not unload NVIDIA driver kernel modules, driver is in use",
            "operator.upgrade-stuck",
            "something that nobody has seen",
            "component.unexplained")
        .forEach((log, cause) -> nvidia().driverFails(log).build().only(cause));
  }

  @Test
  void theInstallersGenericTextProvesNothing() {
    assertThat(
            cluster.driverFails(GENERIC).build().only("driver.other-driver-bound").alternatives())
        .contains("driver.module-rejected");
  }

  @Test
  void aMissingTagIsToldFromARefusedLogin() {
    Map.of(
            "nvcr.io/nvidia/driver:570.1-ubuntu22.04: not found",
            "operator.driver-image-missing",
            "reading manifest 570.1-ubuntu22.04 in nvcr.io/nvidia/driver: manifest unknown",
            "operator.driver-image-missing",
            "nvcr.io/nvidia/driver:570.1-ubuntu22.04: 401 Unauthorized",
            "component.image-pull")
        .forEach(
            (message, cause) -> {
              OperatorCluster pulling = nvidia().awaitingDriver();
              pulling.pod(pulling.driver).stuckOn(NODE, "ErrImagePull", message);
              pulling.build().only(cause);
            });
  }

  @Test
  void aYoungInstallationIsAdviceToWait() {
    aged(cluster.policy, Duration.ofMinutes(19));
    TestCluster young =
        cluster
            .buildingDriver(Duration.ofMinutes(18))
            .build()
            .with(Manifest.gpuPod("ml", "train", 1));
    assertThat(young.alarms()).isEmpty();
    assertThat(young.diagnose().findings())
        .filteredOn(each -> each.id().equals("operator.installing"))
        .singleElement()
        .satisfies(advice -> assertThat(advice.subjects()).containsExactly(cluster.policy.ref()));
  }

  @Test
  void theBuildAfterARebootIsNoFailureUntilItOverruns() {
    assertThat(cluster.buildingDriver(Duration.ofMinutes(4)).build().alarms()).isEmpty();
    nvidia().buildingDriver(Duration.ofMinutes(21)).build().only("component.unexplained");
  }

  @Test
  void youthDoesNotHideAFailure() {
    aged(cluster.policy, Duration.ofMinutes(5));
    cluster.driverFails(NO_HEADERS).build().only("operator.driver-build-failed");
  }

  @Test
  void aValidatorMayRetryInAYoungInstallation() {
    aged(cluster.node, Duration.ofMinutes(9));
    assertThat(cluster.healthy().validationFails(1, "pod is Pending").build().alarms()).isEmpty();
  }

  @Test
  void aFreshOneShotPodDoesNotHideAValidatorThatKeepsFailing() {
    Manifest oneShot =
        aged(Manifest.pod("gpu-operator", "nvidia-cuda-validator-x"), Duration.ofSeconds(10))
            .inContainer("{name: nvidia-cuda-validator, image: gpu-operator-validator}")
            .merge(
                "metadata: {ownerReferences: [{kind: ClusterPolicy, name: cluster-policy, controller: true}]}")
            .stuckOn(NODE, "PodInitializing", "");
    cluster
        .healthy()
        .validationFails(40, "pod is Pending")
        .build()
        .with(oneShot)
        .only("component.unexplained");
  }

  @Test
  void operandsThatHaveJustBeenRecreatedGetTheirTime() {
    aged(cluster.withoutSandbox().pod(cluster.validator), Duration.ofSeconds(40));
    assertThat(cluster.build().alarms()).isEmpty();
    assertThat(
            cluster
                .build()
                .event(
                    cluster.pod(cluster.validator),
                    "Warning",
                    "FailedCreatePodSandBox",
                    "no runtime for \"nvidia\" is configured")
                .alarms())
        .singleElement()
        .satisfies(finding -> assertThat(finding.id()).startsWith("runtime."));
  }

  @Test
  void aDriverThatFailsWithoutALogIsOnlyLikelyABuildFailure() {
    assertThat(cluster.driverFails("").build().only("operator.driver-build-failed").alternatives())
        .isNotEmpty();
  }

  @Test
  void theDiscoveryMasterIsNotTakenForTheWorker() {
    String image = "registry.k8s.io/nfd/node-feature-discovery:v0.17.3";
    Manifest master = Manifest.controller(Kinds.DEPLOYMENT, "nfd", "nfd-master", "master", image);
    Manifest worker = Manifest.controller(Kinds.DAEMON_SET, "nfd", "nfd-worker", "worker", image);
    NodeFacts node =
        cluster
            .build()
            .with(master, master.podOn(NODE), worker, worker.podOn(NODE))
            .facts()
            .node(NODE)
            .orElseThrow();
    assertThat(Operands.of(node).discovery().worker().map(PodFacts::owner)).contains(worker.ref());
  }

  @Test
  void aCudaTestThatFindsNoFabricIsTheHostsFault() {
    cluster
        .healthy()
        .validationFails(
            40, "Failed to allocate device vector A (error code system not yet initialized)!")
        .build()
        .only("driver.fabric-manager");
  }

  @Test
  void withoutADriverContainerTheHostMustBringOne() {
    assertThat(
            cluster
                .without(cluster.driver)
                .awaitingDriver()
                .build()
                .only("driver.not-installed")
                .alternatives())
        .isNotEmpty();
  }

  @Test
  void aDriverPodThatAnSccRefusesIsTheCause() {
    cluster
        .without(cluster.driver)
        .awaitingDriver()
        .build()
        .with(cluster.driver)
        .event(
            cluster.driver,
            "Warning",
            "FailedCreate",
            "Error creating: pods \"driver-\" is forbidden: unable to validate against any security context constraint")
        .only("component.admission-denied");
  }

  @Test
  void aStaleOsLabelComesBeforeTheBuildThatItBreaks() {
    String label = "feature.node.kubernetes.io/system-os_release.OSTREE_VERSION";
    cluster
        .node
        .merge(
            "status: {nodeInfo: {osImage: Red Hat Enterprise Linux CoreOS 9.6.20250826-1 (Plow)}}")
        .label(label, "9.6.20250523-0");
    cluster.driverFails("WARNING: broken driver toolkit detected");
    assertThat(commands(cluster.build().only("operator.stale-os-label")))
        .contains(label + "=9.6.20250826-1");
    cluster.node.label(label, "9.6.20250826-1");
    cluster.build().only("operator.driver-build-failed");
  }

  @Test
  void theToolkitsPathsAreAddedBesideItsOtherVariables() {
    cluster.node.merge(
        "status: {nodeInfo: {kubeletVersion: v1.33.1+rke2r1, containerRuntimeVersion: 'containerd://2.0.5-k3s1'}}");
    cluster.policy.merge(
        "spec: {toolkit: {env: [{name: HTTPS_PROXY, value: secret}, {name: CONTAINERD_SOCKET, value: /run/wrong.sock}]}}");
    // Another containerd answered on that socket, so the toolkit is Ready and has logged no error.
    Finding finding = cluster.withoutSandbox().build().only("operator.toolkit-paths");
    assertThat(commands(finding))
        .contains(
            "/spec/toolkit/env/1", "/run/k3s/containerd/containerd.sock", "/var/lib/rancher/rke2/")
        .doesNotContain("HTTPS_PROXY");
  }

  @Test
  void aToolkitThatCannotReadTheFileGetsANewerVersion() {
    assertThat(
            commands(
                cluster
                    .toolkitFails("unable to load config: unsupported config version: 3")
                    .build()
                    .only("operator.toolkit-too-old")))
        .contains("v1.17.8");
  }

  @Test
  void anUpgradeIsStuckOnlyAfterItsTime() {
    cluster
        .healthy()
        .node
        .label("nvidia.com/gpu-driver-upgrade-state", "wait-for-jobs-required")
        .merge("spec: {unschedulable: true}");
    cluster.policy.merge(
        "spec: {driver: {upgradePolicy: {waitForCompletion: {podSelector: kind=job}}}}");
    Manifest awaited = Manifest.gpuPod("ml", "notebook", 1).label("kind", "job").runningOn(NODE);
    Manifest other = Manifest.gpuPod("ml", "server", 1).runningOn(NODE);
    assertThat(cluster.build().with(awaited, other).only("operator.upgrade-stuck").summary())
        .contains("notebook")
        .doesNotContain("server");
    assertThat(
            cluster
                .build()
                .with(awaited)
                .event(cluster.node, "Normal", "NodeNotSchedulable", "cordoned")
                .alarms())
        .isEmpty();
  }

  @Test
  void aQueuedUpgradeIsSilent() {
    cluster.healthy().node.label("nvidia.com/gpu-driver-upgrade-state", "upgrade-required");
    assertThat(cluster.build().alarms()).isEmpty();
  }

  @Test
  void theNpuOperatorHasTheSameStages() {
    assertThat(rebellions().healthy().build().alarms()).isEmpty();
    OperatorCluster npu = rebellions().driverFails(NO_HEADERS);
    assertThat(npu.build().only("operator.driver-build-failed").subjects())
        .containsExactly(npu.policy.ref());
  }

  @Test
  void anRblnDriverThatFindsNoImageIsTheCause() {
    OperatorCluster npu = rebellions();
    npu.without(npu.driver)
        .awaitingDriver()
        .build()
        .with(
            Manifest.of(Kinds.declared("RBLNDriver", DriverPool.class), "", "default")
                .merge(
                    "status: {state: notReady, conditions: [{type: Ready, status: 'False', reason: DriverImageNotFound}]}"))
        .only("operator.driver-image-missing");
  }

  private static List<String> progress(TestCluster cluster) {
    return Operands.of(cluster.facts().node(NODE).orElseThrow()).stages().stream()
        .map(stage -> Words.of(stage.progress()))
        .toList();
  }

  static String commands(Finding finding) {
    return finding.fixes().stream()
        .flatMap(fix -> fix.commands().stream())
        .collect(Collectors.joining("\n"));
  }
}
