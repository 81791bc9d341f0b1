package dev.gpumedic.facts.runtime;

import static dev.gpumedic.facts.runtime.RuntimeNode.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.support.document.Toml;
import dev.gpumedic.support.document.Tree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.*;
import org.junit.jupiter.api.Test;

/** Real faults in a real containerd, each found through a diagnostic pod. */
@OnLab(Lab.Shape.GPU_NODE)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RuntimeLabTest {
  private static final String ADDED = HANDLER.replace("true", "false");
  private static final String DROP_IN = "/etc/containerd/conf.d/99-nvidia.toml";

  private static Tree finding(Lab lab, String cause) {
    Cli.Result result =
        lab.cli().run("diagnose", "--probe", "--probe-image", Lab.IMAGE, "-o", "json");
    List<Tree> errors =
        result.json().at("findings").items().stream()
            .filter(each -> each.at("severity").text().equals("error"))
            .toList();
    assertThat(errors)
        .as(result.out())
        .extracting(each -> each.at("cause").text() + " " + each.at("confidence").text())
        .containsExactly(cause + " confirmed");
    assertThat(errors.get(0).at("affected").items()).contains(Tree.of("pod/default/train"));
    return errors.get(0);
  }

  @Test
  @Order(1)
  void theMergeAgreesWithContainerdsOwnDump(Lab lab) {
    String mirror = "[plugins.'io.containerd.grpc.v1.cri'.registry]\nconfig_path = '/certs'\n";
    String all = RUNC.replace("options.SystemdCgroup = true\n", "") + HANDLER + DEFAULT;
    List<Map<String, String>> layouts =
        List.of(
            Map.of("root.toml", all),
            Map.of("root.toml", "version = 2\n" + HANDLER + DEFAULT),
            Map.of("root.toml", HANDLER + DEFAULT),
            Map.of(
                "root.toml", (HANDLER + DEFAULT).replace("\"io.containerd.grpc.v1.cri\"", "cri")),
            Map.of("root.toml", "version = 2\n" + inVersion3(HANDLER + DEFAULT)),
            Map.of("root.toml", "imports = ['FOLDER/d/*.toml']\n" + all, "d/a.toml", mirror),
            Map.of(
                "root.toml",
                "imports = ['FOLDER/d/*.toml']\n" + all,
                "d/a.toml",
                "[debug]\nlevel = 'info'\n",
                "d/b.conf",
                mirror),
            Map.of(
                "root.toml", "imports = ['b.toml', 'a.toml']\n", "a.toml", all, "b.toml", mirror),
            Map.of(
                "root.toml",
                "imports = ['a.toml', 'b.toml']\n",
                "a.toml",
                "imports = ['c.toml', 'root.toml']\n",
                "b.toml",
                mirror,
                "c.toml",
                all));
    Optional<MinorVersion> release =
        MinorVersion.in(
            lab.get("node", Lab.NODE).at("status", "nodeInfo", "containerRuntimeVersion").text());
    for (int at = 0; at < layouts.size(); at++) {
      String folder = "/tmp/merge-" + at;
      Map<String, String> files = new HashMap<>();
      layouts
          .get(at)
          .forEach((name, text) -> files.put(folder + "/" + name, text.replace("FOLDER", folder)));
      files.forEach(lab::plant);
      Tree real =
          Toml.read(lab.onNode("containerd --config " + folder + "/root.toml config dump"))
              .at("plugins", "io.containerd.grpc.v1.cri", "containerd");
      RuntimeSettings ours =
          ContainerdConfig.load(ConfigFiles.of(files), folder + "/root.toml", release).settings();

      assertThat(ours.defaultName())
          .as(files.toString())
          .isEqualTo(real.at("default_runtime_name").text());
      assertThat(ours.handlers())
          .as(files.toString())
          .extracting(each -> each.name() + " " + each.program())
          .containsExactlyInAnyOrderElementsOf(
              real.at("runtimes").fields().entrySet().stream()
                  .map(
                      each ->
                          each.getKey() + " " + each.getValue().at("options", "BinaryName").text())
                  .toList());
    }
  }

  @Test
  @Order(2)
  void eachFaultOnTheWayToAWorkingHandlerIsFound(Lab lab) {
    String original = lab.hostFile(CONFIG);
    try {
      lab.plant(DROP_IN, "version = 2\n" + ADDED);
      finding(lab, "runtime.config-not-loaded");
      lab.onNode("rm " + DROP_IN);

      lab.plant(CONFIG, original + ADDED + DEFAULT);
      finding(lab, "runtime.not-restarted");

      lab.plant(CONFIG, original + ADDED.replace("/usr/bin/", "/usr/local/bin/"));
      lab.restartContainerd();
      finding(lab, "runtime.binary-missing");

      lab.plant(CONFIG, original + ADDED);
      lab.restartContainerd();
      finding(lab, "runtime.not-default");
    } finally {
      lab.plant(CONFIG, original);
      lab.restartContainerd();
    }
  }

  @Test
  @Order(3)
  void thePrintedFixGetsTheWaitingPodRunning(Lab lab) {
    String original = lab.hostFile(CONFIG);
    Tree fix = finding(lab, "runtime.not-configured").at("fixes").items().get(0);

    Cli.Result pasted =
        lab.paste(
            fix.at("commands").items().stream().map(Tree::text).collect(Collectors.joining("\n")));

    assertThat(pasted.exit()).as(pasted.err()).isZero();
    lab.awaitRunning("default", "train");
    assertThat(lab.hostFile(CONFIG)).startsWith(original);
    assertThat(lab.onNode("cat /var/lib/gpumedic/jobs/pasted-*/file-1/backup")).isEqualTo(original);
    Lab.await("the edit's pod to go", () -> !lab.kubectl("get", "pods").contains("gpumedic-edit"));
  }
}
