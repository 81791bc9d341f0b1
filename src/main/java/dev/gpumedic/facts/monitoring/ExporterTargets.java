package dev.gpumedic.facts.monitoring;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.support.Fact;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The live targets that are an exporter's Ready pods. */
public final class ExporterTargets {
  private record Scrape(Ref prometheus, PodFacts pod, ScrapeTargets.Target target) {
    boolean is(String health) {
      return target.health().equals(health);
    }
  }

  /** Prometheus may still show the last scrape of a pod's previous start. */
  private static final Duration SETTLING = Duration.ofMinutes(2);

  private static final int QUOTED = 3;

  private final MetricsChain chain;
  private final List<Scrape> scrapes = new ArrayList<>();

  ExporterTargets(MetricsChain chain, List<Scrapers.Listing> listings) {
    this.chain = chain;
    Map<String, PodFacts> byName = new HashMap<>();
    Map<String, PodFacts> byHost = new HashMap<>();
    for (PodFacts pod : chain.readyPods()) {
      byName.put(pod.name(), pod);
      byHost.put(pod.object().status().podIP(), pod);
    }
    for (Scrapers.Listing listing : listings) {
      for (ScrapeTargets.Target target : listing.targets()) {
        podOf(target, byName, byHost)
            .ifPresent(pod -> scrapes.add(new Scrape(listing.service(), pod, target)));
      }
    }
  }

  @Fact("Whether a Prometheus has one of the pods as a target")
  public boolean found() {
    return !scrapes.isEmpty();
  }

  @Fact("Whether a Prometheus scrapes one of them with success")
  public boolean up() {
    return scrapes.stream().anyMatch(scrape -> scrape.is("up"));
  }

  @Fact("The pods that a Prometheus scrapes with success")
  public List<PodFacts> reached() {
    return scrapes.stream().filter(scrape -> scrape.is("up")).map(Scrape::pod).distinct().toList();
  }

  @Fact("The pods whose every scrape fails")
  public List<PodFacts> down() {
    return failures().map(Scrape::pod).distinct().toList();
  }

  @Fact("The error of the first failed scrape, or empty")
  public String error() {
    return failures().map(scrape -> scrape.target().lastError()).findFirst().orElse("");
  }

  @Fact("The namespace of the Prometheus that fails to scrape, or empty")
  public String scraperNamespace() {
    return failures().map(scrape -> scrape.prometheus().namespace()).findFirst().orElse("");
  }

  @Fact("The failed scrapes, or else the others, to show as evidence")
  public List<Quote> lines() {
    return (down().isEmpty() ? scrapes.stream() : failures())
        .limit(QUOTED)
        .map(
            scrape ->
                new Quote(
                    scrape.prometheus() + " targets",
                    scrape.target().scrapeUrl()
                        + " is "
                        + scrape.target().health()
                        + (scrape.target().lastError().isEmpty()
                            ? ""
                            : ": " + scrape.target().lastError())))
        .toList();
  }

  private Stream<Scrape> failures() {
    Set<PodFacts> reached = new HashSet<>(reached());
    return scrapes.stream()
        .filter(
            scrape ->
                scrape.is("down") && !reached.contains(scrape.pod()) && hasSettled(scrape.pod()));
  }

  static boolean hasSettled(PodFacts pod) {
    return Condition.find(pod.object().status().conditions(), "Ready")
        .filter(ready -> ready.lastTransitionTime().plus(SETTLING).isBefore(pod.cluster().now()))
        .isPresent();
  }

  private Optional<PodFacts> podOf(
      ScrapeTargets.Target target, Map<String, PodFacts> byName, Map<String, PodFacts> byHost) {
    String namespace = chain.controller().namespace();
    ScrapeTargets.Discovered discovered = target.discoveredLabels();
    if (!discovered.pod().isEmpty()) {
      return Optional.ofNullable(byName.get(discovered.pod()))
          .filter(unused -> discovered.namespace().equals(namespace));
    }
    String host = target.host();
    if (chain.routes().services().stream()
        .anyMatch(service -> (host + ".").startsWith(service.name() + "." + namespace + "."))) {
      return chain.readyPods().stream().findFirst();
    }
    // On the host's network its address is also the kubelet's.
    return Optional.ofNullable(byHost.get(host))
        .filter(pod -> !pod.spec().hostNetwork() || target.address().endsWith(":" + chain.port()));
  }
}
