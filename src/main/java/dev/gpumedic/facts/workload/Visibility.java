package dev.gpumedic.facts.workload;

import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.support.Fact;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.stream.Stream;

/** What a container's own environment does to its devices and to the driver's libraries. */
public record Visibility(ContainerFacts container) {
  private static final String LIBRARY_PATH = "LD_LIBRARY_PATH";

  @Fact("Whether it hides every device or sets LD_LIBRARY_PATH. It is cheap to ask")
  public boolean suspect() {
    return !container.spec().env().isEmpty()
        && (!libraryPath().isEmpty() || !hidingAll().isEmpty());
  }

  @Fact("The variables that hide all of its devices")
  public List<String> hidingAll() {
    Map<String, String> env = container.env();
    return Stream.concat(
            leaving(visible -> visible == 0),
            vendors()
                .flatMap(vendor -> vendor.hidingVariables().stream())
                .filter(each -> env.containsKey(each.name()) && each.hides(env.get(each.name())))
                .map(Vendor.Switch::name))
        .distinct()
        .toList();
  }

  @Fact("The variables that hide all or some of them")
  public List<String> hiding() {
    return Stream.concat(hidingAll().stream(), leaving(visible -> visible < container.devices()))
        .distinct()
        .toList();
  }

  @Fact("The folders of its LD_LIBRARY_PATH, if its spec sets one")
  public List<String> libraryPath() {
    return Stream.of(container.spec().variable(LIBRARY_PATH).orElse("").split(":", -1))
        .filter(folder -> !folder.isEmpty())
        .toList();
  }

  private Stream<String> leaving(LongPredicate count) {
    Map<String, String> env = container.env();
    return vendors()
        .flatMap(vendor -> vendor.ordinalVariables().stream())
        .filter(name -> env.containsKey(name) && count.test(visible(env.get(name))));
  }

  /** A DRA claim does not say whose its devices are. A container without devices hides none. */
  private Stream<Vendor> vendors() {
    if (container.devices() > 0) {
      return container.pod().cluster().vendors().ofResource(container.resource()).stream();
    }
    return container.pod().spec().resourceClaims().isEmpty()
        ? Stream.empty()
        : container.pod().cluster().vendors().all().stream();
  }

  /**
   * A container's devices are numbered from 0, and the driver reads the list only up to the first
   * item that names none. A UUID, a reference to another variable or a mask cannot be judged.
   */
  private long visible(String value) {
    long given = container.devices() > 0 ? container.devices() : Long.MAX_VALUE;
    if (!value.matches("[\\w, -]*") || value.matches("(?s).*\\w-\\w.*")) {
      return given;
    }
    return Stream.of(value.split(",", -1))
        .map(String::strip)
        .takeWhile(item -> item.matches("\\d{1,9}") && Long.parseLong(item) < given)
        .count();
  }
}
