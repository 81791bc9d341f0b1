package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.Unchecked;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.queue.QueueForecast;
import dev.gpumedic.facts.queue.QueueVerdict;
import dev.gpumedic.facts.scheduling.FitResult;
import dev.gpumedic.facts.scheduling.FitSimulation;
import dev.gpumedic.facts.workload.Manifests;
import dev.gpumedic.facts.workload.SkippedDocument;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.text.PastedManifests;
import dev.gpumedic.view.report.FitReport;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code gpumedic fit}. */
@Command(
    name = "fit",
    description = "Check whether a workload would get its devices, and where. Creates nothing.")
public final class FitCommand implements Callable<Integer> {
  @Option(
      names = {"-f", "--filename"},
      required = true,
      paramLabel = "MANIFEST",
      description = "A file of YAML or JSON, or - for standard input. Repeatable.")
  List<String> files = new ArrayList<>();

  private final Session session;

  public FitCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    session.cluster().showProgress();
    Manifests manifests = read();
    LabelSelector nodes = session.focus(List.of()).nodes();
    Diagnostician.Answer<Optional<QueueForecast.Answer>> answer =
        session
            .diagnostician()
            .ask(
                session.source().start(),
                (cluster, wants) ->
                    QueueForecast.of(
                        FitSimulation.of(manifests, cluster, nodes, wants::require),
                        manifests,
                        cluster,
                        wants::require));
    List<FitResult> forecasts = answer.value().map(QueueForecast.Answer::results).orElse(List.of());
    Map<Ref, QueueVerdict> queues =
        answer.value().map(QueueForecast.Answer::verdicts).orElse(Map.of());
    List<Unchecked> unchecked = new ArrayList<>(answer.unchecked());
    manifests
        .skipped()
        .forEach(
            each ->
                unchecked.add(
                    new Unchecked(
                        each.ref() + " (" + each.origin() + ")",
                        each.reason(),
                        each.mayNeedDevices())));
    boolean incomplete = manifests.skipped().stream().anyMatch(SkippedDocument::mayNeedDevices);
    session.print(
        () -> FitReport.data(forecasts, queues, unchecked),
        () -> FitReport.text(forecasts, queues, unchecked, session.sheet()));
    return switch (forecasts.stream()
        .map(FitResult::outcome)
        .max(Comparator.naturalOrder())
        .orElse(FitResult.Outcome.UNDECIDED)) {
      case FITS -> incomplete ? ExitCode.INCOMPLETE : ExitCode.DONE;
      case UNDECIDED -> ExitCode.INCOMPLETE;
      case PARTLY, DOES_NOT_FIT, REFUSED -> ExitCode.NOT_WELL;
    };
  }

  private Manifests read() {
    if (files.contains("-")
        && session.options().from.stream().anyMatch(path -> path.toString().equals("-"))) {
      throw Failure.usage(
          "Only one of -f and --from can be standard input; give the other as a file.");
    }
    Map<String, String> texts = new LinkedHashMap<>();
    files.forEach(
        file ->
            texts.computeIfAbsent(
                file.equals("-") ? "standard input" : file,
                unused -> session.console().read(file)));
    Manifests manifests =
        new Manifests(
            session.options().namespace.orElseGet(() -> session.source().defaultNamespace()));
    texts.forEach((name, text) -> manifests.read(name, PastedManifests.clean(text)));
    if (manifests.workloads().isEmpty()
        && manifests.skipped().stream().noneMatch(SkippedDocument::mayNeedDevices)) {
      throw Failure.usage(
          "There is no pod or pod template in "
              + Words.list(List.copyOf(texts.keySet()))
              + "; pass the manifest of a workload.");
    }
    return manifests;
  }
}
