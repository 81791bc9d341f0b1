package dev.gpumedic.facts.runtime;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.scheduling.Admission;
import dev.gpumedic.support.Fact;
import java.util.List;

/** The RuntimeClass that a controller's pods name. */
public record NamedRuntimeClass(ControllerFacts controller) {
  @Fact("Its name, or empty")
  public String name() {
    return controller.podSpec().runtimeClassName().orElse("");
  }

  @Fact("Whether it does not exist, so that the controller can create no pod")
  public boolean missing() {
    if (name().isEmpty() || !new Admission(controller).lacksPods()) {
      return false;
    }
    return Unknown.ifKnown(this::absent)
        .orElseGet(() -> !Unknown.ifKnown(this::refusals).orElse(List.of()).isEmpty() || absent());
  }

  @Fact("The API server's refusal, or else what the controller asks for")
  public List<Quote> seen() {
    return Unknown.ifKnown(this::refusals)
        .filter(refusals -> !refusals.isEmpty())
        .orElseGet(
            () -> List.of(new Quote(controller.ref().toString(), "runtimeClassName: " + name())));
  }

  @Fact(
      "The handler that such a class should have: the nodes' own name for the vendor's, if they tell")
  public String handler() {
    List<String> listed =
        controller.cluster().acceleratorNodes().stream()
            .flatMap(node -> ContainerRuntime.of(node).listed().stream())
            .distinct()
            .toList();
    return listed.contains(name())
        ? name()
        : listed.stream().filter(each -> each.startsWith(name())).findFirst().orElse(name());
  }

  private List<Quote> refusals() {
    return new Admission(controller)
        .refusals().stream()
            .filter(refusal -> refusal.text().contains("RuntimeClass \"" + name() + "\" not found"))
            .limit(1)
            .toList();
  }

  private boolean absent() {
    return controller.cluster().snapshot().list(Kinds.RUNTIME_CLASS).stream()
        .noneMatch(each -> each.name().equals(name()));
  }
}
