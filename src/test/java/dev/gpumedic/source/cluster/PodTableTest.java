package dev.gpumedic.source.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PodTableTest {
  @ParameterizedTest
  @CsvSource({
    "2/2, Running, 0, <none>, false",
    "1/1, Running, 41 (3d2h ago), 1/1, false",
    "0/1, Completed, 0, <none>, false",
    "0/1, Completed, 7 (20s ago), <none>, true",
    "1/1, Running, 41 (47h ago), <none>, true",
    "1/1, Running, 3, <none>, true",
    "1/2, Running, 0, <none>, true",
    "1/1, Running, 0, 0/1, true",
    "1/1, Terminating, 0, <none>, true",
    "0/1, UnexpectedAdmissionError, 0, <none>, true"
  })
  void aPodIsInTroubleUnlessItsRowShowsItWell(
      String ready, String status, String restarts, String gates, boolean troubled) {
    assertThat(PodTable.isTroubled(ready, status, restarts, gates)).isEqualTo(troubled);
  }
}
