package dev.gpumedic.facts.workload;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Container;
import dev.gpumedic.evidence.kube.ContainerStatus;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.document.Quantity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One container of a pod, as its spec sets it up. */
public record ContainerFacts(PodFacts pod, Container spec) {
  /** An eviction ends every container, so which of them ended first says nothing. */
  public static ContainerFacts of(PodFacts pod, Supplier<Boolean> unsteady) {
    List<Container> containers = pod.spec().containers();
    if (containers.size() == 1 && pod.spec().initContainers().isEmpty()) {
      return new ContainerFacts(pod, containers.get(0));
    }
    boolean failed = unsteady.get() && pod.object().status().reason().isEmpty();
    return Stream.of(
            pod.trouble().spec().filter(unused -> failed).stream()
                .map(each -> new ContainerFacts(pod, each)),
            containers.stream()
                .map(each -> new ContainerFacts(pod, each))
                .filter(each -> each.devices() > 0),
            containers.stream().map(each -> new ContainerFacts(pod, each)))
        .flatMap(candidates -> candidates)
        .findFirst()
        .orElseThrow(() -> Unknown.because("the containers of " + pod.ref(), "its spec has none"));
  }

  @Fact("Its name")
  public String name() {
    return spec.name();
  }

  @Fact("The list in which it stands, for a patch: containers or initContainers")
  public String list() {
    return pod.spec().initContainers().contains(spec) ? "initContainers" : "containers";
  }

  @Fact("The variables that its spec gives a value. Most values are redacted")
  public Map<String, String> env() {
    Map<String, String> values = new LinkedHashMap<>();
    for (Container.Variable variable : spec.env()) {
      values.put(variable.name(), variable.value());
      variable.valueFrom().ifPresent(unused -> values.remove(variable.name()));
    }
    return values;
  }

  @Fact("The capabilities that it adds")
  public List<String> capabilities() {
    return spec.securityContext().capabilities().add();
  }

  @Fact("Its limits")
  public Map<String, Quantity> limits() {
    return spec.resources().limits();
  }

  @Fact("The volumes that it mounts")
  public List<MountedVolume> mounts() {
    return spec.volumeMounts().stream()
        .flatMap(
            mount ->
                pod.spec().volumes().stream()
                    .filter(volume -> volume.name().equals(mount.name()))
                    .map(volume -> MountedVolume.of(mount, volume)))
        .toList();
  }

  @Fact("The resource under which it asks for devices, or empty")
  public String resource() {
    return pod.devices().keySet().stream().filter(limits()::containsKey).findFirst().orElse("");
  }

  @Fact("How many devices it asks for; 0 for those of a DRA claim")
  public long devices() {
    return limits().getOrDefault(resource(), Quantity.ZERO).whole();
  }

  @Fact("Which of its devices its environment lets a program see")
  public Visibility visibility() {
    return new Visibility(this);
  }

  @Fact("The processes that its command starts, one for each device")
  public Ranks ranks() {
    return new Ranks(this);
  }

  @Fact("The probe that may kill it while it starts")
  public Optional<KillingProbe> probe() {
    return spec.startupProbe().or(spec::livenessProbe).map(probe -> new KillingProbe(this, probe));
  }

  @Fact("Its log")
  public Quote log() {
    return pod.trouble().log(name(), false);
  }

  Optional<ContainerStatus.Terminated> lastEnd() {
    return Stream.concat(
            pod.object().status().initContainerStatuses().stream(),
            pod.object().status().containerStatuses().stream())
        .filter(status -> status.name().equals(name()))
        .findFirst()
        .flatMap(ContainerStatus::lastEnd);
  }
}
