package dev.gpumedic.facts.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gpumedic.diagnosis.FailOnPolicy;
import dev.gpumedic.onboard.Onboarding;
import dev.gpumedic.onboard.OnboardingOptions;
import dev.gpumedic.onboard.OnboardingSummary;
import dev.gpumedic.onboard.Stage;
import dev.gpumedic.remedy.PreviewOnlyRemedy;
import dev.gpumedic.support.Failure;
import dev.gpumedic.testing.TestCluster;
import dev.gpumedic.view.dialogue.Dialogue;
import dev.gpumedic.view.dialogue.StreamDialogue;
import dev.gpumedic.view.onboarding.OnboardingDialogue;
import dev.gpumedic.view.text.AnsiStyle;
import dev.gpumedic.view.text.ReportLayout;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Onboarding's plan for hosts that the lab cannot run. */
class OnboardingPlanTest {
  private static final String DAEMON = "/etc/docker/daemon.json";

  private final ByteArrayOutputStream told = new ByteArrayOutputStream();

  @Test
  void aDockerHostKeepsItsSettingsAndGetsThePlugin() {
    OnboardingSummary plan =
        plan(
            new RuntimeNode("docker://28.3.3")
                .file(DAEMON, "{\n  \"data-root\": \"/srv/docker\"\n}\n")
                .advertising(0),
            "gpu-1");

    assertThat(plan.profile().setUp()).isEqualTo("docker");
    assertThat(commands(plan, Stage.RUNTIME))
        .contains("default-runtime", "systemctl restart docker");
    assertThat(told.toString(UTF_8)).contains("\"data-root\": \"/srv/docker\"");
    assertThat(commands(plan, Stage.PLUGIN))
        .contains("kind: DaemonSet", "registry.example.com/plugin:1");
  }

  @Test
  void anUnknownNodeGetsTheNearestName() {
    TestCluster cluster = RuntimeNode.containerd(RuntimeNode.RUNC).advertising(0);

    assertThatThrownBy(() -> plan(cluster, "gpu1"))
        .isInstanceOf(Failure.class)
        .hasMessageContaining("gpu-1");
  }

  private static String commands(OnboardingSummary plan, Stage stage) {
    return plan.items().stream()
        .filter(item -> item.stage() == stage)
        .flatMap(item -> item.commands().stream())
        .collect(Collectors.joining("\n"));
  }

  private OnboardingSummary plan(TestCluster cluster, String node) {
    OnboardingOptions.Images images =
        new OnboardingOptions.Images(
            Optional.empty(), Optional.of("registry.example.com/plugin:1"), Optional.empty());
    OnboardingOptions options =
        new OnboardingOptions(
            OnboardingOptions.Leave.DRY_RUN,
            false,
            1,
            Optional.empty(),
            Optional.empty(),
            images,
            Duration.ZERO,
            FailOnPolicy.DEFAULT);
    Dialogue dialogue =
        new StreamDialogue(InputStream.nullInputStream(), new PrintStream(told, true, UTF_8));
    return new Onboarding(
            cluster.diagnostician(),
            Optional.empty(),
            new PreviewOnlyRemedy("test", "This is a test."),
            () -> {
              throw new AssertionError("A dry run starts no test workload");
            },
            node,
            options,
            new OnboardingDialogue(
                dialogue, () -> new ReportLayout(AnsiStyle.NONE, ReportLayout.UNWRAPPED), true))
        .run();
  }
}
