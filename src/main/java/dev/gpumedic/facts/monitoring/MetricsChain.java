package dev.gpumedic.facts.monitoring;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.ServicePage;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Prometheus;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.Service;
import dev.gpumedic.facts.logs.DecisiveLine;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.facts.stack.ManagedBy;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import java.lang.module.ModuleDescriptor;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The links from one exporter's DaemonSet to Prometheus and its dashboard. */
public final class MetricsChain implements Subject {

  private static final Duration COLLECTED_WITHIN = Duration.ofMinutes(3);

  private final ControllerFacts exporter;
  private final ScrapeRoutes routes;
  private final Lazy<List<PodFacts>> readyPods =
      new Lazy<>(
          () ->
              controller().pods().stream()
                  .filter(pod -> pod.ready() && !pod.terminating())
                  .toList());
  private final Lazy<ExporterTargets> scrapes =
      new Lazy<>(() -> new ExporterTargets(this, scrapers().listings()));
  private final Lazy<MetricsPage> exposition = new Lazy<>(this::readExposition);

  MetricsChain(ControllerFacts exporter) {
    this.exporter = exporter;
    this.routes = new ScrapeRoutes(this, exporter);
  }

  @Override
  public Ref ref() {
    return exporter.ref();
  }

  @Fact("The exporter's DaemonSet")
  public ControllerFacts controller() {
    return exporter;
  }

  @Fact("Whether it is NVIDIA's dcgm-exporter")
  public boolean dcgm() {
    return settings().product().dcgm();
  }

  @Fact("The exporter's image")
  public String image() {
    return settings().container().image();
  }

  @Fact("The port on which it listens")
  public int port() {
    return settings().port();
  }

  @Fact("The labels that select its pods")
  public Map<String, String> podLabels() {
    Map<String, String> selected = exporter.object().spec().selector().matchLabels();
    return selected.isEmpty() ? exporter.object().spec().template().metadata().labels() : selected;
  }

  @Fact("The GPU Operator's policy, if that owns the exporter")
  public Optional<Ref> policy() {
    return ManagedBy.of(exporter)
        .policy()
        .filter(policy -> policy.kind().equals(settings().product().policy()));
  }

  @Fact("Whether it comes from the archived gpu-monitoring-tools, whose last release was 2.4.0")
  public boolean retired() {
    ExporterProduct.Retired retired = settings().product().retired();
    return policy().isEmpty()
        && retired
            .chart()
            .first(exporter.labels().getOrDefault("helm.sh/chart", ""))
            .or(() -> retired.image().first(image()))
            .filter(
                version ->
                    ModuleDescriptor.Version.parse(version)
                            .compareTo(ModuleDescriptor.Version.parse(retired.last()))
                        <= 0)
            .isPresent();
  }

  @Fact("Its pods that are Ready")
  public List<PodFacts> readyPods() {
    return readyPods.get();
  }

  @Fact("Its Ready pods that share their GPUs with another Ready exporter, which should stay")
  public List<PodFacts> duplicates() {
    return Monitoring.of(exporter.cluster()).chains().size() < 2
        ? List.of()
        : readyPods().stream()
            .filter(
                pod ->
                    new ExporterPod(pod).rivals().stream().anyMatch(PodFacts::ready)
                        && new ExporterPod(pod).redundant().ref().equals(pod.ref()))
            .toList();
  }

  @Fact("The Services that select its pods")
  public List<Ref> services() {
    return routes.services().stream().map(Kinds.SERVICE::ref).toList();
  }

  @Fact("Its /metrics page, read through its Service")
  public MetricsPage exposition() {
    return exposition.get();
  }

  @Fact("The pods that have held a device for some minutes on the node that answered for /metrics")
  public List<PodFacts> deviceUsers() {
    List<PodFacts> answering =
        readyPods().stream()
            .filter(
                pod ->
                    readyPods().size() == 1
                        || exposition().names(pod.name())
                        || exposition().names(pod.nodeName()))
            .toList();
    return answering.stream()
        .flatMap(pod -> pod.node().stream())
        .flatMap(
            node ->
                exporter
                    .cluster()
                    .snapshot()
                    .list(Kinds.POD, new Scope.OnNode(node.name()))
                    .stream())
        .map(exporter.cluster()::pod)
        .filter(
            pod ->
                pod.workload()
                    && !pod.devices().isEmpty()
                    && pod.trouble().runningFor().compareTo(COLLECTED_WITHIN) > 0)
        .toList();
  }

  @Fact("The file that lists the fields that it collects")
  public ExporterCounters counters() {
    return new ExporterCounters(exporter.cluster().snapshot(), exporter.namespace(), settings());
  }

  @Fact("Its pods as Prometheus's live targets")
  public ExporterTargets scrapes() {
    return scrapes.get();
  }

  @Fact(
      "Whether a Prometheus is known to scrape it, by whatever means. False where none can be asked")
  public boolean seenScraped() {
    return liveIfReadable().filter(ExporterTargets::up).isPresent();
  }

  @Fact("Whether a Prometheus is known to have it as a target, up or down")
  public boolean seenAsTarget() {
    return liveIfReadable().filter(ExporterTargets::found).isPresent();
  }

