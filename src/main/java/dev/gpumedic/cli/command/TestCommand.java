package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.fleet.exercise.DeviceTest;
import dev.gpumedic.fleet.exercise.DeviceTestPlan;
import dev.gpumedic.fleet.exercise.DeviceTestReport;
import dev.gpumedic.view.fleet.CareJson;
import dev.gpumedic.view.fleet.CareText;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code gpumedic test}. */
@Command(
    name = "test",
    description =
        "Test a node's devices, quarantined or not. Exits with 1 unless all of them pass.")
public final class TestCommand implements Callable<Integer> {
  @Mixin NodeCareFlags flags = new NodeCareFlags();
  @Mixin final DeviceTestFlags test = new DeviceTestFlags();

  private final Session session;

  public TestCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    DeviceTest.Settings settings = test.settings();
    NodeCareRun run = new NodeCareRun(session, flags, "test");
    DeviceTest devices = run.test(run.reader(), settings);
    DeviceTestPlan plan = devices.plan();
    DeviceTestReport report;
    if (plan.obstacle().isPresent() && !flags.dryRun) {
      run.planned(CareJson.plan(plan));
      report = DeviceTestReport.notRun(plan, plan.obstacle().get());
    } else if (run.show(
        CareJson.plan(plan),
        CareText.plan(plan, run.cluster().context(), session.sheet()),
        Optional.empty(),
        "starts a pod that uses the free devices of " + plan.node().name())) {
      report = devices.run();
    } else {
      return ExitCode.DONE;
    }
    run.print(CareJson.report(report), CareText.report(report, session.sheet()));
    return report.passed() ? ExitCode.DONE : ExitCode.NOT_WELL;
  }
}
