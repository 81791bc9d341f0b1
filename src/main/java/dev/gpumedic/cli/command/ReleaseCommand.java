package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Remedies;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.fleet.exercise.DeviceTest;
import dev.gpumedic.fleet.service.Release;
import dev.gpumedic.onboard.NodeInspector;
import dev.gpumedic.view.fleet.CareJson;
import dev.gpumedic.view.fleet.CareText;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code gpumedic release}. */
@Command(
    name = "release",
    description =
        "Diagnose and test a quarantined node, and return it to service only if both pass.")
public final class ReleaseCommand implements Callable<Integer> {
  @Mixin NodeCareFlags flags = new NodeCareFlags();
  @Mixin final DeviceTestFlags test = new DeviceTestFlags();

  private final Session session;

  public ReleaseCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    DeviceTest.Settings settings = test.settings();
    NodeCareRun run = new NodeCareRun(session, flags, "release");
    Release.Plan plan = release(run, run.reader(), settings).plan();
    if (!run.show(
        CareJson.plan(plan),
        CareText.plan(plan, run.cluster().context(), session.sheet()),
        Optional.of(plan.uncordon()),
        plan.staysCordoned()
            ? "lifts the quarantine of " + plan.node() + " if it passes"
            : "returns " + plan.node() + " to service if it passes")) {
      return ExitCode.DONE;
    }
    Release.Result result = release(run, run.prober(), settings).run(plan, session::tell);
    run.print(CareJson.result(result), CareText.result(result, session.sheet()));
    return result.released() ? ExitCode.DONE : ExitCode.NOT_WELL;
  }

  private Release release(NodeCareRun run, NodeInspector inspector, DeviceTest.Settings settings) {
    return new Release(
        Remedies.open(session),
        inspector,
        run.test(inspector, settings),
        run.journal(),
        session.gate());
  }
}
