package dev.gpumedic.fleet.exercise;

import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.facts.intent.FailedTest;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.WriteRequest;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.support.document.Tree;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Keeps a failed test on the node, where a colleague's release sees it, until the node passes. */
final class FailedTestWriter {
  private FailedTestWriter() {}

  /** Returns what to tell the user if the node could not be annotated. */
  static Optional<String> write(ClusterApi cluster, DeviceTestReport report) {
    String node = report.plan().node().name();
    boolean thorough = report.plan().depth() == DeviceTestPlan.Depth.LONG;
    boolean failed = report.verdict() == DeviceTestReport.Verdict.FAILED;
    Optional<FailedTest> earlier = FailedTest.on(report.plan().node().object());
    boolean changes = failed || (report.passed() && earlier.isPresent());
    if (!changes || earlier.filter(test -> !test.isSettledBy(thorough)).isPresent()) {
      return Optional.empty();
    }
    String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    Tree value =
        failed ? Tree.of(FailedTest.of(thorough, now, report.failures()).text()) : Tree.none();
    try {
      cluster.send(
          WriteRequest.patch(
              cluster.path(Kinds.NODE, "", node),
              "merge",
              value.under("metadata", "annotations", FailedTest.KEY)));
      return Optional.empty();
    } catch (ApiError error) {
      return Optional.of(
          "The result could not be recorded on %s (%s), so \"gpumedic release\" will not know of it."
              .formatted(node, error.said()));
    }
  }
}
