package dev.gpumedic.source.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.ServicePage;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.declaration.Declarations;
import dev.gpumedic.evidence.declaration.PodCommand;
import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.source.cluster.pod.DiagnosticPod;
import dev.gpumedic.source.cluster.pod.DiagnosticPods;
import dev.gpumedic.source.cluster.pod.HostScript;
import dev.gpumedic.source.cluster.read.LiveSource;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Diagnostic pods on a real node. */
@OnLab(Lab.Shape.GPU_NODE)
class NodeAccessLabTest {
  private static final String IMAGE = "--probe-image=" + Lab.IMAGE;

  @BeforeAll
  static void addRoles(Lab lab) {
    lab.apply(lab.cli().run("rbac").out());
  }

  @AfterEach
  void noPodIsLeft(Lab lab) {
    lab.kubectl("delete", "clusterrolebinding", "viewer", "--ignore-not-found");
    assertThat(lab.diagnosticPods()).isEmpty();
  }

  @Test
  void aProbeReadsTheHostThoughNvidiaSmiHangs(Lab lab) {
    String real = lab.hostFile("/usr/bin/nvidia-smi");
    lab.plant("/usr/bin/nvidia-smi", "#!/bin/sh\ntrap '' TERM\nsleep 600\n");
    try (ClusterApi cluster = lab.cluster();
        DiagnosticPods pods = LiveSources.pods(cluster, Duration.ofMinutes(2));
        DiagnosticPod pod = pods.start(Lab.NODE, DiagnosticPod.Purpose.PROBE)) {
      HostEvidence host = new HostScript(Declarations.builtIn()).run(pod, Duration.ofSeconds(15));

      assertThat(host.commands().get("nvidia-smi").exit()).isEqualTo(CommandOutput.ABANDONED);
      assertThat(host.commands().get("pci").text())
          .isEqualTo("0000:00:06.0 0x10de 0x2330 0x030200 nvidia\n");
      assertThat(host.files())
          .containsEntry(
              "/etc/containerd/config.toml", lab.hostFile("/etc/containerd/config.toml"));
      assertThat(
              pod.run(List.of("touch", "/host/etc/written"), new byte[0], Duration.ofMinutes(1))
                  .err())
          .contains("Read-only");
    } finally {
      lab.plant("/usr/bin/nvidia-smi", real);
    }
  }

  @Test
  void oneCommandWithOnlyTheProbeRole(Lab lab) {
    bind(lab, "gpumedic-probe");
    String input = "a line of input\n".repeat(50_000);

    Cli.Result result =
        lab.viewerCli()
            .reading(input.getBytes(UTF_8))
            .run(
                "shell",
                Lab.NODE,
                IMAGE,
                "--",
                "sh",
                "-c",
                "cat /etc/os-release -; echo \"$0|$1\" >&2; exit 7",
                "",
                "a b&c");

    assertThat(result)
        .isEqualTo(new Cli.Result(7, lab.hostFile("/etc/os-release") + input, "|a b&c\n"));
    assertThat(lab.viewerCli().run("cleanup").out()).isEqualTo("No diagnostic pods are left.\n");
  }

  @Test
  void aHostWithNoShell(Lab lab) throws IOException {
    Files.move(lab.hostPath("/bin/sh"), lab.hostPath("/bin/hidden"));
    try {
      Cli.Result result =
          lab.cli().run("shell", Lab.NODE, IMAGE, "--", "cat", "/host/etc/os-release");
      assertThat(result.out()).isEqualTo(lab.hostFile("/etc/os-release"));
      assertThat(result.err()).contains("no shell");
    } finally {
      Files.move(lab.hostPath("/bin/hidden"), lab.hostPath("/bin/sh"));
    }
  }

  @Test
  void anImageThatCannotBePulledLeavesTheDiagnosisStanding(Lab lab) {
    Cli.Result result =
        lab.cli()
            .run(
                "diagnose",
                "-o",
                "json",
                "--probe",
                "--probe-image=lab.invalid/absent:1",
                "--probe-timeout=10m");

    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.json().at("unchecked").json())
        .contains("cannot pull the image lab.invalid/absent:1", "--probe-image", "host-script");
  }

  @Test
  void execIsDenied(Lab lab) {
    lab.kubectl(
        "create",
        "clusterrole",
        "no-exec",
        "--verb=get,list,create,delete",
        "--resource=pods,nodes");
    bind(lab, "no-exec");

    assertThat(lab.viewerCli().run("shell", Lab.NODE, IMAGE, "--", "true").err())
        .hasLineCount(1)
        .contains("exec into pods is denied", "host-script");
  }

  @Test
  void commandsInsideAPodAndPagesBehindAService(Lab lab) {
    lab.apply(
        """
        apiVersion: v1
        kind: Pod
        metadata: {name: web, labels: {app: web}}
        spec:
          dnsPolicy: Default
          containers:
          - {name: main, image: "%s", command: [sh, -c, "echo up 1 >/tmp/metrics; httpd -f -p 9400 -h /tmp"]}
        """
            .formatted(Lab.IMAGE));
    lab.kubectl("expose", "pod/web", "--port=9400");
    lab.awaitRunning("default", "web");
    Need.Exec smi = new Need.Exec("default", "web", "main", PodCommand.named("nvidia-smi"));
    Need.Exec waiting = new Need.Exec("default", "train", "main", PodCommand.named("devices"));
    Need.Http metrics = new Need.Http("default", "web", ServicePage.METRICS);
    try (ClusterApi cluster = lab.cluster()) {
      LiveSource source = LiveSources.over(cluster);
      Lab.await(
          "the Service's endpoint",
          () -> source.fetch(source.start(), Set.of(metrics)).has(metrics));

      Snapshot known = source.fetch(source.start(), Set.of(smi, waiting, metrics));

      assertThat(known.page(metrics)).isEqualTo("up 1\n");
      assertThat(known.exec(smi).exit()).isEqualTo(CommandOutput.NOT_INSTALLED);
      assertThat(known.whyUnread(waiting).orElseThrow().reason())
          .isEqualTo(Unread.Reason.UNAVAILABLE);
    }
  }

  @Test
  void theHostScriptConfirmsWithNoPod(Lab lab) {
    bind(lab, "gpumedic-read");
    lab.plant("/tmp/host-script.sh", lab.cli().run("host-script").out());
    lab.onNode("sh /tmp/host-script.sh >/tmp/node.tar.gz");

    Cli.Result result =
        lab.viewerCli()
            .run(
                "diagnose",
                "-o",
                "json",
                "--host-evidence",
                lab.hostPath("/tmp/node.tar.gz").toString());

    assertThat(result.causes()).contains("runtime.not-configured");
    assertThat(result.json().at("findings").items().get(0).at("confidence").text())
        .isEqualTo("confirmed");
    assertThat(result.out()).doesNotContain("forbidden");
  }

  private static void bind(Lab lab, String role) {
    lab.kubectl("create", "clusterrolebinding", "viewer", "--clusterrole=" + role, "--user=viewer");
  }
}
