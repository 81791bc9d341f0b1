package dev.gpumedic.fleet.exercise;

import dev.gpumedic.support.document.Table;
import dev.gpumedic.vendor.tool.TestReportFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How one vendor's devices are exercised. */
@Table("device-tests")
record TestPrograms(Optional<Program> quick, Optional<Program> diagnostic) {
  /**
   * @param does what it does, to follow "It"
   * @param command for {@code sh -c}
   * @param capabilities the Linux capabilities that its container needs
   * @param minutes about how long it takes; 0 for seconds
   */
  record Program(
      String does,
      String image,
      String command,
      Map<String, String> env,
      List<String> capabilities,
      int minutes,
      Optional<TestReportFormat> prints) {}
}
