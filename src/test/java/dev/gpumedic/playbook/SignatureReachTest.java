package dev.gpumedic.playbook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.playbook.spec.Signature;
import dev.gpumedic.support.text.Resources;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SignatureReachTest {
  private static final Knowledge KNOWLEDGE = Knowledge.builtIn();

  /** Searched in the log of a pod that nothing else explains, and by explain. */
  private static final Set<String> LAST_RESORT = Set.of("pasted", "program-error");

  /** Texts that a diagnosis reads as facts, or never has, and that people paste into explain. */
  private static final Set<String> PASTED =
      Set.of(
          "admission-refusal",
          "autoscaler-event",
          "exporter-warning",
          "good-signs",
          "host-output",
          "install-error",
          "kubelet-log",
          "numspot-refusal",
          "operand-waiting",
          "policy-status",
          "runtime-log",
          "target-error");

  /** True of a healthy cluster too, so their steps search only what already fails. */
  private static final List<String> TRUE_WHEN_HEALTHY =
      List.of(
          "kernel-log.txt: xid-needs-no-reset",
          "nvidia-device-plugin-ctr.log: plugin-finds-no-nvml",
          "nvidia-dcgm-exporter.log: exporter-skips-profiling");

  @Test
  void aStepSearchesEverySet() {
    Set<String> searched =
        KNOWLEDGE.playbooks().stream()
            .flatMap(playbook -> playbook.steps().stream())
            .map(step -> step.signatures().text())
            .collect(Collectors.toSet());

    assertThat(
            KNOWLEDGE.signatures().stream()
                .filter(each -> each.set().stream().noneMatch(searched::contains))
                .flatMap(each -> each.set().stream())
                .filter(set -> !LAST_RESORT.contains(set) && !PASTED.contains(set)))
        .isEmpty();
  }

  @Test
  void noSignatureIsHiddenByThoseBeforeIt() {
    assertThat(
            KNOWLEDGE.signatures().stream()
                .filter(each -> each.set().stream().noneMatch(set -> comesFirstForALine(each, set)))
                .map(Signature::name))
        .isEmpty();
  }

  @Test
  void noSignatureNamesACauseInAHealthyLog() {
    assertThat(
            Stream.of(Resources.text("healthy-logs.txt").split("\n#### ", -1))
                .flatMap(SignatureReachTest::alarms))
        .containsExactlyInAnyOrderElementsOf(TRUE_WHEN_HEALTHY);
  }

  private static Stream<String> alarms(String log) {
    String name = log.lines().findFirst().orElseThrow();
    SignatureSearch search = new SignatureSearch(new Quote(name, log));
    return KNOWLEDGE.signatures().stream()
        .filter(each -> !each.candidates().isEmpty() && !each.needsContext())
        .filter(each -> search.find(each).isPresent())
        .map(each -> name + ": " + each.name());
  }

  private static boolean comesFirstForALine(Signature signature, String set) {
    Random random = new Random(7);
    List<Signature> inOrder = KNOWLEDGE.signatures(set);
    return Stream.generate(() -> SampleLines.draw(signature.matches().text(), random))
        .limit(30)
        .map(line -> new SignatureSearch(new Quote("", line)))
        .anyMatch(
            search ->
                inOrder.stream()
                    .filter(each -> search.find(each).isPresent())
                    .findFirst()
                    .filter(signature::equals)
                    .isPresent());
  }
}
