package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.plan.PoolPlan;
import dev.gpumedic.support.Failure;
import dev.gpumedic.view.report.PlanReport;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** {@code gpumedic plan}. */
@Command(
    name = "plan",
    description =
        "Check a GPU node pool before it is ordered, and print the command that orders it.")
public final class PlanCommand implements Callable<Integer> {
  @Override
  public Integer call() {
    throw Failure.usage("Name the cloud: \"gpumedic plan aks\" or \"gpumedic plan numspot\".");
  }

  public static CommandLine withClouds(Session session) {
    return new CommandLine(new PlanCommand())
        .addSubcommand(new PlanAksCommand(session))
        .addSubcommand(new PlanNumspotCommand(session));
  }

  static int print(Session session, PoolPlan plan) {
    session.print(() -> PlanReport.data(plan), () -> PlanReport.text(plan, session.sheet()));
    return plan.isBlocked() ? ExitCode.NOT_WELL : ExitCode.DONE;
  }
}
