package dev.gpumedic.facts.monitoring;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.ServicePage;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Prometheus;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.Service;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.support.Lazy;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whatever collects metrics in the cluster, and the targets of those that can be asked. */
final class Scrapers {
  /** One Prometheus's targets, and the Service through which they were read. */
  record Listing(Ref service, List<ScrapeTargets.Target> targets) {}

  private static final String GOVERNING_SERVICE = "prometheus-operated";
  private static final Pattern PROMETHEUS =
      Pattern.compile("(^|/)prom(etheus)?/prometheus[:@]|bitnami/prometheus[:@]");
  private static final Pattern AGENT =
      Pattern.compile(
          "vmagent|victoria-metrics[:@]|grafana/(alloy|agent)[:@]|opentelemetry-collector|otel-collector|prometheus-engine/prometheus|prometheus-collector|datadog\\w*/agent[:@]|cloudwatch-agent|nri-prometheus");

  private final ClusterFacts cluster;
  private final Lazy<List<Listing>> listings = new Lazy<>(this::readListings);

  Scrapers(ClusterFacts cluster) {
    this.cluster = cluster;
  }

  List<Prometheus> operated() {
    return cluster.snapshot().list(Kinds.PROMETHEUS).stream()
        .filter(each -> each.spec().replicas().orElse(1) > 0)
        .toList();
  }

  /** The lists of those that answer. */
  List<Listing> listings() {
    return listings.get();
  }

  /**
   * Whether a target that no list has is scraped by no Prometheus. One Service reaches only one of
   * several shards.
   */
  boolean listingsAreComplete() {
    return operated().stream().allMatch(each -> each.spec().shards() <= 1)
        && listings().stream()
                .filter(
                    listing ->
                        operated().stream()
                            .anyMatch(
                                each -> each.namespace().equals(listing.service().namespace())))
                .count()
            == operated().size();
  }

  /** Whether a Prometheus takes targets from more than monitors. */
  boolean hasOtherConfiguration() {
    return operated().stream().anyMatch(each -> each.spec().additionalScrapeConfigs().isPresent())
        || !cluster.snapshot().list(Kinds.SCRAPE_CONFIG).isEmpty();
  }

  /** The collectors whose targets cannot be read, among the controllers that are known already. */
  List<Ref> agents() {
    return running(AGENT).map(ControllerFacts::ref).toList();
  }

  private Stream<ControllerFacts> running(Pattern image) {
    return Stream.of(Kinds.DAEMON_SET, Kinds.DEPLOYMENT, Kinds.STATEFUL_SET)
        .flatMap(
            kind ->
                cluster.snapshot().seen(kind).stream()
                    .filter(
                        each ->
                            each.podSpec().containers().stream()
                                .anyMatch(container -> image.matcher(container.image()).find()))
                    .map(each -> cluster.controller(kind, each)));
  }

  private List<Listing> readListings() {
    return read(
        ServicePage.TARGETS,
        (need, page) ->
            new Listing(
                Kinds.SERVICE.ref(need.namespace(), need.service()),
                ScrapeTargets.parse(page, need.describe())));
  }

  /** One page of each Prometheus that answers. */
  <T> List<T> read(ServicePage page, BiFunction<Need.Http, String, T> parse) {
    List<Supplier<Need.Http>> reads = new ArrayList<>();
    Set<String> namespaces =
        operated().stream()
            .map(Prometheus::namespace)
            .collect(Collectors.toCollection(TreeSet::new));
    namespaces.forEach(
        namespace -> reads.add(() -> choose(page, namespace, operatedServices(namespace))));
    running(PROMETHEUS)
        .filter(plain -> !namespaces.contains(plain.namespace()))
        .forEach(plain -> reads.add(() -> choose(page, plain.namespace(), servicesOf(plain))));
    return cluster.askForAny(
        reads.stream()
            .<Supplier<T>>map(
                choice ->
                    () -> {
                      Need.Http need = choice.get();
                      return parse.apply(need, cluster.snapshot().page(need));
                    })
            .toList());
  }

  private List<String> operatedServices(String namespace) {
    Stream<String> others =
        services(namespace)
            .filter(
                service ->
                    "prometheus".equals(service.spec().selector().get("app.kubernetes.io/name"))
                        || service.spec().selector().containsKey("prometheus"))
            .map(Service::name);
    return Stream.concat(Stream.of(GOVERNING_SERVICE), others).distinct().toList();
  }

  private List<String> servicesOf(ControllerFacts server) {
    return services(server.namespace())
        .filter(service -> ScrapeRoutes.serves(service, server))
        .map(Service::name)
        .toList();
  }

  private Stream<Service> services(String namespace) {
    return cluster.snapshot().list(Kinds.SERVICE, new Scope.InNamespace(namespace)).stream();
  }

  private Need.Http choose(ServicePage page, String namespace, List<String> services) {
    return ServiceChoice.choose(cluster.snapshot(), namespace, services, page)
        .orElseThrow(
            () ->
                Unknown.because(
                    "the " + page.fileName() + " of the Prometheus in " + namespace,
                    "it has no Service"));
  }
}
