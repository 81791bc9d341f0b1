package dev.gpumedic.view.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeviceBarTest {
  @ParameterizedTest
  @CsvSource({
    "0, 0, 0, 0, 0, 0",
    "0, 1, 1, 0, 1, 0",
    "1, 3, 4, 1, 2, 1",
    "0, 0, 4, 0, 0, 4",
    "4, 3, 4, 3, 0, 1",
    "8, 16, 16, 4, 4, 0",
    "1, 63, 64, 1, 6, 1",
    "62, 63, 64, 6, 1, 1"
  })
  void hasACellForEachDeviceAndHidesNoneInRounding(
      int inUse, int advertised, int expected, int held, int free, int missing) {
    assertThat(DeviceBar.of(inUse, advertised, expected))
        .isEqualTo(new DeviceBar(held, free, missing));
  }
}
