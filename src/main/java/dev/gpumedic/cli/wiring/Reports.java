package dev.gpumedic.cli.wiring;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.FailOnPolicy;
import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.Inventory;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.support.Failure;
import dev.gpumedic.view.report.JsonReport;
import dev.gpumedic.view.report.JunitReport;
import dev.gpumedic.view.report.MarkdownReport;
import dev.gpumedic.view.report.PrometheusReport;
import dev.gpumedic.view.report.TextReport;
import java.io.PrintStream;

/** Prints a diagnosis as the flags ask, and gives its exit code. */
public final class Reports {
  private Reports() {}

  public static int print(Session session, Diagnosis diagnosis) {
    requireSomethingToJudge(diagnosis);
    FailOnPolicy gate = session.gate();
    PrintStream out = session.console().out();
    switch (session.options().format) {
      case TEXT, JSON, YAML ->
          session.print(
              () -> JsonReport.of(diagnosis, gate),
              () -> TextReport.of(diagnosis, gate, session.sheet()));
      case MARKDOWN -> out.print(MarkdownReport.of(diagnosis, gate));
      case JUNIT -> out.print(JunitReport.of(diagnosis, gate));
      case PROMETHEUS -> out.print(PrometheusReport.of(diagnosis, gate));
    }
    if (gate.fails(diagnosis)) {
      return ExitCode.NOT_WELL;
    }
    return diagnosis.isIncomplete() ? ExitCode.INCOMPLETE : ExitCode.DONE;
  }

  /** Events or Services alone give no finding whatever is broken, and must not pass for healthy. */
  private static void requireSomethingToJudge(Diagnosis diagnosis) {
    Inventory<Node> nodes = diagnosis.snapshot().inventory(Kinds.NODE);
    if (diagnosis.origin().sort() == EvidenceSource.Origin.Sort.SAVED
        && diagnosis.findings().isEmpty()
        && !diagnosis.isIncomplete()
        && nodes.items().isEmpty()
        && diagnosis.snapshot().hosts().isEmpty()
        && !nodes.covers(Scope.ALL)
        && diagnosis.snapshot().inventory(Kinds.POD).items().isEmpty()) {
      throw Failure.usage(
          diagnosis.origin().name()
              + " contains no nodes or pods, so there is nothing to diagnose. Add the output of \"kubectl get"
              + " nodes,pods -A -o json\" with --from, or pass events and logs to \"gpumedic explain\".");
    }
  }
}
