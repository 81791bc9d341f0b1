package dev.gpumedic.facts.stack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.support.document.Tree;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

@OnLab(Lab.Shape.GPU_NODE)
class ComponentPlacementLabTest {
  private static final String PLUGIN = "name=nvidia-device-plugin-ds";

  @Test
  void aTaintKeepsThePluginOffUntilThePrintedFixIsPasted(Lab lab) {
    lab.kubectl("taint", "node", Lab.NODE, "team=research:NoSchedule");
    lab.kubectl("-n", "kube-system", "delete", "pod", "-l", PLUGIN);

    Tree finding = lab.cli().run("diagnose", "-o", "json").json().at("findings").items().get(0);

    assertThat(finding.at("cause").text()).isEqualTo("plugin.taint-not-tolerated");
    assertThat(finding.at("confidence").text()).isEqualTo("confirmed");
    assertThat(finding.at("subjects").items())
        .extracting(Tree::text)
        .containsExactly("daemonset/kube-system/nvidia-device-plugin-daemonset");
    assertThat(lab.get("-n", "kube-system", "pods", "-l", PLUGIN).at("items").items()).isEmpty();

    paste(lab, finding);

    Lab.await(
        "the plugin's pod",
        () -> !lab.get("-n", "kube-system", "pods", "-l", PLUGIN).at("items").items().isEmpty());
    assertThat(lab.cli().run("diagnose", "-o", "json").causes())
        .doesNotContain("plugin.taint-not-tolerated");

    lab.kubectl(
        "-n",
        "kube-system",
        "delete",
        "daemonset",
        "nvidia-device-plugin-daemonset",
        "--cascade=foreground");
    Tree missing = lab.cli().run("diagnose", "-o", "json").json().at("findings").items().get(0);
    assertThat(missing.at("cause").text()).isEqualTo("plugin.not-installed");

    paste(lab, missing);

    Lab.await(
        "the new plugin's pod, despite the taint",
        () -> !lab.get("-n", "kube-system", "pods", "-l", PLUGIN).at("items").items().isEmpty());
  }

  private static void paste(Lab lab, Tree finding) {
    String commands =
        finding.at("fixes").items().get(0).at("commands").items().stream()
            .map(Tree::text)
            .collect(Collectors.joining("\n"));
    assertThat(lab.paste(commands).exit()).isZero();
  }
}
