package dev.gpumedic.facts.runtime;

import static dev.gpumedic.facts.runtime.RuntimeNode.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.declaration.PodCommand;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A node that advertises its GPU, and a pod there that cannot use it. */
class PodRuntimeTest {
  private static final String TOOLKIT = "/etc/nvidia-container-runtime/config.toml";
  private static final String NO_DRIVER = "RuntimeError: Found no NVIDIA driver on your system.";
  private static final String SOUND = RUNC + HANDLER + DEFAULT;

  private static Manifest train() {
    return Manifest.gpuPod("ml", "train", 1);
  }

  private static Manifest crashing() {
    return train().crashingOn("gpu-1", "Error", 1);
  }

  private static Manifest named(Manifest manifest) {
    return manifest.inPodSpec("runtimeClassName: nvidia");
  }

  private static Manifest runtimeClass() {
    return Manifest.of(Kinds.RUNTIME_CLASS, "", "nvidia").merge("handler: nvidia");
  }

  private static TestCluster refused(TestCluster cluster, String message) {
    Manifest pod = named(train()).stuckOn("gpu-1", "ContainerCreating", "");
    return cluster
        .with(pod, runtimeClass())
        .event(pod, "Warning", "FailedCreatePodSandBox", message);
  }

  private static TestCluster inside(TestCluster cluster, Manifest pod, String smi) {
    return cluster
        .with(pod.runningOn("gpu-1"))
        .evidence(
            more ->
                more.exec(
                    new Need.Exec("ml", pod.ref().name(), "main", PodCommand.named("nvidia-smi")),
                    new CommandOutput(
                        smi,
                        smi.endsWith("not found")
                            ? CommandOutput.NOT_INSTALLED
                            : smi.startsWith("GPU") ? 0 : 1)));
  }

  private static TestCluster working(RuntimeNode node) {
    return node.withWorkingPlugin(Manifest.devicePlugin());
  }

  private static TestCluster workingByClass(RuntimeNode node) {
    return node.withWorkingPlugin(named(Manifest.devicePlugin())).with(runtimeClass());
  }

  @Test
  void aWorkloadThatNamesNoClassRunsUnderRunc() {
    Finding finding =
        workingByClass(containerd(RUNC + HANDLER))
            .with(crashing(), NO_DRIVER)
            .only("runtime.not-default");
    assertThat(finding.subjects()).containsExactly(train().ref());
    assertThat(finding.fixes().get(0).diff()).contains("runtimeClassName: nvidia");
    inside(workingByClass(containerd(RUNC + HANDLER)), train(), "sh: nvidia-smi: not found")
        .only("runtime.not-default");
  }

  @Test
  void cdiServesAWorkloadUnderRunc() {
    Manifest plugin =
        named(Manifest.devicePlugin())
            .inContainer("env: [{name: DEVICE_LIST_STRATEGY, value: cdi-cri}]");
    TestCluster cluster =
        new RuntimeNode("containerd://2.1.5")
            .file(CONFIG, RUNC + HANDLER)
            .withWorkingPlugin(plugin)
            .with(runtimeClass());
    cluster.with(crashing(), "cuda is not what failed: KeyError").only("workload.unexplained");
    containerd(RUNC + HANDLER)
        .withWorkingPlugin(plugin)
        .with(runtimeClass())
        .with(crashing(), NO_DRIVER)
        .only("toolkit.device-list-mismatch");
  }

  @Test
  void aCrashOnASoundNodeIsNotTheRuntimes() {
    working(containerd(SOUND)).with(crashing(), "KeyError: 'lr'").only("workload.own-error");
    assertThat(inside(working(containerd(SOUND)), train(), "sh: nvidia-smi: not found").alarms())
        .isEmpty();
  }

