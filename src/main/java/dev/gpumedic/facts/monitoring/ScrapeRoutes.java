package dev.gpumedic.facts.monitoring;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Monitor;
import dev.gpumedic.evidence.kube.Service;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.support.Lazy;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Finds the Services and monitors that are meant for one exporter, also those that miss it. */
final class ScrapeRoutes {

  private final MetricsChain chain;
  private final ControllerFacts exporter;
  private final Snapshot snapshot;
  private final Lazy<List<Service>> services = new Lazy<>(this::findServices);
  private final Lazy<List<ScrapeRoute>> all = new Lazy<>(this::findRoutes);

  ScrapeRoutes(MetricsChain chain, ControllerFacts exporter) {
    this.chain = chain;
    this.exporter = exporter;
    this.snapshot = exporter.cluster().snapshot();
  }

  static boolean serves(Service service, ControllerFacts controller) {
    return service.namespace().equals(controller.namespace())
        && !service.spec().selector().isEmpty()
        && LabelSelector.of(service.spec().selector())
            .matches(controller.object().spec().template().metadata().labels());
  }

  /** The Services that select its pods. */
  List<Service> services() {
    return services.get();
  }

  /** Those that work first, then those that lack the least. */
  List<ScrapeRoute> all() {
    return all.get();
  }

  private List<Service> findServices() {
    return neighbours().filter(service -> serves(service, exporter)).toList();
  }

  private Stream<Service> neighbours() {
    return snapshot.list(Kinds.SERVICE, new Scope.InNamespace(exporter.namespace())).stream();
  }

  private List<ScrapeRoute> findRoutes() {
    List<Service> candidates =
        Stream.concat(services().stream(), neighbours().filter(this::isStray)).distinct().toList();
    return Unknown.mapAll(
            List.of(Kinds.SERVICE_MONITOR, Kinds.POD_MONITOR),
            kind ->
                snapshot.list(kind).stream()
                    .map(monitor -> new ScrapeRoute(chain, kind, monitor, candidates))
                    .toList())
        .stream()
        .flatMap(List::stream)
        .filter(
            route ->
                route.connected()
                    || (isMeantForIt(route.object(), candidates) && !servesAnother(route)))
        .sorted(
            Comparator.comparing(
                route -> (route.connected() ? 0 : 1) + (route.selection().selected() ? 0 : 1)))
        .toList();
  }

  /** Named after the exporter, with a selector that fits no exporter. */
  private boolean isStray(Service service) {
    return namesIt(service.name())
        && !service.spec().selector().isEmpty()
        && others().noneMatch(other -> serves(service, other.controller()));
  }

  private boolean isMeantForIt(Monitor monitor, List<Service> candidates) {
    LabelSelector selector = monitor.spec().selector();
    List<String> values =
        selector.requirements().stream().flatMap(each -> each.values().stream()).toList();
    return namesIt(monitor.name())
        || values.stream().anyMatch(this::namesIt)
        || (!values.isEmpty()
            && monitor.looksIn(exporter.namespace())
            && (candidates.stream().anyMatch(service -> selector.matches(service.labels()))
                || Stream.concat(Stream.of(monitor.name()), values.stream())
                    .anyMatch(
                        exporter
                                .cluster()
                                .vendors()
                                .tables()
                                .get(ExporterProduct.class)
                                .anyObjects()
                            ::finds))
            && neighbours()
                .noneMatch(
                    service ->
                        !candidates.contains(service) && selector.matches(service.labels())));
  }

  private boolean servesAnother(ScrapeRoute route) {
    return others()
        .anyMatch(
            other ->
                new ScrapeRoute(other, route.kind(), route.object(), other.routes().services())
                    .connected());
  }

  private Stream<MetricsChain> others() {
    return Monitoring.of(exporter.cluster()).chains().stream()
        .filter(other -> !other.ref().equals(exporter.ref()));
  }

  private boolean namesIt(String name) {
    return name.contains(exporter.name()) || chain.settings().product().objects().finds(name);
  }
}
