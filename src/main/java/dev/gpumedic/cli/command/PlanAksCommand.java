package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.plan.AksPlanner;
import dev.gpumedic.plan.AksRequest;
import dev.gpumedic.plan.AzureCli;
import dev.gpumedic.plan.AzureOutput;
import dev.gpumedic.support.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code gpumedic plan aks}. */
@Command(
    name = "aks",
    description =
        "Check an AKS GPU pool against quotas and restrictions, and write the az command.")
final class PlanAksCommand implements Callable<Integer> {
  @Option(
      names = "--size",
      required = true,
      paramLabel = "SIZE",
      description = "The VM size, such as Standard_NC24ads_A100_v4.")
  String size = "";

  @Option(
      names = "--count",
      required = true,
      paramLabel = "N",
      description = "The number of nodes.")
  int count;

  @Option(
      names = "--region",
      required = true,
      paramLabel = "REGION",
      description = "The region, such as eastus.")
  String region = "";

  @Option(
      names = "--usage",
      paramLabel = "FILE",
      description = "The JSON of az vm list-usage; without it, az is run.")
  Optional<String> usage = Optional.empty();

  @Option(
      names = "--skus",
      paramLabel = "FILE",
      description = "The JSON of az vm list-skus --all; without it, az is run.")
  Optional<String> skus = Optional.empty();

  @Option(
      names = {"--zones", "--zone"},
      split = ",",
      paramLabel = "ZONE",
      description = "Pin the pool to these zones.")
  List<String> zones = new ArrayList<>();

  @Option(names = "--spot", description = "Spot nodes, which have a separate quota.")
  boolean spot;

  @Option(names = "--name", paramLabel = "NAME", description = "The pool's name; by default gpu.")
  String name = "gpu";

  @Option(
      names = {"-g", "--resource-group"},
      paramLabel = "NAME",
      description = "Filled into the printed az command.")
  Optional<String> resourceGroup = Optional.empty();

  @Option(
      names = {"--cluster", "--cluster-name"},
      paramLabel = "NAME",
      description = "Filled into the printed az command.")
  Optional<String> cluster = Optional.empty();

  private final Session session;

  PlanAksCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    AksRequest request =
        new AksRequest(size, count, region, zones, spot, name, resourceGroup, cluster);
    AzureCli az = new AzureCli(session.console().environment(), request.region());
    return PlanCommand.print(
        session,
        AksPlanner.plan(
            request,
            () -> usage.map(this::read).orElseGet(az::usage),
            () -> skus.map(this::read).or(() -> sizesFrom(az))));
  }

  /**
   * Without az a plan can still check names and the quotas in a file, and says what it left out.
   */
  private static Optional<AzureOutput.Text> sizesFrom(AzureCli az) {
    try {
      return Optional.of(az.skus());
    } catch (Failure failure) {
      return Optional.empty();
    }
  }

  private AzureOutput.Text read(String file) {
    return new AzureOutput.Text(file, session.console().read(file));
  }
}
