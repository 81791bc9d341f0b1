package dev.gpumedic.source.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.cli.Main;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.lab.Programs;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.source.cluster.pod.DiagnosticPod;
import dev.gpumedic.source.cluster.pod.PodCreator;
import dev.gpumedic.source.cluster.pod.PodManifest;
import dev.gpumedic.source.cluster.pod.PodRefusalAdvice;
import dev.gpumedic.source.cluster.pod.PodSettings;
import dev.gpumedic.source.cluster.read.LiveSource;
import dev.gpumedic.support.Background;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.*;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Diagnostic pods that never run. No node here has a kubelet. */
@OnLab(Lab.Shape.CONTROL_PLANE)
class RefusedPodsLabTest {
  private static final int NODES = 20;

  @BeforeAll
  static void addNodes(Lab lab) {
    lab.apply(
        IntStream.range(0, NODES)
                .mapToObj(at -> node("gpu-" + at, "True"))
                .collect(Collectors.joining())
            + node("down", "Unknown"));
  }

  @AfterEach
  void noPodIsLeft(Lab lab) {
    assertThat(lab.diagnosticPods()).isEmpty();
  }

  @Test
  void twentyNodesAreProbedSideBySide(Lab lab) {
    Set<Need> hosts =
        IntStream.range(0, NODES)
            .mapToObj(at -> new Need.OnHost("gpu-" + at))
            .collect(Collectors.toSet());
    try (ClusterApi cluster = lab.cluster()) {
      LiveSource source = LiveSources.over(cluster, Duration.ofMinutes(10));
      Future<Snapshot> probed =
          Background.compute("probe", () -> source.fetch(source.start(), hosts));
      Lab.await("all the pods at once", () -> lab.diagnosticPods().size() == NODES);
      lab.kubectl("delete", "pods", "--all", "--force");

      assertThat(Background.await(probed).unread())
          .hasSize(NODES)
          .allSatisfy((need, why) -> assertThat(why.why()).contains("deleted the pod"));
    }
  }

  @Test
  void aPodThatNeverStarts(Lab lab) {
    assertRefused(
        lab.cli().run("shell", "gpu-0", "--probe-timeout=1s"),
        "the kubelet never picked it up",
        "--probe-timeout",
        "host-script gpu-0");
  }

  @Test
  void aNodeThatIsNotReady(Lab lab) {
    assertRefused(lab.cli().run("shell", "down"), "not Ready", "host-script down");
  }

  @Test
  void anUnknownNode(Lab lab) {
    Cli.Result result = lab.cli().run("shell", "dwon");
    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).contains("Did you mean down?");
  }

  @Test
  void podSecurity(Lab lab) {
    lab.kubectl("create", "namespace", "strict");
    lab.kubectl("label", "namespace", "strict", "pod-security.kubernetes.io/enforce=baseline");
    lab.kubectl("-n", "strict", "wait", "--for=create", "serviceaccount/default");
    assertRefused(
        lab.cli().run("shell", "gpu-0", "--probe-namespace=strict"),
        "Pod Security",
        "--probe-namespace");
    assertRefused(
        lab.cli().run("shell", "gpu-0", "--probe-namespace=absent"),
        "namespace absent does not exist");
    assertRefused(
        lab.viewerCli().run("shell", "gpu-0"), "not allowed to create pods", "gpumedic rbac probe");
  }

  /** The lab is not OpenShift, so only the wording is checked. */
  @Test
  void aSecurityContextConstraint() {
    ApiError error =
        new ApiError(
            403,
            "pods \"p\" is forbidden: unable to validate against any security context constraint: [provider restricted-v2: ...]");
    assertThat(PodRefusalAdvice.ofCreation(error, "ml", "gpu-0").why())
        .contains("oc adm policy add-scc-to-user privileged -z default -n ml");
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "TERM", "HUP"})
  void aSignalDeletesThePod(String signal, Lab lab) throws Exception {
    Process shell = startShell(lab);
    Programs.output(Map.of(), "", List.of("sh", "-c", "kill -" + signal + " " + shell.pid()));
    assertThat(shell.waitFor(2, TimeUnit.MINUTES)).isTrue();
  }

  @Test
  void cleanupRemovesWhatAKillLeftAndSparesTheRest(Lab lab) throws Exception {
    Process shell = startShell(lab);
    String own = lab.diagnosticPods().get(0);
    PodSettings settings =
        new PodSettings(Lab.IMAGE, "default", Optional.empty(), PodSettings.DEFAULT_LIMIT);
    PodCreator colleague = new PodCreator("colleague", "elsewhere", 7);
    lab.apply(
        PodManifest.of("their-shell", "gpu-1", DiagnosticPod.Purpose.SHELL, settings, colleague)
            .json());
    lab.apply(
        PodManifest.of("their-probe", "gpu-1", DiagnosticPod.Purpose.PROBE, settings, colleague)
            .json());
    lab.kubectl(
        "run",
        "gpumedic-lookalike",
        "--image",
        Lab.IMAGE,
        "--labels=app.kubernetes.io/name=gpumedic");

    assertThat(lab.cli().run("cleanup").out())
        .contains("Removed pod/default/their-probe", "Spared pod/default/their-shell");
    assertThat(lab.diagnosticPods()).containsExactlyInAnyOrder(own, "pod/their-shell");

    shell.destroyForcibly().waitFor();
    assertThat(lab.cli().run("cleanup", "--dry-run").out()).containsOnlyOnce("Would remove");
    assertThat(lab.cli().run("cleanup").out()).containsOnlyOnce("Removed");
    assertThat(lab.diagnosticPods()).containsExactly("pod/their-shell");

    assertThat(lab.cli().run("cleanup", "--all").exit()).isZero();
    assertThat(lab.kubectl("get", "pods", "-o", "name").lines())
        .containsExactly("pod/gpumedic-lookalike");
  }

  /** In a process of its own, which takes signals even if this one was told to ignore them. */
  private static Process startShell(Lab lab) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder builder =
        new ProcessBuilder(
            "env",
            "--default-signal",
            java,
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "shell",
            "gpu-0",
            "--probe-timeout=5m");
    builder.environment().putAll(lab.environment());
    Process process = builder.start();
    Lab.await("the shell's pod", () -> !lab.diagnosticPods().isEmpty() || !process.isAlive());
    assertThat(process.isAlive()).isTrue();
    return process;
  }

  private static void assertRefused(Cli.Result result, String... words) {
    assertThat(result.err()).hasLineCount(1).contains(words);
    assertThat(result.exit()).isEqualTo(4);
  }

  private static String node(String name, String ready) {
    return "---\napiVersion: v1\nkind: Node\nmetadata: {name: %s}\nstatus: {conditions: [{type: Ready, status: '%s'}]}\n"
        .formatted(name, ready);
  }
}
