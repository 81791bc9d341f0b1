package dev.gpumedic.source.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.support.document.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A vendor that exists only as YAML, seen by a user who has only the role that rbac prints. */
@OnLab(Lab.Shape.NODE)
class MadeUpVendorLabTest {
  private static final String PLAYBOOKS = "--playbooks=src/test/resources/made-up-vendor";
  private static final String CAUSE = "acme.firmware-refused";

  @TempDir Path folder;

  @Test
  void isDiagnosedLiveAndFromABundleAndFixed(Lab lab) throws IOException {
    install(lab);
    Cli cli = lab.viewerCli().with("XDG_CONFIG_HOME", folder.toString());
    String faultyHost = "--host-evidence=" + addFaultyNode(lab);

    Cli.Result notAllowed = probing(cli, "diagnose", "node/" + Lab.NODE);
    assertThat(notAllowed.causes()).doesNotContain(CAUSE);
    assertThat(notAllowed.out()).contains("allowCommands: [acme-smi]");
    assertThat(lab.hostPath("/tmp/acme-ran")).doesNotExist();

    write("gpumedic/config.yaml", "defaults: {allowCommands: [acme-smi]}");
    assertDiagnosed(probing(cli, "diagnose", faultyHost));

    String bundle = folder.resolve("bundle.tar.gz").toString();
    assertThat(probing(cli, "collect", bundle, faultyHost).exit()).isZero();
    Cli elsewhere = new Cli(folder);
    assertDiagnosed(elsewhere.run("diagnose", "--from", bundle, PLAYBOOKS, "-o", "json"));

    assertThat(lab.audit())
        .as("requests for kinds that are not installed")
        .noneMatch(event -> event.at("requestURI").text().matches(".*(ray\\.io|kueue|nvidia).*"));

    Cli.Result fixed = probing(cli, "fix", CAUSE, "--yes", "--allow-disruption", faultyHost);
    assertThat(fixed.exit()).as(fixed.out() + fixed.err()).isZero();
    assertThat(lab.get("xpupolicy", "main").at("spec", "firmware").text()).isEqualTo("v1.4");
  }

  private static void assertDiagnosed(Cli.Result result) {
    List<Tree> findings = result.json().at("findings").items();
    assertThat(findings.stream().map(each -> each.at("summary").text()))
        .as(result.out())
        .anyMatch(summary -> summary.contains("of acme-2 is faulty: Fault E7, its memory failed"))
        .contains("The XPUs of lab-node refuse firmware v2.0");
    assertThat(result.out()).contains("lab-node:/etc/acme/xpu0/firmware", "keep-firmware");
  }

  private static Cli.Result probing(Cli cli, String... arguments) {
    return cli.run(
        Stream.concat(
                Stream.of(arguments),
                Stream.of(PLAYBOOKS, "--probe", "--probe-image=" + Lab.IMAGE, "--output=json"))
            .toArray(String[]::new));
  }

  private static void install(Lab lab) {
    lab.apply(
        """
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: xpupolicies.acme.example}
        spec:
          group: acme.example
          scope: Cluster
          names: {kind: XpuPolicy, plural: xpupolicies}
          versions:
            - name: v1
              served: true
              storage: true
              schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
        """);
    lab.apply(lab.cli().run("rbac", "fix", PLAYBOOKS).out());
    lab.kubectl(
        "create", "clusterrolebinding", "viewer", "--clusterrole=gpumedic-fix", "--user=viewer");
    lab.kubectl("label", "node", Lab.NODE, "acme.example/firmware-managed=true");
    lab.kubectl(
        "patch",
        "node",
        Lab.NODE,
        "--subresource=status",
        "--patch={\"status\": {\"capacity\": {\"acme.example/xpu\": \"1\"}}}");
    lab.plant("/etc/acme/xpu0/firmware", "v1.4\n");
    lab.plant(
        "/usr/bin/acme-smi", "#!/bin/sh\ntouch /tmp/acme-ran\necho 'xpu0: firmware refused'\n");
    lab.onNode("chmod +x /usr/bin/acme-smi");
    lab.kubectl("wait", "--for=condition=Established", "crd/xpupolicies.acme.example");
    lab.apply(
        """
        apiVersion: acme.example/v1
        kind: XpuPolicy
        metadata: {name: main}
        spec: {firmware: v2.0}
        """);
  }

  /** The lab shares this machine's kernel log, so the fault code is on a node without a kubelet. */
  private Path addFaultyNode(Lab lab) throws IOException {
    lab.apply(
        """
        apiVersion: v1
        kind: Node
        metadata: {name: acme-2}
        status:
          capacity: {acme.example/xpu: 2}
          allocatable: {acme.example/xpu: 1}
          conditions: [{type: Ready, status: "True"}]
        """);
    write("host/hosts/acme-2/commands/kernel-log.txt", "[9.0] acme_xpu 0000:3b:00.0: fault E7\n");
    return folder.resolve("host");
  }

  private void write(String path, String text) throws IOException {
    Files.createDirectories(folder.resolve(path).getParent());
    Files.writeString(folder.resolve(path), text);
  }
}
