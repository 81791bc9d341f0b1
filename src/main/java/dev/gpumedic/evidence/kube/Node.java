package dev.gpumedic.evidence.kube;

import dev.gpumedic.support.document.Quantity;
import java.util.List;
import java.util.Map;

/** A node. */
public record Node(Meta metadata, Spec spec, Status status) implements ApiObject {
  /** What was asked of it. */
  public record Spec(boolean unschedulable, List<Taint> taints, String providerID) {}

  /** What its kubelet reports. An empty {@code runtimeHandlers} says nothing. */
  public record Status(
      Map<String, Quantity> capacity,
      Map<String, Quantity> allocatable,
      List<Condition> conditions,
      Info nodeInfo,
      List<Handler> runtimeHandlers) {}

  /** Its software. {@code bootID} changes with every boot. */
  public record Info(
      String architecture,
      String operatingSystem,
      String osImage,
      String kernelVersion,
      String containerRuntimeVersion,
      String kubeletVersion,
      String bootID) {}

  /** A handler that the running runtime has. The default one is repeated under the name "". */
  public record Handler(String name) {}

  /** Whether its kubelet has stopped reporting, so that no log or command reaches its pods. */
  public boolean isSilent() {
    return Condition.find(status.conditions(), "Ready")
        .filter(ready -> ready.status().equals("Unknown"))
        .isPresent();
  }

  /** Whether a diagnostic pod can start. It uses the host's network, so it needs no CNI plugin. */
  public boolean startsPods() {
    return Condition.find(status.conditions(), "Ready")
        .map(ready -> ready.holds() || ready.message().contains("NetworkPluginNotReady"))
        .orElse(true);
  }

  public boolean isReady() {
    return Condition.find(status.conditions(), "Ready").filter(Condition::holds).isPresent();
  }
}
