package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.Unchecked;
import dev.gpumedic.diagnosis.UnmatchedFilters;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.facts.health.SubjectSelection;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.facts.monitoring.IdleDevices;
import dev.gpumedic.facts.scheduling.Capacity;
import dev.gpumedic.facts.scheduling.DeviceTable;
import dev.gpumedic.view.report.DevicesReport;
import dev.gpumedic.view.report.IdleReport;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;

/** {@code gpumedic devices}. */
@Command(
    name = "devices",
    description =
        "Show each node's advertised, healthy and free devices, and which pods use the rest.")
public final class DevicesCommand implements Callable<Integer> {
  private final Session session;

  public DevicesCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    session.cluster().showProgress();
    Focus focus = session.focus(List.of());
    Diagnostician.Answer<Optional<DeviceTable>> answer =
        session
            .diagnostician()
            .ask(
                session.source().start(),
                (cluster, wants) -> {
                  SubjectSelection survey = new SubjectSelection(cluster, focus);
                  DeviceTable table =
                      DeviceTable.of(
                          cluster,
                          survey.known(Kinds.NODE, Scope.ALL).stream()
                              .filter(node -> focus.nodes().matches(node.labels()))
                              .map(cluster::node)
                              .toList());
                  survey.askFor(
                      () ->
                          Capacity.of(cluster)
                              .usage(
                                  table.rows().stream()
                                      .filter(row -> row.held().isEmpty())
                                      .map(DeviceTable.Row::node)
                                      .toList()));
                  UnmatchedFilters.selector(survey)
                      .forEach(flag -> wants.require(Unknown.because(flag.what(), flag.why())));
                  survey.unknowns().forEach(wants::require);
                  return table;
                });
    DeviceTable table = answer.value().orElse(new DeviceTable(List.of()));
    Set<String> nodes =
        table.rows().stream().map(row -> row.node().name()).collect(Collectors.toSet());
    List<Quote> idle =
        session
            .diagnostician()
            .ask(
                answer.facts().snapshot(),
                (cluster, wants) ->
                    IdleDevices.of(cluster).holders().stream()
                        .filter(pod -> nodes.contains(pod.nodeName()))
                        .map(IdleDevices::quote)
                        .toList())
            .value()
            .orElse(List.of());
    session.print(
        () -> DevicesReport.data(table, answer.unchecked()).with("idle", IdleReport.data(idle)),
        () ->
            DevicesReport.text(table, answer.unchecked(), session.sheet())
                + IdleReport.text(idle, session.sheet()));
    return answer.unchecked().stream().anyMatch(Unchecked::failed)
        ? ExitCode.INCOMPLETE
        : ExitCode.DONE;
  }
}
