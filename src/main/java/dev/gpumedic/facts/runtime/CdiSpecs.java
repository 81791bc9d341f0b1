package dev.gpumedic.facts.runtime;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.facts.model.HostFacts;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Malformed;
import java.util.List;

/** Describes the CDI specifications on a host. */
final class CdiSpecs {
  private record Spec(String kind, List<Device> devices) {}

  private record Device(String name) {}

  private CdiSpecs() {}

  static List<Quote> on(HostFacts host) {
    List<Quote> specs =
        host.files().entrySet().stream()
            .filter(file -> file.getKey().matches("(/etc|/var/run|/run)/cdi/.*"))
            .map(file -> new Quote(host.source(file.getKey()), describe(file.getValue())))
            .toList();
    return specs.isEmpty()
        ? List.of(new Quote(host.source("/etc/cdi, /var/run/cdi"), "no CDI specification"))
        : specs;
  }

  private static String describe(String text) {
    try {
      Spec spec = Documents.read(text, Spec.class);
      return spec.kind()
          + " has "
          + (spec.devices().isEmpty()
              ? "no device"
              : Words.list(spec.devices().stream().map(Device::name).toList()));
    } catch (Malformed malformed) {
      return "it does not parse: " + malformed.getMessage();
    }
  }
}
