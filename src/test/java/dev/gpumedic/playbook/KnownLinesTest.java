package dev.gpumedic.playbook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.playbook.search.LinePattern;
import dev.gpumedic.playbook.spec.Signature;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

class KnownLinesTest {
  private static final Knowledge KNOWLEDGE = Knowledge.builtIn();
  private static final Explainer EXPLAINER = new Explainer(KNOWLEDGE);

  @Test
  void theLiteralsOfEverySignatureLetItsLinesThrough() {
    for (Signature signature : KNOWLEDGE.signatures()) {
      List<String> lines = linesOf(signature);
      assertThat(lines).as(signature.name()).isNotEmpty();
      assertThat(lines)
          .as(signature.name())
          .allMatch(line -> new SignatureSearch(new Quote("", line)).find(signature).isPresent());
    }
  }

  @Test
  void whateverAPasteExplainsTheSameLineInAPodsLogExplains() {
    SoftAssertions all = new SoftAssertions();
    for (Signature signature : KNOWLEDGE.signatures()) {
      if (!signature.needsContext() && !signature.candidates().isEmpty()) {
        String line = linesOf(signature).get(0);
        for (String log : List.of(line, "RuntimeError: " + line)) {
          List<Explainer.Hit> hits =
              EXPLAINER.explain(log).hits().stream()
                  .filter(hit -> !hit.causes().isEmpty())
                  .toList();
          List<Finding> findings = crashing(log).alarms();
          all.assertThat(
                  hits.isEmpty() || findings.stream().anyMatch(each -> says(each, hits.get(0))))
              .as(
                  "%s: \"%s\" gives %s",
                  signature.name(),
                  log,
                  findings.stream().map(each -> each.cause().name()).toList())
              .isTrue();
        }
      }
    }
    all.assertAll();
  }

  @Test
  void aLineThatNoStepReadsInAWorkloadsLogGivesAlternatives() {
    Finding finding =
        crashing("failed to create fsnotify watcher: too many open files")
            .only("workload.unexplained");
    assertThat(finding.alternatives()).contains("plugin.inotify-exhausted");
  }

  @Test
  void aKnownLineLongBeforeTheFailureOrBeforeAnOwnErrorIsNotItsCause() {
    String known = "failed to create fsnotify watcher: too many open files\n";
    String later = known + "step 7 loss 0.125\n".repeat(400) + "RuntimeError: CUDA error: flux";
    assertThat(crashing(later).only("workload.unexplained").alternatives())
        .doesNotContain("plugin.inotify-exhausted");
    assertThat(crashing(known + "KeyError: 'lr'").only("workload.own-error").alternatives())
        .isEmpty();
  }

  /** Where the cluster rules out every cause, the finding still gives the line's meaning. */
  private static boolean says(Finding finding, Explainer.Hit hit) {
    return hit.causes().contains(finding.cause().name())
        || finding.alternatives().stream().anyMatch(hit.causes()::contains)
        || finding.evidence().stream().anyMatch(quote -> quote.text().equals(hit.means()));
  }

  private static List<String> linesOf(Signature signature) {
    Random random = new Random(12);
    com.google.re2j.Pattern pattern = LinePattern.compile(signature.matches().text());
    return Stream.generate(() -> SampleLines.draw(signature.matches().text(), random))
        .limit(20)
        .distinct()
        .filter(line -> pattern.matcher(line).find())
        .filter(
            line ->
                !signature.unless().isGiven()
                    || !LinePattern.compile(signature.unless().text()).matcher(line).find())
        .toList();
  }

  private static TestCluster crashing(String log) {
    return TestCluster.of(Manifest.gpuNode("a", 1))
        .with(Manifest.gpuPod("ml", "train", 1).crashingOn("a", "Error", 1), log);
  }
}
