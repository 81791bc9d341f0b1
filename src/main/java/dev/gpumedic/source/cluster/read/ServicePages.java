package dev.gpumedic.source.cluster.read;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.ServicePage;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Service;
import dev.gpumedic.source.cluster.ApiPath;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.connect.Request;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;

/** Reads a page of a Service through the API server's proxy. */
public final class ServicePages {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private ServicePages() {}

  /** The page's path. A Service that is not known is taken to have the usual port. */
  public static String path(Need.Http need, Snapshot known) {
    return path(need, seen(need, known));
  }

  static String read(ClusterApi cluster, Need.Http need, Snapshot known) {
    Optional<Service> service =
        seen(need, known).or(() -> cluster.find(Kinds.SERVICE, need.namespace(), need.service()));
    return cluster.connection().exchange(Request.relayed(path(need, service), PATIENCE)).text();
  }

  private static Optional<Service> seen(Need.Http need, Snapshot known) {
    return known
        .inventory(Kinds.SERVICE)
        .within(new Scope.Named(need.namespace(), need.service()))
        .stream()
        .findFirst();
  }

  private static String path(Need.Http need, Optional<Service> service) {
    String target =
        service.stream()
            .flatMap(found -> found.spec().ports().stream())
            .max(Comparator.comparingInt(port -> likelihood(port, need.page())))
            .map(
                port ->
                    (port.name().startsWith("https") ? "https:" : "")
                        + need.service()
                        + ":"
                        + port.port())
            .orElse(need.service() + ":" + usualPort(need.page()));
    return ApiPath.of("v1", "services", need.namespace(), target) + "/proxy" + need.page().path();
  }

  private static int usualPort(ServicePage page) {
    return page == ServicePage.METRICS ? 9400 : 9090;
  }

  private static int likelihood(Service.Port port, ServicePage page) {
    if (port.port() == usualPort(page)) {
      return 2;
    }
    return port.name().matches(page == ServicePage.METRICS ? ".*metrics.*" : "(https?-)?web|https?")
        ? 1
        : 0;
  }
}
