package dev.gpumedic.remedy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.change.FileEdit;
import dev.gpumedic.change.HostChange;
import dev.gpumedic.cli.Cli;
import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.lab.Spawned;
import dev.gpumedic.remedy.journal.History;
import dev.gpumedic.remedy.preview.Preview;
import dev.gpumedic.remedy.step.FixOutcome;
import dev.gpumedic.remedy.step.FixProgress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes to a real node with a real containerd, and what happens when they go wrong. */
@OnLab(Lab.Shape.GPU_NODE)
class NodeFixLabTest {
  private static final String CONFIG = "/etc/containerd/config.toml";
  private static final String RUNTIME = "/usr/bin/nvidia-container-runtime";
  private static final String SYSTEMCTL = "/usr/bin/systemctl";
  private static final String SETTINGS = "/etc/it's $(here)/settings.toml";
  private static final List<String> FIX =
      List.of(
          "fix",
          "runtime.not-configured",
          "node/" + Lab.NODE,
          "--probe",
          "--probe-image",
          Lab.IMAGE);
  private static final String[] UNDO = {"undo", "--yes", "--probe-image", Lab.IMAGE};

  @TempDir Path state;

  private record Append(@Override String path, String text) implements FileEdit {
    @Override
    public String apply(String before) {
      return before.endsWith(text) ? before : before + text;
    }
  }

  /** The test before may have left a plugin pod that has not yet had time to fail. */
  @BeforeEach
  void awaitTheFault(Lab lab) {
    Lab.await(
        "the fault to show",
        () -> cli(lab).run("diagnose", "-o", "json").causes().contains("runtime.not-configured"));
  }

  @Test
  void theRuntimeIsConfiguredVerifiedAndRestoredByteForByte(Lab lab) throws IOException {

    lab.plant(
        CONFIG,
        "# Tuned by the platform team — do not lose.\r\n" + lab.hostFile(CONFIG).stripTrailing());
    lab.onNode("chmod 640 " + CONFIG);
    byte[] original = Files.readAllBytes(lab.hostPath(CONFIG));
    assertThat(run(lab, "--dry-run").exit()).isZero();
    assertThat(run(lab).exit()).as("no terminal and no --yes").isEqualTo(2);
    assertThat(run(lab, "--yes", "--read-only").exit()).isEqualTo(2);
    assertThat(lab.hostPath(CONFIG)).hasBinaryContent(original);

    Cli.Result fixed = run(lab, "--yes", "-o", "json");

    assertThat(fixed.exit()).as(fixed.out() + fixed.err()).isZero();
    assertThat(fixed.json().at("outcome", "status").text()).isEqualTo("verified");
    lab.awaitRunning("default", "train");
    assertThat(lab.hostFile(CONFIG)).contains("do not lose", "nvidia-container-runtime");
    assertThat(lab.onNode("stat -c %a " + CONFIG).strip()).isEqualTo("640");
    assertThat(cli(lab).run("diagnose").exit()).isZero();

    assertThat(cli(lab).run(UNDO).exit()).isZero();

    assertThat(lab.hostPath(CONFIG)).hasBinaryContent(original);
    assertThat(lab.diagnosticPods()).isEmpty();
    Lab.await("the fault to show again", () -> cli(lab).run("diagnose").exit() == 1);
  }

  @Test
  void aNodeWhoseRuntimeDoesNotComeBackRestoresItself(Lab lab) {
    String original = lab.hostFile(CONFIG);
    try (LabRemedy remedy = new LabRemedy(lab.cluster(), state, Duration.ofSeconds(20))) {
      FixOutcome outcome =
          remedy.apply(remedy.preview(edit(CONFIG, "\nthis is not TOML\n", "containerd")));

      assertThat(outcome.status()).as(outcome.summary()).isEqualTo(FixOutcome.Status.RESTORED);
      assertThat(remedy.states()).containsExactly(History.State.RESTORED);
      assertRestored(lab, original);
    }
  }