  @Test
  void aClassIsNeedlessWhereSomethingElseServesTheDevices() {
    refused(
            working(new RuntimeNode("cri-o://1.33.1")),
            "failed to find runtime handler nvidia from runtime list")
        .only("runtime.class-unsupported");
    refused(
            working(
                new RuntimeNode("docker://28.3.3")
                    .daemon(
                        "dockerd --add-runtime nvidia=" + PROGRAM + " --default-runtime nvidia")),
            "RuntimeHandler \"nvidia\" not supported")
        .only("runtime.class-unsupported");
    String missing = "no runtime for \"nvidia\" is configured";
    refused(
            working(
                containerd(RUNC).object("metadata: {labels: {cloud.google.com/gke-nodepool: l4}}")),
            missing)
        .only("runtime.class-unsupported");
    refused(
            working(containerd(SOUND.replace(".nvidia", ".aks").replace("\"nvidia\"", "\"aks\""))),
            missing)
        .only("runtime.class-unsupported");
    refused(workingByClass(containerd(RUNC)), missing).only("runtime.not-configured");
  }

  @Test
  void withoutHostEvidenceTheCauseIsOnlyLikelyAndStillHasAFix() {
    Manifest plugin = named(Manifest.devicePlugin());
    Finding finding =
        refused(
                TestCluster.of(Manifest.gpuNode("gpu-1", 1), plugin, plugin.podOn("gpu-1")),
                "no runtime for \"nvidia\" is configured")
            .only("runtime.not-configured");
    assertThat(finding.alternatives())
        .contains("runtime.not-restarted", "runtime.config-not-loaded");
    assertThat(finding.fixes().get(0).commands())
        .contains("nvidia-ctk runtime configure --runtime=containerd");
  }

  @Test
  void aHandlerWithAnotherCgroupDriverHasItsPodsStopped() {
    RuntimeNode node = containerd(RUNC + HANDLER.replace("true", "false") + DEFAULT);
    Finding finding =
        working(node)
            .with(train().crashingOn("gpu-1", "Error", 137), "epoch 1")
            .only("runtime.cgroup-driver-mismatch");
    assertThat(finding.fixes().get(0).diff()).contains("+  SystemdCgroup = true");
  }

  @Test
  void thePluginAndTheToolkitMustAgreeOnTheDeviceList() {
    Manifest mounts =
        Manifest.devicePlugin().inContainer("args: [--device-list-strategy=volume-mounts]");
    Finding finding =
        containerd(SOUND)
            .file(TOOLKIT, "[nvidia-ctk]\n")
            .withWorkingPlugin(mounts)
            .with(crashing(), NO_DRIVER)
            .only("toolkit.device-list-mismatch");
    assertThat(finding.fixes().get(0).diff())
        .contains("+accept-nvidia-visible-devices-as-volume-mounts = true");
    assertThat(changeOf(finding).service()).isEmpty();
  }

  @Test
  void anUnknownErrorIsNoCgroupsOrLostAccess() {
    String error = "Failed to initialize NVML: Unknown Error";
    inside(
            working(containerd(SOUND).file(TOOLKIT, "[nvidia-container-cli]\nno-cgroups = true\n")),
            train(),
            error)
        .only("toolkit.no-cgroups");
    assertThat(
            inside(
                    working(
                        containerd(SOUND)
                            .file(TOOLKIT, "[nvidia-container-cli]\n#no-cgroups = true\n")),
                    train(),
                    error)
                .only("toolkit.device-access-lost")
                .fixes()
                .get(0)
                .commands())
        .anyMatch(command -> command.contains("/lib/udev/rules.d/71-nvidia-dev-char.rules"));
  }

  @Test
  void aStartErrorNamesItsCause() {
    Map.of(
            "nvidia-container-cli: mount error: failed to add device rules: last insn is not an exit or jmp",
                "toolkit.device-filter",
            "CDI device injection failed: unresolvable CDI devices nvidia.com/gpu=1",
                "toolkit.cdi-spec",
            "nvidia-container-runtime: no runtime binary found from candidate list: [runc crun]",
                "toolkit.runc-missing")
        .forEach(
            (message, cause) ->
                working(containerd(SOUND))
                    .with(train().stuckOn("gpu-1", "CreateContainerError", message))
                    .only(cause));
  }