  @Fact("The API server's path to the targets of the first Prometheus")
  public String targetsPath() {
    String namespace =
        scrapers().operated().stream().map(Prometheus::namespace).findFirst().orElse("NAMESPACE");
    return "/api/v1/namespaces/"
        + namespace
        + "/services/prometheus-operated:9090/proxy"
        + ServicePage.TARGETS.path();
  }

  @Fact("The NetworkPolicies that limit who may connect to its pods")
  public List<Ref> blockingPolicies() {
    return exporter
        .cluster()
        .snapshot()
        .list(Kinds.NETWORK_POLICY, new Scope.InNamespace(exporter.namespace()))
        .stream()
        .filter(
            policy ->
                policy.limitsIngressTo(exporter.object().spec().template().metadata().labels()))
        .map(Kinds.NETWORK_POLICY::ref)
        .toList();
  }

  @Fact("The monitor that comes closest to having it scraped")
  public Optional<ScrapeRoute> monitor() {
    return routes.all().stream().findFirst();
  }

  @Fact(
      "Whether a monitor is meant for it, or a Prometheus has it as a target. Unknown where something else may scrape it")
  public boolean monitored() {
    Optional<ExporterTargets> live = liveIfReadable();
    if (live.filter(ExporterTargets::found).isPresent()) {
      return true;
    }
    String what = "whether anything scrapes " + ref();
    if (scrapers().operated().isEmpty()) {
      throw Unknown.because(what, "the Prometheus Operator runs no Prometheus here");
    } else if (monitor().isPresent()) {
      return true;
    } else if (!scrapers().agents().isEmpty()) {
      throw Unknown.because(
          what,
          "no monitor does, but "
              + scrapers().agents().get(0)
              + " may, and its targets cannot be read");
    } else if (!(live.isPresent() && scrapers().listingsAreComplete())
        && scrapers().hasOtherConfiguration()) {
      throw Unknown.because(
          what,
          "no monitor does, but Prometheus has other scrape configurations, and not all its targets could be read");
    }
    return false;
  }

  @Fact("Whether Prometheus has had time to find it, and the lists of targets are complete")
  public boolean targetOverdue() {
    return !scrapers().listings().isEmpty()
        && scrapers().listingsAreComplete()
        && readyPods().stream().anyMatch(ExporterTargets::hasSettled)
        && monitor()
            .filter(
                route ->
                    route
                        .object()
                        .metadata()
                        .creationTimestamp()
                        .plus(Duration.ofMinutes(5))
                        .isBefore(exporter.cluster().now()))
            .isPresent();
  }

  @Fact("The warnings about its monitor, such as the Prometheus Operator's rejection")
  public List<Quote> monitorWarnings() {
    return monitor()
        .map(route -> exporter.cluster().events().warnings(route.ref(), route.object().metadata()))
        .orElse(List.of());
  }

  @Fact("The objects that would have it scraped")
  public MonitorManifests manifests() {
    return new MonitorManifests(this);
  }

  ScrapeRoutes routes() {
    return routes;
  }

  ExporterSettings settings() {
    return ExporterSettings.of(exporter.podSpec(), exporter.cluster().vendors().tables());
  }

  static String targetOf(Service.Port port) {
    return port.targetPort().isEmpty() ? Integer.toString(port.port()) : port.targetPort();
  }

  boolean leadsToIt(Service.Port port) {
    return settings().serves(targetOf(port));
  }

  /** The name of the Service's port for the metrics, or empty. */
  String portName(Service service) {
    List<Service.Port> ports = service.spec().ports();
    return Stream.concat(ports.stream().filter(this::leadsToIt), ports.stream())
        .map(Service.Port::name)
        .findFirst()
        .orElse("");
  }

  /** Asks once. The selectors can still be checked when Prometheus does not answer. */
  private Optional<ExporterTargets> liveIfReadable() {
    return exporter.cluster().askFor(this::scrapes);
  }

  private Scrapers scrapers() {
    return Monitoring.of(exporter.cluster()).scrapers();
  }

  @Fact("The error with which a Ready pod's log ends, unless /metrics is seen to have samples")
  public List<Quote> scrapeErrors() {
    return exporter.cluster().askFor(this::exposition).isPresent()
        ? List.of()
        : readyPods().stream()
            .limit(1)
            .flatMap(pod -> exporter.cluster().askFor(pod.trouble()::logs).stream())
            .flatMap(DecisiveLine::closingErrorOfFirst)
            .toList();
  }

  private MetricsPage readExposition() {
    Snapshot snapshot = exporter.cluster().snapshot();
    Need.Http need =
        ServiceChoice.choose(
                snapshot,
                exporter.namespace(),
                services().stream().map(Ref::name).toList(),
                ServicePage.METRICS)
            .orElseThrow(
                () -> Unknown.because("/metrics of " + ref(), "no Service selects its pods"));
    MetricsPage page =
        new MetricsPage(
            Kinds.SERVICE.ref(need.namespace(), need.service()), snapshot.page(need), counters());
    if (page.fields() == 0) {
      throw Unknown.because(
          need.describe(), "it has no samples; the first collection may not have finished");
    }
    return page;
  }
}
