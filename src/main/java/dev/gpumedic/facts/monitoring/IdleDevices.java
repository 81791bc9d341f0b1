package dev.gpumedic.facts.monitoring;

import dev.gpumedic.evidence.ActivityQuery;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.ServicePage;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.scheduling.AcceleratorPods;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Malformed;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The pods that Prometheus shows to have held devices for hours without using them. */
public final class IdleDevices {
  /** Of full load. An idle device still reports a flicker now and then. */
  private static final double MOST_ACTIVITY = 0.02;

  private record Reply(String status, Data data) {}

  private record Data(List<Series> result) {}

  private record Series(Map<String, String> metric, List<String> value) {
    Ref pod() {
      String prefix = metric.containsKey("exported_pod") ? "exported_" : "";
      return Ref.pod(
          metric.getOrDefault(prefix + "namespace", metric.getOrDefault("namespace", "")),
          metric.getOrDefault(prefix + "pod", ""));
    }

    /** What is no plain number, such as NaN, does not show a device to be idle. */
    boolean isIdle() {
      return value.size() == 2
          && value.get(1).matches("\\d+(\\.\\d+)?")
          && Double.parseDouble(value.get(1)) < MOST_ACTIVITY;
    }
  }

  private final ClusterFacts cluster;
  private final Lazy<Map<Ref, Boolean>> idle = new Lazy<>(this::read);

  private IdleDevices(ClusterFacts cluster) {
    this.cluster = cluster;
  }

  public static IdleDevices of(ClusterFacts cluster) {
    return cluster.analysis(IdleDevices.class, () -> new IdleDevices(cluster));
  }

  /** Prometheus is asked only once some pod is old enough. Without its history, no pod is idle. */
  public boolean includes(PodFacts pod) {
    return pod.phase().equals("Running")
        && pod.age().compareTo(ActivityQuery.WINDOW) >= 0
        && pod.workload()
        && (!pod.devices().isEmpty() || !pod.spec().resourceClaims().isEmpty())
        && idle.get().getOrDefault(pod.ref(), false);
  }

  /** Among the pods that have been read. */
  public List<PodFacts> holders() {
    return cluster.snapshot().seen(Kinds.POD).stream()
        .filter(pod -> AcceleratorPods.include(cluster, pod.spec()))
        .map(cluster::pod)
        .filter(this::includes)
        .toList();
  }

  public static Quote quote(PodFacts pod) {
    String devices =
        Words.list(
            pod.devices().entrySet().stream()
                .map(each -> each.getValue() + " " + each.getKey())
                .toList());
    return new Quote(
        pod.ref().toString(),
        "has %s on %s, unused for at least %s"
            .formatted(
                devices.isEmpty() ? "devices" : devices,
                pod.nodeName(),
                Words.age(ActivityQuery.WINDOW)));
  }

  /** A pod that any Prometheus saw busy is not idle. */
  private Map<Ref, Boolean> read() {
    return cluster
        .askFor(
            () ->
                Monitoring.of(cluster).chains().isEmpty()
                    ? List.<Series>of()
                    : Monitoring.of(cluster)
                        .scrapers()
                        .read(ServicePage.ACTIVITY, IdleDevices::parse)
                        .stream()
                        .flatMap(List::stream)
                        .toList())
        .orElse(List.of())
        .stream()
        .collect(Collectors.toMap(Series::pod, Series::isIdle, Boolean::logicalAnd));
  }

  private static List<Series> parse(Need.Http need, String page) {
    try {
      Reply reply = Documents.read(page, Reply.class);
      return reply.status.equals("success") ? reply.data.result : List.of();
    } catch (Malformed malformed) {
      throw Unknown.because(need.describe(), "the reply is not Prometheus's");
    }
  }
}
