package dev.gpumedic.facts.monitoring;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.health.SubjectSelection;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The chains from the exporters to Prometheus. */
public final class Monitoring {
  private final ClusterFacts cluster;
  private final Map<Ref, MetricsChain> byExporter = new ConcurrentHashMap<>();
  private final Lazy<List<MetricsChain>> chains =
      new Lazy<>(() -> among(cluster().components().stream()));
  private final Scrapers scrapers;

  private Monitoring(ClusterFacts cluster) {
    this.cluster = cluster;
    this.scrapers = new Scrapers(cluster);
  }

  public static Monitoring of(ClusterFacts cluster) {
    return cluster.analysis(Monitoring.class, () -> new Monitoring(cluster));
  }

  @Fact("One chain for each exporter's DaemonSet")
  public List<MetricsChain> chains() {
    return chains.get();
  }

  @Fact("The Prometheuses of the Prometheus Operator")
  public List<Ref> prometheuses() {
    return scrapers.operated().stream().map(Kinds.PROMETHEUS::ref).toList();
  }

  @Fact(
      "The pods that have held devices for three hours without using them, where Prometheus has the history")
  public List<Quote> idleHolders() {
    return IdleDevices.of(cluster).holders().stream().map(IdleDevices::quote).toList();
  }

  Scrapers scrapers() {
    return scrapers;
  }

  private ClusterFacts cluster() {
    return cluster;
  }

  public static List<MetricsChain> inFocus(SubjectSelection survey) {
    Monitoring monitoring = Monitoring.of(survey.cluster());
    Focus focus = survey.focus();
    if (Stream.of(Kinds.SERVICE_MONITOR, Kinds.POD_MONITOR, Kinds.PROMETHEUS)
        .anyMatch(kind -> !focus.targets(kind).isEmpty())) {
      return monitoring.chains();
    }
    Stream<ControllerFacts> ofNamedPods =
        focus.targets(Kinds.POD).isEmpty()
            ? Stream.empty()
            : survey.pods().stream()
                .filter(pod -> pod.role() == Role.EXPORTER && focus.targets().contains(pod.ref()))
                .flatMap(pod -> pod.controller().stream());
    return monitoring.among(Stream.concat(survey.controllers().stream(), ofNamedPods));
  }

  private List<MetricsChain> among(Stream<ControllerFacts> controllers) {
    return controllers
        .filter(each -> each.role() == Role.EXPORTER && each.is(Kinds.DAEMON_SET))
        .map(each -> byExporter.computeIfAbsent(each.ref(), unused -> new MetricsChain(each)))
        .distinct()
        .toList();
  }
}
