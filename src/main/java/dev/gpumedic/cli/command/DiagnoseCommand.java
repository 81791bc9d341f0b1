package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.DurationFlag;
import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Reports;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.FailOnPolicy;
import dev.gpumedic.diagnosis.ProbePolicy;
import dev.gpumedic.diagnosis.WaitUntilHealthy;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code gpumedic diagnose}. */
@Command(
    name = "diagnose",
    description = "Diagnose the cluster, or only what concerns the named objects.")
public final class DiagnoseCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "KIND/NAME",
      description = "Such as node/gpu-1, pod/train-0 or deployment/ml/serve.")
  List<String> targets = new ArrayList<>();

  @Option(
      names = "--wait",
      paramLabel = "DURATION",
      converter = DurationFlag.class,
      description = "Diagnose repeatedly until everything is healthy, for at most this long.")
  Optional<Duration> wait = Optional.empty();

  private final Session session;

  public DiagnoseCommand(Session session) {
    this.session = session;
  }

  public DiagnoseCommand(Session session, List<String> targets) {
    this(session);
    this.targets = targets;
  }

  @Override
  public Integer call() {
    session.cluster().showProgress();
    session.reportOnly();
    if (session.options().probe.isPresent() && !session.options().from.isEmpty()) {
      session.tell("--probe does nothing with --from, since saved evidence cannot be probed.");
    }
    FailOnPolicy gate = session.gate();
    Diagnostician diagnostician = session.diagnostician();
    Optional<String> obstacle = wait.flatMap(limit -> await(diagnostician, gate, limit));
    Diagnostician.Answer<List<Ref>> named =
        diagnostician.resolve(targets, session.options().namespace);
    int exit =
        Reports.print(
            session,
            diagnostician.diagnose(session.focus(named.value()), named.facts().snapshot()));
    if (obstacle.isPresent() && exit == ExitCode.DONE && gate.failOn().isPresent()) {
      return ExitCode.NOT_WELL;
    }
    return exit == ExitCode.DONE && mayNotLast(named.value()) ? ExitCode.INCOMPLETE : exit;
  }

  private boolean mayNotLast(List<Ref> named) {
    return new PendingRestores(session)
        .mayBeDue(node -> named.isEmpty() || named.contains(Ref.node(node)));
  }

  /** It probes nothing while it waits; the diagnosis that follows does, if it may. */
  private Optional<String> await(Diagnostician diagnostician, FailOnPolicy gate, Duration limit) {
    if (!session.options().from.isEmpty()) {
      throw Failure.usage("Saved evidence does not change, so --wait cannot be used with --from.");
    }
    Optional<String> obstacle =
        new WaitUntilHealthy(gate, limit, session::tell)
            .until(
                diagnostician.probing(ProbePolicy.NONE),
                session.focus(diagnostician.parse(targets, session.options().namespace)));
    obstacle.ifPresent(
        why -> session.tell("Still not healthy after " + Words.age(limit) + ": " + why));
    return obstacle;
  }
}