  @Test
  void aNodeWhoseRuntimeStartsNoPodRestoresItself(Lab lab) {
    String original = lab.hostFile(CONFIG);
    String runtime = lab.hostFile(RUNTIME);
    lab.plant(RUNTIME, "#!/bin/sh\nexit 1\n");

    Cli.Result result = run(lab, "--yes", "--restore-after", "20s");

    lab.plant(RUNTIME, runtime);
    assertThat(result.exit()).as(result.out() + result.err()).isEqualTo(1);
    assertThat(result.out())
        .contains("has restored itself", "No pod starts")
        .doesNotContain("host-script");
    assertRestored(lab, original);
  }

  @Test
  void theChangeOutlivesItsPodAndKeepsOthersOut(Lab lab) {
    String original = lab.hostFile(CONFIG);
    List<FixOutcome> rivals = new ArrayList<>();
    try (LabRemedy remedy = new LabRemedy(lab, state);
        LabRemedy other = new LabRemedy(lab, state.resolve("other"))) {
      Preview rival = other.preview(edit(SETTINGS, "rival = true\n", ""));
      Preview preview = remedy.preview(edit(CONFIG, "\n# outlives\n", "containerd"));

      FixOutcome outcome =
          remedy.apply(
              preview,
              (FixProgress progress) -> {
                if (progress.text().startsWith("Checking that a new pod")) {
                  lab.kubectl("delete", "pods", "-l", "app.kubernetes.io/managed-by=gpumedic");
                  rivals.add(other.apply(rival));
                }
              });

      assertThat(outcome.status()).as(outcome.summary()).isEqualTo(FixOutcome.Status.APPLIED);
      assertThat(lab.hostFile(CONFIG)).isEqualTo(original + "\n# outlives\n");
      assertThat(rivals)
          .singleElement()
          .extracting(FixOutcome::summary)
          .asString()
          .contains("Another change", "Nothing was changed");
      assertThat(lab.hostPath(SETTINGS)).doesNotExist();
    }
  }

  @Test
  void aFileThatChangedIsLeftAloneAndANewOneIsRemovedByTheUndo(Lab lab) throws IOException {
    HostChange change = edit(SETTINGS, "ours = 1\n", "");
    try (LabRemedy remedy = new LabRemedy(lab, state)) {
      Preview preview = remedy.preview(false, change);
      assertThat(preview.needsPerson())
          .singleElement()
          .asString()
          .contains("only the likely cause");
      lab.plant(SETTINGS, "theirs = 1\n");

      FixOutcome refused = remedy.apply(preview);

      assertThat(refused.status()).isEqualTo(FixOutcome.Status.REFUSED);
      assertThat(refused.diff()).contains("+theirs = 1");
      assertThat(lab.hostFile(SETTINGS)).isEqualTo("theirs = 1\n");

      Files.delete(lab.hostPath(SETTINGS));
      assertThat(remedy.apply(remedy.preview(change)).succeeded()).isTrue();
      lab.plant(SETTINGS, "ours = 2\n");
      assertThat(remedy.previewUndo().obstacles().get(0).diff()).contains("-ours = 1", "+ours = 2");

      lab.plant(SETTINGS, "ours = 1\n");
      remedy.undo();
      assertThat(lab.hostPath(SETTINGS)).doesNotExist();
    }
  }

  @Test
  void aKilledFixIsUndoneThroughItsPodThoughNoNewOneStarts(Lab lab) throws IOException {
    String original = lab.hostFile(CONFIG);
    String runtime = lab.hostFile(RUNTIME);
    lab.plant(RUNTIME, "#!/bin/sh\nexit 1\n");
    try (Spawned fix =
        new Spawned(lab, state, Stream.concat(FIX.stream(), Stream.of("--yes")).toList())) {
      Lab.await("the edit", () -> !lab.hostFile(CONFIG).equals(original) || fix.hasEnded());
    }

    assertThat(cli(lab).run("history").out())
        .as(Files.readString(state.resolve("output")))
        .contains("interrupted", "(begun)");
    Lab.await(
        "the job to wait",
        () -> lab.onNode("cat /var/lib/gpumedic/jobs/*/state").contains("waiting"));
    Cli.Result undone = cli(lab).run(UNDO);
    lab.plant(RUNTIME, runtime);

    assertThat(undone.exit()).as(undone.out() + undone.err()).isZero();
    assertThat(lab.hostFile(CONFIG)).isEqualTo(original);
    assertThat(cli(lab).run("history").out()).contains("undone");
    assertThat(cli(lab).run("cleanup").exit()).isZero();
  }