  @Test
  void aCudaPodWithoutARequestIsExposedUnlessTheToolkitIsHardened() {
    Manifest shell =
        Manifest.pod("ml", "shell")
            .inContainer("image: nvidia/cuda:12.4.1-base")
            .runningOn("gpu-1");
    assertThat(working(containerd(SOUND)).with(shell).diagnose().findings())
        .extracting(Finding::id)
        .contains("toolkit.gpus-exposed");
    RuntimeNode hardened =
        containerd(SOUND)
            .file(TOOLKIT, "accept-nvidia-visible-devices-envvar-when-unprivileged = false");
    assertThat(working(hardened).with(shell).diagnose().findings())
        .extracting(Finding::id)
        .doesNotContain("toolkit.gpus-exposed");
  }

  @Test
  void aStuckPodIsExplainedWithoutEvents() {
    Manifest pod = named(train()).stuckOn("gpu-1", "ContainerCreating", "");
    working(new RuntimeNode("cri-o://1.33.1"))
        .with(pod, runtimeClass())
        .only("runtime.class-unsupported");
    workingByClass(containerd(RUNC + HANDLER)).with(pod).only("workload.unexplained");
  }

  @Test
  void aMissingClassIsCreated() {
    Manifest plugin = named(Manifest.devicePlugin()).merge("status: {desiredNumberScheduled: 1}");
    Finding finding =
        containerd(RUNC + HANDLER)
            .advertising(0)
            .with(plugin)
            .event(
                plugin,
                "Warning",
                "FailedCreate",
                "pods \"x\" is forbidden: pod rejected: RuntimeClass \"nvidia\" not found")
            .only("runtime.class-missing");
    assertThat(finding.subjects()).containsExactly(plugin.ref());
    assertThat(finding.fixes().get(0).commands().get(0)).contains("handler: nvidia");
  }

  @Test
  void aPluginThatTheHostRunsIsNotHeldAgainstAHardenedToolkit() {
    TestCluster cluster =
        containerd(SOUND)
            .file(TOOLKIT, "accept-nvidia-visible-devices-envvar-when-unprivileged = false")
            .advertising(1);
    cluster.with(crashing(), "KeyError: 'lr'").only("workload.own-error");
  }

  @Test
  void aPodThatWaitsForAVolumeIsNotBlamedForItsClass() {
    Manifest pod = named(train()).stuckOn("gpu-1", "ContainerCreating", "");
    TestCluster cluster =
        working(
            new RuntimeNode("docker://28.3.3")
                .file(
                    "/etc/docker/daemon.json",
                    "{\"default-runtime\": \"nvidia\", \"runtimes\": {\"nvidia\": {\"path\": \"nvidia-container-runtime\"}}}"));
    cluster
        .with(pod, runtimeClass())
        .event(pod, "Warning", "FailedMount", "secret not found")
        .only("workload.unexplained");
  }

  @Test
  void aMissingClassDoesNotMatterToAControllerThatWantsNoPod() {
    Manifest chat = named(Manifest.controller(Kinds.DEPLOYMENT, "ml", "chat", "main", "app"));
    TestCluster.of(chat).only("runtime.class-missing");
    assertThat(TestCluster.of(chat.merge("spec: {replicas: 0}")).alarms()).isEmpty();
  }

  @Test
  void withoutAProbeAnInsufficientDriverMayBeNoDriver() {
    Manifest plugin = named(Manifest.devicePlugin());
    Finding finding =
        TestCluster.of(Manifest.gpuNode("gpu-1", 1), plugin, plugin.podOn("gpu-1"), runtimeClass())
            .with(crashing(), "CUDA driver version is insufficient for CUDA runtime version")
            .only("runtime.not-default");
    assertThat(finding.alternatives()).containsExactly("workload.driver-too-old");
  }
}
