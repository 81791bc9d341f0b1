package dev.gpumedic.facts.workload;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Container;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.document.Tree;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A container's startup probe, or else its liveness probe. */
public record KillingProbe(ContainerFacts container, Container.Probe probe) {
  private static final long DEFAULT_GRACE_SECONDS = 30;
  private static final long KUBELET_DELAY_SECONDS = 15;

  @Fact("Its field: startupProbe or livenessProbe")
  public String field() {
    return container.spec().startupProbe().isPresent() ? "startupProbe" : "livenessProbe";
  }

  @Fact("The seconds after the container's start at which it gives up")
  public int deadline() {
    return probe.deadline();
  }

  @Fact("The seconds between its tries")
  public int period() {
    return probe.period();
  }

  @Fact("The port that it tries, as a number where it has one; otherwise empty")
  public String port() {
    String port = probe.httpGet().or(probe::tcpSocket).map(Container.Endpoint::port).orElse("");
    return container.spec().ports().stream()
        .filter(each -> !port.isEmpty() && each.name().equals(port))
        .map(each -> Integer.toString(each.containerPort()))
        .findFirst()
        .orElse(port);
  }

  @Fact("Whether the container's last run ended about when it gives up")
  public boolean endedAtDeadline() {
    // The first try may come at once, and one that times out may last longer than the period.
    long tries = ((long) deadline() - probe.initialDelaySeconds()) / period();
    long latest =
        deadline()
            + tries * Math.max(0, probe.timeoutSeconds() - period())
            + period()
            + container.pod().spec().terminationGracePeriodSeconds().orElse(DEFAULT_GRACE_SECONDS)
            + KUBELET_DELAY_SECONDS;
    return container
        .lastEnd()
        .map(end -> Duration.between(end.startedAt(), end.finishedAt()).toSeconds())
        .filter(seconds -> seconds >= deadline() - period() - 1 && seconds <= latest)
        .isPresent();
  }

  @Fact("The pod's events about probes and kills, the newest first; none if they cannot be read")
  public List<Quote> events() {
    return container.pod().cluster().askFor(container.pod()::events).orElse(List.of()).stream()
        .filter(event -> event.reason().equals("Unhealthy") || event.reason().equals("Killing"))
        .map(
            event -> new Quote(container.pod().ref() + " event " + event.reason(), event.message()))
        .toList();
  }

  @Fact(
      "A startup probe that makes the same request for half an hour, if the request is known whole")
  public Optional<Tree> asStartupProbe() {
    return probe
        .httpGet()
        .filter(request -> request.httpHeaders().isEmpty())
        .map(request -> endpoint(request).under("httpGet"))
        .or(() -> probe.tcpSocket().map(socket -> endpoint(socket).under("tcpSocket")))
        .map(
            handler ->
                handler
                    .with("periodSeconds", Tree.of(10))
                    .with("timeoutSeconds", Tree.of(Math.max(1, probe.timeoutSeconds())))
                    .with("failureThreshold", Tree.of(Math.max(180, deadline() / 5))));
  }

  private static Tree endpoint(Container.Endpoint endpoint) {
    Tree tree =
        Tree.mapping()
            .with(
                "port",
                endpoint.port().matches("\\d{1,5}")
                    ? Tree.of(Long.parseLong(endpoint.port()))
                    : Tree.of(endpoint.port()));
    tree = endpoint.path().isEmpty() ? tree : tree.with("path", endpoint.path());
    return endpoint.scheme().isEmpty() ? tree : tree.with("scheme", endpoint.scheme());
  }
}
