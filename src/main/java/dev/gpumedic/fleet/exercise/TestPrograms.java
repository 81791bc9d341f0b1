package dev.gpumedic.fleet.exercise;

import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.vendor.tool.TestReportFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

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
      Optional<TestReportFormat> prints) {
    /** Its part of a container's spec. */
    Tree container() {
      Tree container =
          Tree.texts(List.of("sh", "-c", command))
              .under("command")
              .with(
                  "env",
                  Tree.list(
                      List.copyOf(new TreeMap<>(env).entrySet()),
                      each ->
                          Tree.mapping()
                              .with("name", each.getKey())
                              .with("value", each.getValue())));
      return capabilities.isEmpty()
          ? container
          : container.with(
              "securityContext", Tree.texts(capabilities).under("capabilities", "add"));
    }
  }

  static Optional<Program> of(NodeFacts node, boolean thorough) {
    TestPrograms programs = node.cluster().vendors().table(TestPrograms.class, node.vendor());
    return thorough ? programs.diagnostic : programs.quick;
  }
}
