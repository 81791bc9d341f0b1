package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.plan.NumspotPlanner;
import dev.gpumedic.plan.NumspotRequest;
import dev.gpumedic.playbook.Explainer;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.support.Failure;
import dev.gpumedic.view.report.ExplanationReport;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code gpumedic plan numspot}. */
@Command(
    name = "numspot",
    description = "Check a NumSpot OpenShift GPU pool, and write the request and its curl command.")
final class PlanNumspotCommand implements Callable<Integer> {
  @Option(names = "--gpu", paramLabel = "MODEL", description = "A100-80 or P6.")
  Optional<String> gpu = Optional.empty();

  @Option(
      names = "--profile",
      paramLabel = "PROFILE",
      description = "The node profile: MEDIUM, LARGE or VERY_LARGE.")
  Optional<String> profile = Optional.empty();

  @Option(names = "--count", paramLabel = "N", description = "The number of nodes.")
  Optional<Integer> count = Optional.empty();

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description = "The zone, such as cloudgouv-eu-west-1b.")
  Optional<String> zone = Optional.empty();

  @Option(names = "--name", paramLabel = "NAME", description = "The pool's name; by default gpu.")
  String name = "gpu";

  @Option(names = "--space", paramLabel = "ID", description = "The space, for the URL.")
  Optional<String> space = Optional.empty();

  @Option(
      names = "--cluster",
      paramLabel = "ID",
      description = "The cluster to add the pool to, for the URL.")
  Optional<String> cluster = Optional.empty();

  @Option(
      names = "--new-cluster",
      paramLabel = "NAME",
      description = "Order a new cluster with this pool; needs --openshift-version.")
  Optional<String> newCluster = Optional.empty();

  @Option(
      names = "--cidr",
      paramLabel = "CIDR",
      description = "The new cluster's network; by default 10.0.0.0/16.")
  String cidr = "10.0.0.0/16";

  @Option(
      names = "--openshift-version",
      paramLabel = "VERSION",
      description = "The new cluster's version.")
  Optional<String> version = Optional.empty();

  @Option(
      names = "--refusal",
      paramLabel = "FILE",
      description = "Explain this reply of the API (- is standard input), and plan nothing.")
  Optional<String> refusal = Optional.empty();

  private final Session session;

  PlanNumspotCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    if (refusal.isPresent()) {
      Knowledge knowledge = session.knowledge();
      Explainer.Explanation explanation =
          new Explainer(knowledge)
              .explain(
                  ExplainCommand.requireText(session.console().read(refusal.get()), refusal.get()),
                  knowledge.signatures(NumspotPlanner.REFUSALS));
      session.print(
          () -> ExplanationReport.data(explanation),
          () -> ExplanationReport.refusal(explanation, session.sheet()));
      return ExitCode.DONE;
    }
    NumspotRequest request =
        new NumspotRequest(
            given(gpu, "--gpu"),
            given(profile, "--profile"),
            given(count, "--count"),
            given(zone, "--zone"),
            name,
            space,
            cluster,
            newCluster.map(
                clusterName ->
                    new NumspotRequest.NewCluster(
                        clusterName, cidr, given(version, "--openshift-version"))));
    return PlanCommand.print(session, NumspotPlanner.plan(request));
  }

  private static <T> T given(Optional<T> value, String flag) {
    return value.orElseThrow(
        () ->
            Failure.usage(flag + " is missing; \"gpumedic plan numspot --help\" lists the flags."));
  }
}
