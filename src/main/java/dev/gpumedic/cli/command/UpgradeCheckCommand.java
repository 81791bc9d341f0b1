package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.Unchecked;
import dev.gpumedic.diagnosis.UnmatchedFilters;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.health.SubjectSelection;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.fleet.upgrade.Concern;
import dev.gpumedic.fleet.upgrade.Part;
import dev.gpumedic.fleet.upgrade.UpgradeCheck;
import dev.gpumedic.fleet.upgrade.Version;
import dev.gpumedic.view.report.UpgradeReport;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code gpumedic upgrade-check}. */
@Command(
    name = "upgrade-check",
    description =
        "Show what an upgrade would break, block or evict. With no version, check what runs today.")
public final class UpgradeCheckCommand implements Callable<Integer> {
  private final Session session;

  @Option(
      names = "--driver",
      paramLabel = "VERSION",
      description = "The driver version or branch to move to.")
  private Optional<String> driver = Optional.empty();

  @Option(
      names = "--operator",
      paramLabel = "VERSION",
      description = "The operator's release to move to.")
  private Optional<String> operator = Optional.empty();

  @Option(
      names = "--toolkit",
      paramLabel = "VERSION",
      description = "The container toolkit's version to move to.")
  private Optional<String> toolkit = Optional.empty();

  public UpgradeCheckCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    Map<Part, Version> targets = new EnumMap<>(Part.class);
    driver.ifPresent(text -> targets.put(Part.DRIVER, Version.parse("--driver", text)));
    operator.ifPresent(
        text -> targets.put(Part.OPERATOR, Version.parseRelease("--operator", text)));
    toolkit.ifPresent(text -> targets.put(Part.TOOLKIT, Version.parseRelease("--toolkit", text)));
    session.cluster().showProgress();
    Focus focus = session.focus(List.of());
    Diagnostician diagnostician = session.diagnostician();
    Diagnostician.Answer<Optional<UpgradeCheck.Result>> answer =
        diagnostician.ask(
            session.source().start(),
            (cluster, wants) -> {
              SubjectSelection selection = new SubjectSelection(cluster, focus);
              UnmatchedFilters.selector(selection)
                  .forEach(flag -> wants.require(Unknown.because(flag.what(), flag.why())));
              diagnostician.requireHosts(selection, wants);
              return UpgradeCheck.run(selection, targets, wants::require);
            });
    UpgradeCheck.Result result =
        answer.value().orElseGet(() -> new UpgradeCheck.Result(targets, 0, List.of(), Map.of()));
    session.print(
        () -> UpgradeReport.data(result, answer.unchecked()),
        () -> UpgradeReport.text(result, answer.unchecked(), session.sheet()));
    if (result.worst().filter(Concern.Effect::stopsUpgrade).isPresent()) {
      return ExitCode.NOT_WELL;
    }
    return result.worst().equals(Optional.of(Concern.Effect.UNKNOWN))
            || answer.unchecked().stream().anyMatch(Unchecked::failed)
        ? ExitCode.INCOMPLETE
        : ExitCode.DONE;
  }
}
