package dev.gpumedic.cli.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ScreenClassListRunTest {
  /** The build runs it, and would hang if its keys no longer led out of the screen. */
  @Test
  @Timeout(value = 3, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void itEndsByItselfAndLeavesNothingBehind(@TempDir Path home) throws IOException {
    ScreenClassListRun.run(Map.of("HOME", home.toString()));

    assertThat(home).isEmptyDirectory();
  }
}