  @Test
  void dockerWithoutLiveRestoreNeedsAPersonWhileAUsersPodRuns(Lab lab) {
    lab.kubectl(
        "run",
        "notebook",
        "--image=" + Lab.IMAGE,
        "--overrides={\"spec\":{\"nodeName\":\""
            + Lab.NODE
            + "\",\"terminationGracePeriodSeconds\":0}}");
    HostChange change = edit("/etc/docker/daemon.json", "{}\n", "docker");
    try (LabRemedy remedy = new LabRemedy(lab, state)) {
      lab.plant("/usr/bin/docker", "#!/bin/sh\necho false\n");
      Preview killing = remedy.preview(change);
      lab.plant("/usr/bin/docker", "#!/bin/sh\necho true\n");
      Preview sparing = remedy.preview(change);

      assertThat(killing.needsPerson()).singleElement().asString().contains("pod/default/notebook");
      assertThat(killing.restarts()).anyMatch(line -> line.contains("pod/default/notebook"));
      assertThat(sparing.needsPerson()).isEmpty();
    } finally {
      lab.onNode("rm /usr/bin/docker");
      lab.kubectl("delete", "pod", "notebook");
    }
  }

  @Test
  void aKillModeThatEndsContainersIsInThePreview(Lab lab) {
    String systemctl = lab.hostFile(SYSTEMCTL);
    HostChange change = edit(CONFIG, "\n# restart\n", "containerd");
    try (LabRemedy remedy = new LabRemedy(lab, state)) {
      lab.plant(SYSTEMCTL, "#!/bin/sh\necho KillMode=mixed\n");
      assertThat(remedy.preview(change).restarts())
          .anyMatch(line -> line.contains("KillMode is mixed"));
      lab.plant(SYSTEMCTL, "#!/bin/sh\necho KillMode=process\n");
      assertThat(remedy.preview(change).restarts()).anyMatch(line -> line.contains("not touched"));
    } finally {
      lab.plant(SYSTEMCTL, systemctl);
    }
  }

  @Test
  void aRestartThatIsRefusedDuringAShutdownStrandsNothing(Lab lab) {
    String systemctl = lab.hostFile(SYSTEMCTL);
    String original = lab.hostFile(CONFIG);
    try (LabRemedy remedy = new LabRemedy(lab, state)) {
      Preview preview = remedy.preview(edit(CONFIG, "\n# shutdown\n", "containerd"));
      lab.plant(SYSTEMCTL, "#!/bin/sh\n[ $1 != is-system-running ] || echo stopping\nexit 1\n");

      assertThat(remedy.apply(preview).status()).isEqualTo(FixOutcome.Status.RESTORED);
      assertThat(lab.hostFile(CONFIG)).isEqualTo(original);
    } finally {
      lab.plant(SYSTEMCTL, systemctl);
    }
  }

  private void assertRestored(Lab lab, String original) {
    assertThat(lab.hostFile(CONFIG)).isEqualTo(original);
    assertThat(cli(lab).run("shell", Lab.NODE, "--probe-image", Lab.IMAGE, "--", "true").exit())
        .as("a new pod starts")
        .isZero();
  }

  private static HostChange edit(String path, String text, String service) {
    return new HostChange(
        Lab.NODE,
        List.of(new Append(path, text)),
        Optional.of(service).filter(name -> !name.isEmpty()),
        Map.of());
  }

  private Cli cli(Lab lab) {
    return lab.cli().with("XDG_STATE_HOME", state.toString());
  }

  private Cli.Result run(Lab lab, String... flags) {
    return cli(lab).run(Stream.concat(FIX.stream(), Stream.of(flags)).toArray(String[]::new));
  }
}
