package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.EvidenceSources;
import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.FailOnPolicy;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.fleet.diff.ClusterDiff;
import dev.gpumedic.support.Failure;
import dev.gpumedic.view.report.DiffReport;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code gpumedic diff}. */
@Command(
    name = "diff",
    description = "Show what changed between two bundles, or between one and the cluster.")
public final class DiffCommand implements Callable<Integer> {
  private final Session session;

  @Parameters(index = "0", paramLabel = "OLD", description = "The earlier bundle or dump.")
  private String old = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "NEW",
      description = "The later bundle or dump; by default the live cluster.")
  private Optional<String> later = Optional.empty();

  public DiffCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    if (later.isPresent() && !session.options().from.isEmpty()) {
      throw Failure.usage("Name the later evidence once: as NEW, or with --from.");
    }
    FailOnPolicy gate = session.gate();
    session.cluster().showProgress();
    ClusterDiff diff =
        ClusterDiff.between(
            saved(old),
            later.map(this::saved).orElseGet(session::diagnostician),
            session.focus(List.of()));
    session.print(() -> DiffReport.data(diff), () -> DiffReport.text(diff, session.sheet()));
    if (diff.appeared().stream().anyMatch(finding -> fails(finding, gate))) {
      return ExitCode.NOT_WELL;
    }
    return diff.after().isIncomplete() ? ExitCode.INCOMPLETE : ExitCode.DONE;
  }

  /** Any new finding fails, unless {@code --fail-on} or {@code --ignore} says otherwise. */
  private boolean fails(Finding finding, FailOnPolicy gate) {
    return session.options().failOn.isPresent() ? gate.fails(finding) : !gate.ignores(finding);
  }

  private Diagnostician saved(String path) {
    return session.diagnostician(EvidenceSources.saved(List.of(path), session));
  }
}
