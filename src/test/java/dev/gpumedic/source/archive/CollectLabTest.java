package dev.gpumedic.source.archive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.support.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@OnLab(Lab.Shape.GPU_NODE)
class CollectLabTest {
  private static final String IN_POD = "pod-password-7391";
  private static final String ON_HOST = "host-password-5582";
  private static final String CONFIG = "/etc/containerd/config.toml";

  @Test
  void bundleGivesTheLiveFindingsAndHoldsNoPassword(Lab lab, @TempDir Path folder)
      throws IOException {
    lab.kubectl(
        "run",
        "shop",
        "--image",
        Lab.IMAGE,
        "--env",
        "DATABASE=" + IN_POD,
        "--dry-run=none",
        "--save-config",
        "--",
        "sleep",
        "600");
    lab.plant(
        CONFIG,
        lab.hostFile(CONFIG)
            + "\n[plugins.\"io.containerd.grpc.v1.cri\".registry.configs.\"r.example.com\".auth]\n"
            + "  username = \"me\"\n  password = \""
            + ON_HOST
            + "\"\n");
    Lab.await(
        "the plugin's failure",
        () -> lab.cli().run("diagnose", "-o", "json").causes().contains("runtime.not-configured"));
    Path bundle = folder.resolve("bundle");

    Cli.Result collected =
        lab.cli().run("collect", bundle.toString(), "--probe", "--probe-image", Lab.IMAGE);

    assertThat(collected.exit()).as(collected.err()).isZero();
    assertThat(lab.diagnosticPods()).isEmpty();
    List<String> live =
        findings(lab.cli().run("diagnose", "-o", "json", "--probe", "--probe-image", Lab.IMAGE));
    assertThat(live).anyMatch(finding -> finding.startsWith("runtime.not-configured confirmed"));
    assertThat(findings(new Cli(folder).run("diagnose", "-o", "json", "--from", bundle.toString())))
        .isEqualTo(live);
    assertThat(
            findings(lab.cli().run("diagnose", "-o", "json", "--host-evidence", bundle.toString())))
        .isEqualTo(live);
    try (Stream<Path> files = Files.walk(bundle)) {
      assertThat(
              files.filter(Files::isRegularFile).map(TextFile::read).collect(Collectors.joining()))
          .contains("DATABASE", "last-applied-configuration", "r.example.com")
          .doesNotContain(IN_POD, ON_HOST);
    }
  }

  @Test
  void deniedReadsAreRecordedAndStillFailTheDiagnosis(Lab lab, @TempDir Path folder) {
    lab.kubectl("create", "clusterrole", "only-nodes", "--verb=get,list", "--resource=nodes");
    lab.kubectl(
        "create", "clusterrolebinding", "only-nodes", "--clusterrole=only-nodes", "--user=viewer");
    String bundle = folder.resolve("bundle.tar.gz").toString();

    Cli.Result collected = lab.viewerCli().run("collect", bundle);

    assertThat(collected.exit()).as(collected.err()).isZero();
    Cli.Result live = lab.viewerCli().run("diagnose", "-o", "json", "--fail-on", "never");
    Cli.Result saved =
        new Cli(folder).run("diagnose", "-o", "json", "--fail-on", "never", "--from", bundle);
    assertThat(saved.exit()).isEqualTo(live.exit());
    assertThat(findings(saved)).isEqualTo(findings(live));
    assertThat(saved.json().at("unchecked").json()).contains("pods", "gpumedic rbac");
    assertThat(lab.audit())
        .noneMatch(request -> request.at("objectRef", "resource").text().equals("secrets"));
  }

  /** Without summaries and evidence, whose restart counts and ages move on. */
  private static List<String> findings(Cli.Result result) {
    return result.json().at("findings").items().stream()
        .map(
            each ->
                String.join(
                    " ",
                    each.at("cause").text(),
                    each.at("confidence").text(),
                    each.at("subjects").json(),
                    each.at("affected").json()))
        .toList();
  }
}
