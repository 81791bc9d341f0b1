package dev.gpumedic.playbook;

import static dev.gpumedic.testing.Site.cause;
import static dev.gpumedic.testing.Site.followed;
import static dev.gpumedic.testing.Site.playbook;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.Site;
import dev.gpumedic.testing.TestCluster;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlaybookRunTest {
  private static final String CAUSES =
      cause("site.a", "node") + cause("site.b", "node") + cause("site.c", "node");
  private static final String UNKNOWN = "size(node.host.listing) > 0";

  @Test
  void theLowestFailureIsTheOnlyCause() {
    assertThat(ids(run(step("true", "site.a"), step("false", "site.b"), step("false", "site.c"))))
        .containsExactly("site.b");
  }

  @Test
  void goOnLetsALaterStepFindAnother() {
    assertThat(
            ids(
                run(
                    "{ask: Q, ok: 'false', otherwise: site.a, goOn: true}",
                    step("false", "site.b"))))
        .containsExactly("site.a", "site.b");
  }

  @Test
  void missingEvidenceNeitherPassesNorFails() {
    Diagnosis diagnosis = run(step(UNKNOWN, "site.a"), step("true", "site.b"));

    assertThat(ids(diagnosis)).isEmpty();
    assertThat(trace(diagnosis).steps())
        .extracting(StepResult::verdict)
        .containsExactly(Verdict.UNKNOWN, Verdict.PASSED);
    assertThat(diagnosis.unchecked())
        .anyMatch(each -> each.what().contains("the host of node/gpu-1"));
    assertThat(diagnosis.isIncomplete()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "U && false; FAILED",
        "false && U; FAILED",
        "U || true; PASSED",
        "U && true; UNKNOWN",
        "U || false; UNKNOWN",
        "!(U); UNKNOWN",
        "[1, 2].exists(n, n == 2 || U); PASSED",
        "[1, 2].all(n, n == 2 || U); UNKNOWN",
        "has(node.vendor) && U; UNKNOWN"
      })
  void logicHasThreeValues(String condition, Verdict expected) {
    assertThat(trace(run(step(condition.replace("U", UNKNOWN), "site.a"))).steps().get(0).verdict())
        .isEqualTo(expected);
  }

  @Test
  void candidatesLoseThoseThatEarlierStepsRuledOut() {
    Finding finding =
        Site.findings(
                run(
                    step("true", "site.a"),
                    step(UNKNOWN, "site.b"),
                    step("false", "[site.a, site.b, site.c]")))
            .get(0);

    assertThat(finding.id()).isEqualTo("site.b");
    assertThat(finding.confidence()).isEqualTo("likely");
    assertThat(finding.alternatives()).containsExactly("site.c");
  }

  @Test
  void theLastCandidateLeftIsConfirmed() {
    Finding finding =
        Site.findings(run(step("true", "site.a"), step("false", "[site.a, site.b]"))).get(0);

    assertThat(finding.id()).isEqualTo("site.b");
    assertThat(finding.confidence()).isEqualTo("confirmed");
  }

  @Test
  void aLastResortIsConfirmedOnlyWhenNoEarlierStepIsUnknown() {
    String lastResort = step("false", "{cause: site.c, lastResort: true}");

    assertThat(
            Site.findings(run(step("true", "site.a"), step(UNKNOWN, "site.b"), lastResort))
                .get(0)
                .alternatives())
        .containsExactly("site.b");
    assertThat(Site.findings(run(step("true", "site.a"), lastResort)).get(0).isConfirmed())
        .isTrue();
  }

  @Test
  void anUnknownSymptomIsUncheckedAndNoFinding() {
    Diagnosis diagnosis =
        Site.cluster("gpu-1")
            .playbooks(
                CAUSES + followed("site", "node", step("false", "site.a")) + "when: " + UNKNOWN)
            .diagnose();

    assertThat(ids(diagnosis)).isEmpty();
    assertThat(diagnosis.probes()).contains(new Need.OnHost("gpu-1"));
  }

  @Test
  void aBrokenExpressionIsAFailedReadAndStopsNoOtherStep() {
    Diagnosis diagnosis =
        run(step("node.labels['absent'] == 'x'", "site.a"), step("false", "site.b"));

    assertThat(ids(diagnosis)).containsExactly("site.b");
    assertThat(diagnosis.unchecked())
        .anyMatch(each -> each.failed() && each.why().contains("node.labels['absent']"));
  }

  @Test
  void aPodThatFollowsIntoItsNodeIsAffected() {
    String yaml =
        CAUSES
            + followed("below", "node", step("false", "site.a"))
            + playbook("above", "pod", "{if: pod.workload, follow: below}");
    Manifest pod = Manifest.gpuPod("ml", "train", 1).runningOn("gpu-1");

    Finding finding =
        Site.findings(Site.cluster("gpu-1", "gpu-2").with(pod).playbooks(yaml).diagnose()).get(0);

    assertThat(finding.subjects()).containsExactly(Ref.node("gpu-1"));
    assertThat(finding.affected()).containsExactly(pod.ref());
  }

  @Test
  void theCauseAfterAFollowAppliesOnlyIfThatFindsNothing() {
    String above = playbook("site", "node", step("false", "{follow: below, cause: site.b}"));

    assertThat(
            ids(
                Site.cluster("gpu-1")
                    .playbooks(CAUSES + above + followed("below", "node", step("false", "site.a")))
                    .diagnose()))
        .containsExactly("site.a");
    assertThat(
            ids(
                Site.cluster("gpu-1")
                    .playbooks(CAUSES + above + followed("below", "node", step("true", "site.a")))
                    .diagnose()))
        .containsExactly("site.b");
  }

  @Test
  void aSignatureQuotesItsLineAndListsItsCandidates() {
    String yaml =
        CAUSES
            + playbook(
                "site",
                "pod",
                "{ask: Q, if: pod.workload, signatures: site-log, read: pod.trouble.logs}")
            + "---\n{signature: site-moan, in: site-log, matches: 'moan \\d+', unless: harmless, candidates: [site.b, site.a]}\n";
    Function<String, List<Finding>> withLog =
        log ->
            Site.findings(
                Site.cluster("gpu-1")
                    .with(Manifest.gpuPod("ml", "train", 1).runningOn("gpu-1"), log)
                    .playbooks(yaml)
                    .diagnose());

    Finding finding = withLog.apply("start\nE moan 42 here\nend\n").get(0);

    assertThat(finding.id()).isEqualTo("site.b");
    assertThat(finding.alternatives()).containsExactly("site.a");
    assertThat(finding.evidence()).containsExactly(new Quote("pod/ml/train log", "E moan 42 here"));
    assertThat(withLog.apply("moan 42\nthat is harmless\n")).isEmpty();
  }

  @Test
  void aValueInACommandStaysOneWord() {
    String yaml =
        playbook("site", "node", step("false", "site.a"))
            + cause("site.a", "node")
                .replace("mend {{ node.name }}", "mend {{ node.annotations['note'] }}");
    TestCluster cluster =
        TestCluster.of(
                Manifest.gpuNode("gpu-1", 4)
                    .merge("metadata: {annotations: {note: \"a'; $(reboot)\"}}"))
            .playbooks(yaml);

    assertThat(Site.findings(cluster.diagnose()).get(0).fixes().get(0).commands())
        .containsExactly("mend 'a'\\''; $(reboot)'");
  }

  private static String step(String condition, String otherwise) {
    return "{ask: Q, ok: \"" + condition + "\", otherwise: " + otherwise + "}";
  }

  private static Diagnosis run(String... steps) {
    return Site.cluster("gpu-1").playbooks(CAUSES + playbook("site", "node", steps)).diagnose();
  }

  private static Trace trace(Diagnosis diagnosis) {
    return diagnosis.traces().stream()
        .filter(trace -> trace.playbook().name().equals("site"))
        .findFirst()
        .orElseThrow();
  }

  private static List<String> ids(Diagnosis diagnosis) {
    return Site.findings(diagnosis).stream().map(Finding::id).toList();
  }
}
