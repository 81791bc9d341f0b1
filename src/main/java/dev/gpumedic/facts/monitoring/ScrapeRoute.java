package dev.gpumedic.facts.monitoring;

import dev.gpumedic.evidence.kube.Container;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Monitor;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.Service;
import dev.gpumedic.facts.stack.ManagedBy;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The way from one ServiceMonitor or PodMonitor to an exporter's pods. */
public final class ScrapeRoute {
  private final MetricsChain chain;
  private final Kind<Monitor> kind;
  private final Monitor monitor;
  private final List<Service> services;
  private final Lazy<Optional<MonitorMismatch>> mismatch = new Lazy<>(this::findMismatch);
  private final Lazy<MonitorSelection> selection = new Lazy<>(this::findSelection);

  ScrapeRoute(MetricsChain chain, Kind<Monitor> kind, Monitor monitor, List<Service> services) {
    this.chain = chain;
    this.kind = kind;
    this.monitor = monitor;
    this.services = services;
  }

  Kind<Monitor> kind() {
    return kind;
  }

  Monitor object() {
    return monitor;
  }

  @Fact("The monitor")
  public Ref ref() {
    return kind.ref(monitor);
  }

  @Fact("The operator's policy that owns the monitor, and would revert a change to it")
  public Optional<Ref> policy() {
    return ManagedBy.of(ref(), monitor.metadata()).policy();
  }

  @Fact("Whether the monitor's selectors and port lead to the pods")
  public boolean connected() {
    return mismatch().isEmpty();
  }

  @Fact("The first place at which they do not")
  public Optional<MonitorMismatch> mismatch() {
    return mismatch.get();
  }

  @Fact("How the Prometheus that comes closest to selecting the monitor sees it")
  public MonitorSelection selection() {
    return selection.get();
  }

  private MonitorSelection findSelection() {
    return MonitorSelection.closest(
        chain.controller(), kind, monitor.namespace(), monitor.labels());
  }

  private Optional<MonitorMismatch> findMismatch() {
    String namespace = chain.controller().namespace();
    if (!monitor.looksIn(namespace)) {
      List<String> names = monitor.spec().namespaceSelector().matchNames();
      return Optional.of(
          MonitorMismatch.setting(
              "it looks only in "
                  + Words.list(names.isEmpty() ? List.of(monitor.namespace()) : names)
                  + ", and the exporter runs in "
                  + namespace,
              ref(),
              "/spec/namespaceSelector",
              Tree.texts(Stream.concat(names.stream(), Stream.of(namespace)).toList())
                  .under("matchNames")));
    }
    return kind.equals(Kinds.POD_MONITOR) ? towardsPods() : towardsServices();
  }

  private Optional<MonitorMismatch> towardsPods() {
    Map<String, String> labels = chain.controller().object().spec().template().metadata().labels();
    if (!monitor.spec().selector().matches(labels)) {
      return Optional.of(wrongSelector("pods", chain.podLabels()));
    }
    List<Monitor.Endpoint> endpoints = monitor.spec().podMetricsEndpoints();
    if (endpoints.stream()
        .map(ScrapeRoute::portOf)
        .anyMatch(port -> port.isEmpty() || chain.settings().declares(port))) {
      return Optional.empty();
    }
    Tree port =
        chain.settings().container().ports().stream()
            .map(Container.Port::name)
            .filter(name -> !name.isEmpty())
            .findFirst()
            .map(name -> Tree.mapping().with("port", name))
            .orElse(Tree.of(chain.port()).under("portNumber"));
    return Optional.of(
        wrongPort("podMetricsEndpoints", endpoints, "the pods do not declare", port));
  }

  private Optional<MonitorMismatch> towardsServices() {
    if (services.isEmpty()) {
      return Optional.of(
          new MonitorMismatch("no Service selects the exporter's pods", ref(), Optional.empty()));
    }
    List<Optional<MonitorMismatch>> results =
        services.stream()
            .filter(service -> monitor.spec().selector().matches(service.labels()))
            .map(this::through)
            .toList();
    if (!results.isEmpty()) {
      return results.contains(Optional.<MonitorMismatch>empty())
          ? Optional.empty()
          : results.get(0);
    }
    Service service = services.get(0);
    Map<String, String> labels = MonitorManifests.lasting(service.labels());
    return Optional.of(
        labels.isEmpty()
            ? MonitorMismatch.setting(
                "it selects "
                    + monitor.spec().selector()
                    + ", and Service "
                    + service.name()
                    + " has no labels",
                Kinds.SERVICE.ref(service),
                "/metadata/labels",
                MonitorSelection.labelsToMeet(monitor.spec().selector(), service.labels()))
            : wrongSelector("Service " + service.name(), labels));
  }

