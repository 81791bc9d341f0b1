package dev.gpumedic.facts.monitoring;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.ServicePage;
import dev.gpumedic.evidence.Snapshot;
import java.util.List;
import java.util.Optional;

/** Chooses among Services that all lead to the same page. */
final class ServiceChoice {
  private ServiceChoice() {}

  /** One that has answered, or else the next that has not been tried, or else the first. */
  static Optional<Need.Http> choose(
      Snapshot snapshot, String namespace, List<String> services, ServicePage page) {
    List<Need.Http> needs =
        services.stream().map(service -> new Need.Http(namespace, service, page)).toList();
    return needs.stream()
        .filter(snapshot::has)
        .findFirst()
        .or(() -> needs.stream().filter(need -> snapshot.whyUnread(need).isEmpty()).findFirst())
        .or(() -> needs.stream().findFirst());
  }
}
