package dev.gpumedic.facts.fabric;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.facts.model.HostFacts;
import java.util.List;

/** One error counter of one RDMA port. */
record PortCounter(String source, String port, String name, long count) {
  /** Every port counts a few errors while its link trains. */
  private static final int MANY_TIMES = 10;

  /** Unknown if the host script did not look for them. */
  static List<PortCounter> of(HostFacts host, String name) {
    return host.glob(RdmaPort.FOLDER + "/*/ports/*/counters/" + name).stream()
        .filter(file -> file.text().strip().matches("\\d{1,15}"))
        .map(
            file ->
                new PortCounter(
                    host.source(file.path()),
                    file.path()
                        .substring(RdmaPort.FOLDER.length() + 1, file.path().indexOf("/counters/"))
                        .replace("/ports/", " port "),
                    name,
                    Long.parseLong(file.text().strip())))
        .toList();
  }

  /** Whether it is far above every port of most like nodes. */
  boolean standsOut(List<List<PortCounter>> twins) {
    return 2
            * twins.stream()
                .filter(
                    twin ->
                        !twin.isEmpty()
                            && twin.stream().allMatch(other -> other.count() * MANY_TIMES < count))
                .count()
        > twins.size();
  }

  Quote quote() {
    return new Quote(
        source,
        "%s has a %s count of %d; that is over %d times the count on similar nodes"
            .formatted(port, name, count, MANY_TIMES));
  }
}
