package dev.gpumedic.view.screen;

import static org.assertj.core.api.Assertions.assertThat;

import com.googlecode.lanterna.TextCharacter;
import com.googlecode.lanterna.TextColor;
import com.googlecode.lanterna.input.MouseActionType;
import dev.gpumedic.assistant.AccessMode;
import dev.gpumedic.assistant.FakeCluster;
import dev.gpumedic.assistant.FakeRemedy;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.ProbePolicy;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.source.archive.DemoRecording;
import dev.gpumedic.support.text.TextFile;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import dev.gpumedic.view.screen.terminal.Palette;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScreenTest {
  private static final Palette COLOURS = new Palette(Palette.Depth.INDEXED, true);
  private static final String NO_LIBRARY = "Failed to initialize NVML: ERROR_LIBRARY_NOT_FOUND";
  private static final String ESCAPE = "\033";

  @TempDir Path folder;
  private final List<Seat> seats = new ArrayList<>();

  @AfterEach
  void leave() {
    seats.forEach(Seat::close);
  }

  @Test
  void theFirstFrameComesBeforeTheClusterAnswers() throws IOException {
    FakeCluster cluster = new FakeCluster(AccessMode.LIVE, tainted());
    Seat seat = sit(cluster, COLOURS);

    assertThat(seat.text()).contains("gpumedic", "1 Findings", "Reading the cluster", "q quit");
    assertThat(seat.type("?").text()).contains("Open a tab");
    assertThat(cluster.requests).isEmpty();

    cluster.answer();
    seat.type(ESCAPE).sees("plugin.taint-not-tolerated");
  }

  @Test
  void theAnswerIsThereWithNoKeyPressed() throws IOException {
    Seat seat = sit(live(crashing("starting\n" + NO_LIBRARY))).sees("ERROR");

    assertThat(seat.text())
        .contains(
            "prod-eu",
            "ERROR?",
            "likely",
            "? driver",
            "✗ plugin",
            "Seen",
            "ERROR_LIBRARY_NOT_FOUND",
            "Could be",
            "p looks at the node",
            "Fix ");
  }

  @Test
  void aFailingPodStandsBesideAWaitingOneAndOneKeyStartsItsPlaybook() throws IOException {
    TestCluster cluster =
        healthy()
            .with(Manifest.gpuPod("ml", "huge", 64))
            .with(
                Manifest.gpuPod("ml", "train", 1).crashingOn("gpu-1", "Error", 1),
                "RuntimeError: CUDA error: flange 7 is bent");
    Seat seat = sit(live(cluster).savingPlaybooksIn(folder)).sees("ERROR").type("3");
    assertThat(seat.text())
        .containsPattern("ml/huge +Pending")
        .containsPattern("ml/train +CrashLoopBackOff");

    seat.type("j").sees("flange 7 is bent").type("t").sees("flange .+ is bent");
    assertThat(folder).isEmptyDirectory();
    seat.type("\n").sees("Saved");

    assertThat(folder.resolve("site.runtimeerror-cuda-error-flange-is.yaml"))
        .content()
        .contains("in: unexplained");
  }

  @Test
  void theRanksOfAJobShowTheirMessagesWithTheFirstFailureOnTop() throws IOException {
    TestCluster cluster = healthy();
    List<String> logs =
        List.of(
            "[2026-09-14 08:53:08] train-0:71:254 [0] misc/socket.cc:72 NCCL WARN socketProgress: Connection closed by remote peer train-1<5961>",
            "[rank1]: torch.OutOfMemoryError: CUDA out of memory.");
    for (int rank = 0; rank < logs.size(); rank++) {
      cluster.with(
          Manifest.gpuPod("ml", "train-" + rank, 1)
              .label("training.kubeflow.org/replica-index", Integer.toString(rank))
              .merge(
                  "metadata: {ownerReferences: [{kind: PyTorchJob, name: train, controller: true}]}")
              .crashingOn("gpu-1", "Error", 1),
          logs.get(rank));
    }
    Seat seat = sit(live(cluster)).sees("R ranks").type("R").sees("LAST WORDS");

    assertThat(seat.chosenRow()).containsPattern("first +train-1 .* torch.OutOf");
    assertThat(seat.text()).containsPattern("train-0 .* socketProgress");
    seat.type("l").sees("Ranks › train-1");
  }

  @Test
  void aHealthyClusterSaysWhatWasAndWasNotChecked() throws IOException {
    assertThat(sit(live(healthy())).sees("No fault found").text())
        .contains("2 accelerator nodes", "Unchecked", "hosts of nodes");
  }

  @Test
  void aClusterThatCouldNotBeReadIsNotCalledHealthy() throws IOException {
    assertThat(sit(live(healthy().denying(Kinds.POD))).sees("UNKNOWN").text())
        .contains("denied")
        .doesNotContain("No fault found");
  }

  @Test
  void findingsArriveAndResolveAndNoWatchStartsAProbe() throws IOException {
    FakeCluster cluster = live(healthy());
    Seat seat = sit(cluster).sees("No fault found");

    cluster.become(crashing(NO_LIBRARY));
    assertThat(seat.sees("ERROR").chosenRow()).contains("new", "gpu-2");

    cluster.become(healthy());
    assertThat(seat.sees("RESOLVED").chosenRow()).contains("RESOLVED", "gpu-2");
    assertThat(probes(cluster)).isEmpty();
  }

  @Test
  void theChoiceStaysOnItsRowWhenTheOrderChanges() throws IOException {
    FakeCluster cluster = live(healthy());
    Seat seat = sit(cluster).sees("No fault found").type("2");
    assertThat(seat.chosenRow()).contains("gpu-1");

    cluster.become(tainted());

    assertThat(seat.sees("2/2 ─").chosenRow()).contains("gpu-1");
  }

  @Test
  void aLostConnectionMarksTheDataStaleUntilItIsBack() throws IOException {
    FakeCluster cluster = live(tainted());
    Seat seat = sit(cluster).sees("ERROR");

    cluster.goDown("The server refuses connections.");
    assertThat(seat.sees("STALE").text())
        .containsPattern("STALE \\d+ s")
        .contains("refuses connections", "ERROR");

    cluster.become(tainted());
    seat.sees("● live");
  }

  @Test
  void aProbeShowsItsPodFirstAndVisitsOnlyThatNode() throws IOException {
    FakeCluster cluster = live(crashing(NO_LIBRARY));
    Seat seat = sit(cluster).sees("ERROR").type("p").sees("nodeName: gpu-2");
    assertThat(seat.text()).contains("root on the node", "in context prod-eu");
    assertThat(probes(cluster)).isEmpty();

    seat.type("\n").sees("Could not look at gpu-2: it did not answer");

    assertThat(probes(cluster)).containsExactly(new Need.OnHost("gpu-2"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"p", "s", "2o", "2e"})
  void readOnlyIsInViewAndRefusesEveryPod(String keys) throws IOException {
    FakeCluster cluster = new FakeCluster(AccessMode.READ_ONLY, crashing(NO_LIBRARY)).answer();

    assertThat(sit(cluster).sees("ERROR").type(keys).text())
        .contains("READ-ONLY", "--read-only forbids");
    assertThat(probes(cluster)).isEmpty();
    assertThat(cluster.requests).noneMatch(String.class::isInstance);
  }

  @Test
  void aFixNeedsItsPhraseShowsProgressAndCanBeUndone() throws IOException {
    FakeCluster cluster = live(tainted());
    Seat seat = sit(cluster).sees("ERROR").type("f").sees("The API server accepts it");

    seat.type("\n\ny\n").sees("That is not it");
    assertThat(cluster.remedy.applied).isEmpty();

    seat.type("yes\n").sees("Waiting for the plugin");
    assertThat(seat.type(ESCAPE + "2q").text()).contains("Findings › Fix");
    cluster.remedy.mayEnd.release(2);
    seat.sees("The symptom is gone.").type("5").sees("verified").type("u").sees("Undo entry-1");
    seat.type("\nyes\n").sees("The symptom is gone.").type("\n").sees("undone");
    assertThat(cluster.remedy.applied).hasSize(2);
  }

  @Test
  void aFixThatEndsPodsNamesThemAndNeedsTheirNumber() throws IOException {
    FakeCluster cluster = live(tainted());
    cluster.remedy.reach = FakeRemedy.ENDS_TWO_PODS;
    Seat seat = sit(cluster).sees("ERROR").type("f").sees("The API server accepts it");

    assertThat(seat.text()).contains("! The driver restarts. That ends pod/ml/a and pod/ml/b.");
    seat.type("\nyes\n").sees("That is not it");
    assertThat(cluster.remedy.applied).isEmpty();

    cluster.remedy.mayEnd.release();
    seat.type("end 2 pods\n").sees("The symptom is gone.");
    assertThat(cluster.remedy.applied).hasSize(1);
  }

  @Test
  void aLogOpensAtItsDecisiveLineAndCanBeSearched() throws IOException {
    String log =
        "early needle\n" + "noise\n".repeat(200) + NO_LIBRARY + "\n" + "noise\n".repeat(200);
    FakeCluster cluster = live(crashing(log));
    Seat seat = sit(cluster).sees("ERROR").type("l").sees("▸ " + NO_LIBRARY);

    assertThat(seat.type("/NEEDLE\n").text()).contains("early needle", "match 1 of 1");
    seat.type("y").type("p").sees("This log is empty");
    assertThat(cluster.requesters).doesNotContain(Thread.currentThread());
  }

  @Test
  void escapeSequencesStayTextAndWideTextKeepsTheFrameStraight() throws IOException {
    String hangul = Normalizer.normalize("드라이버", Normalizer.Form.NFD);
    Seat seat =
        sit(live(crashing(NO_LIBRARY + " \033]0;x\007 ✅ " + (hangul + " ").repeat(12))))
            .sees("ERROR");

    for (String keys : List.of("1", "1l", "1\n")) {
      seat.type(keys).sees("드라이버");
      assertThat(seat.rows().subList(2, 23)).allMatch(row -> row.matches("[╭│├╰].*[╮│┤╯]"));
    }
    assertThat(seat.type("1l").sees("▸ Failed").text()).contains("\\x1b]0;x\\x07", "드라이버");
  }

  @Test
  void everyViewFillsEverySizeAndASmallerOneSaysSo() throws IOException {
    Seat seat =
        sit(live(crashing(NO_LIBRARY).with(Manifest.gpuPod("ml", "train", 8)))).sees("ERROR");
    Random random = new Random(7);

    for (String keys : List.of("1", "1\n", "1G", "1gf", "2", "3", "4", "5", "?")) {
      int rows = 24 + random.nextInt(47);
      seat.type(keys).resize(80 + random.nextInt(171), rows);
      assertThat(seat.rows().get(rows - 2)).matches("╰.*╯");
      assertThat(seat.rows().get(0)).contains("prod-eu");
    }
    assertThat(seat.resize(60, 20).text()).contains("needs 80 x 24", "60 x 20");
    assertThat(seat.resize(80, 24).text()).contains("Help");
  }

  @Test
  void noKeyInAnyOrderBreaksItOrChangesAnything() throws IOException {
    FakeCluster cluster = live(crashing(NO_LIBRARY).with(Manifest.gpuPod("ml", "train", 8)));
    Seat seat = sit(cluster).sees("ERROR");
    Random random = new Random(11);
    String keys = "12345jkhlgG b/?fpyawcnNu\n\n\033\033";

    for (int press = 0; press < 600; press++) {
      seat.type(String.valueOf(keys.charAt(random.nextInt(keys.length()))));
      assertThat(seat.text()).contains("prod-eu").doesNotContain("bug in gpumedic");
    }
    assertThat(cluster.remedy.applied).isEmpty();
    assertThat(cluster.requesters).doesNotContain(Thread.currentThread());
  }

  @Test
  void withoutColourOrUnicodeTheMarksStillSayIt() throws IOException {
    Seat seat =
        sit(
                live(crashing(NO_LIBRARY + " 드라이버")),
                Palette.of(Map.of("LANG", "C", "TERM", "xterm-256color"), false))
            .sees("ERROR");

    assertThat(seat.text()).matches("\\p{ASCII}+").contains("> ERROR", "x plugin");
    assertThat(
            IntStream.range(0, 24)
                .boxed()
                .flatMap(row -> seat.cells(row).stream())
                .map(TextCharacter::getForegroundColor))
        .containsOnly(TextColor.ANSI.DEFAULT);
  }

  @Test
  void nodesShowTheirUsageAndHoldersAndCanBeFilteredAndScrolled() throws IOException {
    Seat seat =
        sit(live(healthy().with(Manifest.gpuPod("ml", "serve", 2).runningOn("gpu-2"))))
            .sees("No fault")
            .mouse(MouseActionType.CLICK_DOWN, 16, 1);

    assertThat(seat.mouse(MouseActionType.SCROLL_DOWN, 10, 4).chosenRow())
        .contains("gpu-2", " ■■□□ 2/4", "ml/serve");
    assertThat(seat.type("/serve\n").text()).doesNotContain("gpu-1");
    assertThat(seat.type(ESCAPE).text()).contains("gpu-1");
  }

  @Test
  void nodesAreInTheOrderOfTheirNumbersAndAdviceMarksNoneAsBroken() throws IOException {
    Seat seat =
        sit(live(
                healthy()
                    .with(
                        Manifest.gpuNode("gpu-10", 4),
                        Manifest.node("cpu-1"),
                        Manifest.pod("web", "shop").limit("cpu", "30").runningOn("gpu-1"),
                        Manifest.devicePlugin().podOn("gpu-10"))))
            .sees("ADVICE");

    assertThat(seat.chosenRow()).contains("No fault found");
    assertThat(seat.type("2").text())
        .containsSubsequence("gpu-1 ", "gpu-2 ", "gpu-10 ")
        .doesNotContain("✗");
  }

  @Test
  void aWaitingPodShowsEveryNodesReasons() throws IOException {
    Seat seat =
        sit(live(tainted().with(Manifest.gpuPod("ml", "train", 8)))).sees("ERROR").type("3");

    assertThat(seat.sees("✗ gpu-2").text()).contains("ml/train", "✗ gpu-1", "team=research");
  }

  @Test
  void aPlaybookRunsOnAChosenTargetAndItsCommandCanBeCopied() throws IOException {
    Seat seat =
        sit(live(crashing(NO_LIBRARY)))
            .sees("ERROR")
            .type("4/node-health\n\n")
            .sees("has a finding");

    assertThat(seat.type("\n").sees("By hand").text()).contains("node-health on gpu-2", "✗ failed");
    assertThat(seat.type("c").clipboard)
        .singleElement()
        .asString()
        .startsWith("kubectl")
        .contains("logs");
  }

  @Test
  void aShellIsAnnouncedFirstAndGivesTheTerminalBack() throws IOException {
    FakeCluster cluster = live(tainted());
    Seat seat = sit(cluster).sees("ERROR").type("2s");
    assertThat(cluster.requests).doesNotContain("shell gpu-2");

    seat.type("\n").sees("HELD BY");

    assertThat(cluster.requests).contains("shell gpu-2");
  }

  @Test
  void onboardingIsAnnouncedFirstAndWaitsForEnterAfterwards() throws IOException {
    FakeCluster cluster = live(tainted());
    Seat seat = sit(cluster).sees("ERROR").type("2o").sees("Onboard gpu-2, in context prod-eu?");
    assertThat(cluster.requests).doesNotContain("onboard gpu-2");

    seat.typeSlowly("\n", "3q\n").sees("HELD BY");

    assertThat(cluster.requests).contains("onboard gpu-2");
  }

  @Test
  void aNodeIsServicedThroughTheChosenCommand() throws IOException {
    FakeCluster cluster = live(tainted());
    Seat seat = sit(cluster).sees("ERROR").type("2e").sees("Release it").type("j");
    assertThat(cluster.requests).doesNotContain("QUARANTINE_AND_DRAIN gpu-2");

    seat.typeSlowly("\n", "\n").sees("HELD BY");

    assertThat(cluster.requests).contains("QUARANTINE_AND_DRAIN gpu-2");
  }

  @Test
  void contextsAndNamespacesCanBePicked() throws IOException {
    Seat seat = sit(live(healthy().with(Manifest.gpuPod("ml", "train", 8)))).sees("1 pod waiting");

    seat.type("n").sees("kube-system").type("j\n").sees("-n kube-system").sees(", 0 waiting");
    seat.type("x").sees("staging").type("j\n").sees("gpumedic  staging");
  }

  @Test
  void theHeaderKeepsItsCountsAtEightyColumns() throws IOException {
    assertThat(sitAtTheDemo().text().lines().findFirst().orElseThrow())
        .containsPattern("\\d+ GPUs +\\d+ failing +\\d+ waiting +1 queued");
  }

  @Test
  void noTitleIsCutAtEightyColumns() throws IOException {
    Seat seat = sitAtTheDemo();

    assertThat(seat.findings())
        .hasSizeGreaterThan(4)
        .allSatisfy(
            finding -> {
              seat.type("/" + finding.id() + "\n");
              assertThat(seat.chosenRow()).contains(finding.cause().title());
              seat.type(ESCAPE);
            });
  }

  @Test
  void aQueuedJobWithoutPodsIsListedWithItsPlaceAndWhoHoldsTheQuota() throws IOException {
    Seat seat = sitAtTheDemo().type("3/evaluate\n");

    assertThat(seat.chosenRow()).containsPattern("research/evaluate +Queued job +queue.waiting");
    assertThat(seat.resize(200, 50).text())
        .contains(
            "1 job queued",
            "2 nvidia.com/gpu",
            "number 1 of 1",
            "job/research/pretrain is using 3");
    seat.type("\n").sees("job-queued on evaluate").sees("✗ failed");
  }

  @Test
  void aRankThatOnlyEchoesAFailureLeadsToTheRankThatFailedFirst() throws IOException {
    Seat seat = sitAtTheDemo().resize(200, 50).type("3/pretrain-0\n");

    assertThat(seat.chosenRow()).containsPattern("pretrain-0.* pretrain-2-\\w+: ");
    assertThat(seat.type("R").sees("LAST WORDS").chosenRow()).containsPattern("first +pretrain-2");
  }

  @Test
  void aNodeShowsItsVersionsAndItsQuarantine() throws IOException {
    Manifest node =
        Manifest.gpuNode("gpu-2", 1)
            .label("nvidia.com/cuda.driver-version.full", "580.65.06")
            .label("k8saas.nvidia.com/cordon-by", "NVSentinel")
            .merge("spec: {unschedulable: true}");
    Seat seat =
        sit(live(withSecondNode(node).with(Manifest.devicePlugin().podOn("gpu-2"))))
            .sees("node.quarantined")
            .type("2");

    assertThat(seat.chosenRow()).containsSubsequence("quarantined", " □ 0/1");
    assertThat(seat.text()).containsSubsequence("STATE", "HW DR", "HELD BY");
    assertThat(seat.text()).contains("cordon-by=NVSentinel", "driver 580.65.06", "e test/release");
    assertThat(seat.resize(200, 50).chosenRow()).contains("580.65.06");
  }

  @Test
  void aNodeThatAdvertisesNothingCountsItsMissingDevices() throws IOException {
    Manifest node = Manifest.gpuNode("gpu-2", 4).advertises("nvidia.com/gpu", 4, 0);

    assertThat(sit(live(withSecondNode(node))).sees("ERROR").type("2").chosenRow())
        .contains("✗✗✗✗ 4 missing");
  }

  @Test
  void noFixIsPreviewedWhileAProbeMayChangeIt() throws IOException {
    FakeCluster cluster = live(crashing(NO_LIBRARY));
    cluster.probesMayEnd.drainPermits();
    Seat seat = sit(cluster).sees("ERROR").type("p").sees("nodeName: gpu-2").type("\nf");

    assertThat(seat.text()).contains("The probe may change the fix").doesNotContain("› Fix");

    cluster.probesMayEnd.release(Short.MAX_VALUE);
    seat.sees("Could not look at").type("f").sees("› Fix");
  }

  @Test
  void aPendingRestoreStaysInViewOnEveryTabUntilItIsSettled() throws IOException {
    FakeCluster cluster = live(tainted());
    cluster.warnings = List.of("A change to gpu-2 was interrupted. " + "And so on. ".repeat(30));
    Seat seat = sit(cluster).sees("ERROR");

    for (String tab : List.of("1", "2", "3", "4", "5")) {
      assertThat(seat.type(tab).rows().get(2)).contains("A change to gpu-2 was interrupted");
      assertThat(seat.rows().get(22)).matches("╰.*╯");
    }
    cluster.warnings = List.of();
    seat.type("r").until("no warning", text -> !text.contains("interrupted"));
  }

  @Test
  void theReportOfAMendedIncidentTellsItsStory() throws IOException {
    FakeCluster cluster = live(tainted());
    cluster.remedy.mayEnd.release();
    Seat seat = sit(cluster).sees("ERROR").type("f").sees("The API server accepts it");
    seat.type("\nyes\n").sees("The symptom is gone.").type("\n");
    cluster.become(healthy());

    seat.sees("RESOLVED").type("m").sees("Saved");

    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files.map(TextFile::read))
          .singleElement()
          .asString()
          .containsOnlyOnce("## Resolved: ")
          .containsOnlyOnce("## Change: ")
          .containsSubsequence(
              "# Incident on prod-eu",
              "`plugin.taint-not-tolerated`, confirmed",
              "### Evidence",
              "team=research",
              "**Step:** Patch it",
              "**Outcome:** The symptom is gone.",
              "```diff",
              "## How it stands now",
              "No problem found");
    }
  }

  @Test
  void eachIncidentReportIsANewMarkdownFile() throws IOException {
    sit(live(tainted())).sees("ERROR").type("m").sees("Saved").type("m").sees("Saved");

    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files.map(TextFile::read))
          .hasSize(2)
          .allMatch(text -> text.startsWith("#") && text.contains("plugin.taint-not-tolerated"));
    }
  }

  private Seat sitAtTheDemo() throws IOException {
    Diagnosis recorded =
        new Diagnostician(
                Knowledge.builtIn(),
                DemoRecording.open(),
                TestCluster.WORKSTATION,
                ProbePolicy.NONE)
            .diagnose(Focus.EVERYTHING);
    return sit(new FakeCluster(AccessMode.LIVE, recorded.snapshot()).answer()).sees("ERROR");
  }

  private Seat sit(FakeCluster cluster) throws IOException {
    return sit(cluster, COLOURS);
  }

  private Seat sit(FakeCluster cluster, Palette palette) throws IOException {
    Seat seat = new Seat(cluster, palette, folder);
    seats.add(seat);
    return seat;
  }

  private static List<Object> probes(FakeCluster cluster) {
    return cluster.requests.stream()
        .filter(each -> each instanceof Need need && need.probes())
        .toList();
  }

  private static FakeCluster live(TestCluster cluster) {
    return new FakeCluster(AccessMode.LIVE, cluster).answer();
  }

  private static TestCluster withSecondNode(Manifest node) {
    return TestCluster.of(
        Manifest.gpuNode("gpu-1", 4),
        node,
        Manifest.devicePlugin(),
        Manifest.devicePlugin().podOn("gpu-1"));
  }

  private static TestCluster healthy() {
    return withSecondNode(Manifest.gpuNode("gpu-2", 4))
        .with(Manifest.devicePlugin().podOn("gpu-2"));
  }

  private static TestCluster tainted() {
    return withSecondNode(Manifest.gpuNode("gpu-2", 0).taint("team", "research", "NoSchedule"));
  }

  private static TestCluster crashing(String log) {
    return withSecondNode(Manifest.gpuNode("gpu-2", 0))
        .with(Manifest.devicePlugin().replica("gpu-2").crashingOn("gpu-2", "Error", 1), log);
  }
}