  private Optional<MonitorMismatch> through(Service service) {
    Ref ref = Kinds.SERVICE.ref(service);
    if (!ScrapeRoutes.serves(service, chain.controller())) {
      return Optional.of(
          MonitorMismatch.setting(
              "Service "
                  + service.name()
                  + " selects "
                  + LabelSelector.of(service.spec().selector())
                  + ", and the pods have "
                  + LabelSelector.of(chain.podLabels()),
              ref,
              "/spec/selector",
              MonitorManifests.tree(chain.podLabels())));
    }
    List<Monitor.Endpoint> endpoints = monitor.spec().endpoints();
    if (endpoints.stream()
        .anyMatch(
            each ->
                each.port().isEmpty()
                    && (each.targetPort().isEmpty()
                        || chain.settings().declares(each.targetPort())))) {
      return Optional.empty();
    }
    List<Service.Port> ports = service.spec().ports();
    List<Service.Port> named =
        ports.stream()
            .filter(
                port ->
                    endpoints.stream()
                        .anyMatch(
                            each -> !each.port().isEmpty() && each.port().equals(port.name())))
            .toList();
    if (named.stream().anyMatch(chain::leadsToIt)) {
      return Optional.empty();
    } else if (!named.isEmpty()) {
      return Optional.of(
          MonitorMismatch.setting(
              "Service "
                  + service.name()
                  + " sends port "
                  + named.get(0).name()
                  + " to "
                  + MetricsChain.targetOf(named.get(0))
                  + ", and the exporter listens on "
                  + chain.port(),
              ref,
              "/spec/ports/" + ports.indexOf(named.get(0)) + "/targetPort",
              Tree.of(chain.port())));
    }
    return Optional.of(unknownPortName(service));
  }

  private MonitorMismatch unknownPortName(Service service) {
    List<Monitor.Endpoint> endpoints = monitor.spec().endpoints();
    String name = chain.portName(service);
    if (name.isEmpty()
        && !service.spec().ports().isEmpty()
        && !endpoints.isEmpty()
        && endpoints.get(0).port().matches(".*[a-z].*")) {
      return MonitorMismatch.setting(
          "it refers to port "
              + endpoints.get(0).port()
              + ", and the port of Service "
              + service.name()
              + " has no name",
          Kinds.SERVICE.ref(service),
          "/spec/ports/0/name",
          Tree.of(endpoints.get(0).port()));
    }
    return name.isEmpty()
        ? wrongPort(
            "endpoints",
            endpoints,
            "Service " + service.name() + " does not have",
            Tree.of(chain.port()).under("targetPort"))
        : wrongPort(
            "endpoints",
            endpoints,
            "Service " + service.name() + " calls " + name,
            Tree.of(name).under("port"));
  }

  private MonitorMismatch wrongSelector(String what, Map<String, String> labels) {
    return MonitorMismatch.setting(
        "it selects "
            + monitor.spec().selector()
            + ", and the labels of the exporter's "
            + what
            + " are "
            + LabelSelector.of(labels),
        ref(),
        "/spec/selector",
        MonitorManifests.tree(labels).under("matchLabels"));
  }

  /** The endpoint keeps its other settings, such as its interval and its TLS. */
  private MonitorMismatch wrongPort(
      String list, List<Monitor.Endpoint> endpoints, String which, Tree port) {
    if (endpoints.isEmpty()) {
      return MonitorMismatch.setting(
          "it has no endpoint", ref(), "/spec/" + list, new Tree.Items(List.of(port)));
    }
    Map.Entry<String, Tree> field = port.fields().entrySet().iterator().next();
    List<Tree> patch =
        new ArrayList<>(
            MonitorMismatch.adding("/spec/" + list + "/0/" + field.getKey(), field.getValue())
                .items());
    if (!field.getKey().equals("port") && !endpoints.get(0).port().isEmpty()) {
      patch.add(Tree.mapping().with("op", "remove").with("path", "/spec/" + list + "/0/port"));
    }
    return new MonitorMismatch(
        "it refers to port " + portOf(endpoints.get(0)) + ", which " + which,
        ref(),
        Optional.of(new Tree.Items(patch)));
  }

  private static String portOf(Monitor.Endpoint endpoint) {
    if (!endpoint.port().isEmpty()) {
      return endpoint.port();
    }
    return endpoint.portNumber() > 0
        ? Integer.toString(endpoint.portNumber())
        : endpoint.targetPort();
  }
}
