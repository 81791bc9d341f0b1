package dev.gpumedic.playbook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.playbook.check.PlaybookProblem;
import dev.gpumedic.playbook.spec.ErrorCodes;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorCodesTest {
  private static final Knowledge KNOWLEDGE = Knowledge.builtIn();
  private static final String ACME =
      """
      table: error-codes
      libraries:
        - library: acme
          in: workload-failure
          matches: 'acme failed: <code>'
          codes:
            - {code: 7, names: ACME_E_FULL, text: heap (device) full, means: Full., candidates: %s}
      """;

  @Test
  void everyCodeIsKnownByEachOfItsNamesAndHasACause() {
    for (ErrorCodes.Library library :
        KNOWLEDGE.vendors().tables().get(ErrorCodes.class).libraries()) {
      for (ErrorCodes.Code code : library.codes()) {
        for (String name : code.names()) {
          SignatureSearch search = new SignatureSearch(new Quote("", "it returned " + name + "."));
          assertThat(KNOWLEDGE.signatures())
              .filteredOn(each -> each.within().isGiven() && search.find(each).isPresent())
              .as(name)
              .singleElement()
              .matches(each -> each.means().equals(code.means()) && !each.candidates().isEmpty());
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          RuntimeError: CUDA error: an illegal memory access was encountered | cuda-error-700
          RuntimeError: cuda runtime error (719) at THCGeneral.cpp:47        | cuda-error-719
          NCCL WARN Cuda failure 'invalid argument'                          | cuda-error-1
          RuntimeError: CUDA error: operation not supported                  | cuda-error-801
          CUDA error: operation not supported on global/shared address space | cuda-error-717
          RuntimeError: HIP error: shared object initialization failed       | hip-error-303
          NCCL error in: NCCLUtils.hpp:275, internal error - please report   | nccl-error-3
          pynvml.NVMLError_NotSupported: Not Supported                       | nvml-error-3
          Failed to initialize NVML: Corrupted infoROM                       | nvml-error-14
          Xid 32                                                             | named-xid-of-an-application-32
          SXid 20034                                                         | named-xid-of-a-link-20034
          NVRM: Xid (PCI:0000:10:00): 169, pid=1                             | kernel-xid-needs-reset-169
          """)
  void aPastedCodeHasItsOwnMeaning(String line, String signature) {
    assertThat(new Explainer(KNOWLEDGE).explain(line).hits())
        .map(Explainer.Hit::signature)
        .containsExactly(signature);
  }

  @Test
  void aCodeThatProvesNoCauseIsExplainedInTheFinding() {
    Finding finding =
        crashing("RuntimeError: CUDA error: misaligned address").only("workload.unexplained");

    assertThat(finding.evidence())
        .anyMatch(quote -> quote.text().contains("is not aligned to the data"));
    assertThat(finding.alternatives()).contains("device.faulty");
  }

  @Test
  void aUsersLibraryIsKnownByNumberNameAndText() {
    for (String log :
        List.of("acme failed: 7", "got ACME_E_FULL", "acme failed: heap (device) full")) {
      crashing(log).playbooks(ACME.formatted("workload.gpu-memory")).only("workload.gpu-memory");
    }
    crashing("acme failed: 70")
        .playbooks(ACME.formatted("workload.gpu-memory"))
        .only("workload.unexplained");
  }

  @Test
  void aCodeWithAnUnknownCauseIsAMistake() {
    assertThat(new PlaybookFolder(Map.of("acme.yaml", ACME.formatted("workload.gone"))).problems())
        .map(PlaybookProblem::toString)
        .anyMatch(problem -> problem.contains("workload.gone"));
  }

  private static TestCluster crashing(String log) {
    return TestCluster.of(Manifest.gpuNode("a", 1))
        .with(Manifest.gpuPod("ml", "train", 1).crashingOn("a", "Error", 1), log);
  }
}
