package dev.gpumedic.cli;

import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.Gate;
import dev.gpumedic.diagnosis.Probing;
import dev.gpumedic.diagnosis.Waiting;
import dev.gpumedic.evidence.Failure;
import dev.gpumedic.evidence.Ref;
import dev.gpumedic.evidence.Words;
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
    description = "Diagnose the cluster, or only what bears on the named objects.")
final class DiagnoseCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "KIND/NAME",
      description = "Such as node/gpu-1, pod/train-0 or deployment/ml/serve.")
  List<String> targets = new ArrayList<>();

  @Option(
      names = "--wait",
      paramLabel = "DURATION",
      converter = DurationFlag.class,
      description = "Look again until all is healthy, for at most this long.")
  Optional<Duration> wait = Optional.empty();

  private final Session session;

  DiagnoseCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    session.cluster().showProgress();
    Gate gate = session.gate();
    Diagnostician diagnostician = session.diagnostician();
    Optional<String> obstacle = wait.flatMap(limit -> await(diagnostician, gate, limit));
    Diagnostician.Answer<List<Ref>> named =
        diagnostician.resolve(targets, session.options().namespace);
    int exit =
        Reports.print(
            session,
            diagnostician.diagnose(session.focus(named.value()), named.facts().snapshot()));
    if (obstacle.isPresent() && exit == Exit.DONE && gate.failOn().isPresent()) {
      return Exit.NOT_WELL;
    }
    return exit == Exit.DONE && mayNotLast(named.value()) ? Exit.INCOMPLETE : exit;
  }

  private boolean mayNotLast(List<Ref> named) {
    return new PendingRestores(session)
        .mayBeDue(node -> named.isEmpty() || named.contains(Ref.node(node)));
  }

  /** It probes nothing while it waits; the diagnosis that follows does, if it may. */
  private Optional<String> await(Diagnostician diagnostician, Gate gate, Duration limit) {
    if (!session.options().from.isEmpty()) {
      throw Failure.usage("Saved evidence does not change, so --wait cannot go with --from.");
    }
    Optional<String> obstacle =
        new Waiting(gate, limit, session::tell)
            .until(
                diagnostician.probing(Probing.NONE),
                session.focus(diagnostician.parse(targets, session.options().namespace)));
    obstacle.ifPresent(
        why -> session.tell("Still not healthy after " + Words.age(limit) + ": " + why));
    return obstacle;
  }
}
