package dev.gpumedic.fleet.upgrade;

import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.facts.drift.Drift;
import dev.gpumedic.facts.driver.Driver;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.facts.operator.Operands;
import dev.gpumedic.facts.operator.Operator;
import dev.gpumedic.facts.reach.UserPods;
import dev.gpumedic.facts.stack.ManagedBy;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Regex;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Reads the versions that a node runs today. A part that nothing tells of is left out. */
final class InstalledVersions {
  private InstalledVersions() {}

  static Map<Part, Version> on(NodeFacts node) {
    Node.Info info = node.object().status().nodeInfo();
    Map<Part, Version> versions = new EnumMap<>(Part.class);
    BiConsumer<Part, String> note =
        (part, text) -> Version.in(text).ifPresent(found -> versions.putIfAbsent(part, found));
    note.accept(Part.KUBERNETES, info.kubeletVersion());
    note.accept(Part.CONTAINERD, after("containerd://", info.containerRuntimeVersion()));
    note.accept(Part.UBUNTU, after("Ubuntu ", info.osImage()));
    note.accept(Part.DRIVER, Driver.of(node).version());
    for (PodFacts pod : node.stackPods()) {
      String tag = tag(pod.spec());
      if (pod.role() == Role.DRIVER) {
        note.accept(Part.DRIVER, tag);
      } else if (pod.role() == Role.TOOLKIT) {
        note.accept(Part.TOOLKIT, tag);
        note.accept(Part.TOOLKIT_IMAGE, tag);
      }
    }
    note.accept(Part.TOOLKIT, Drift.versions(node).getOrDefault(Words.of(Part.TOOLKIT), ""));
    Operands operands = Operands.of(node);
    if (operands.managed()) {
      operands
          .operator()
          .map(Operator::controller)
          .ifPresent(
              deployment -> {
                note.accept(Part.OPERATOR, tag(deployment.podSpec()));
                note.accept(Part.OPERATOR, ManagedBy.of(deployment).chartVersion());
              });
    }
    return versions;
  }

  /** The newest compute API that the image of a pod with devices names. */
  static Optional<Version> api(NodeFacts node, Regex inImage) {
    return UserPods.usingDevicesOn(node.cluster(), List.of(node.name())).stream()
        .flatMap(pod -> pod.images().stream())
        .map(inImage.pattern()::matcher)
        .filter(match -> match.find() && match.groupCount() > 0)
        .flatMap(match -> Version.in(match.group(1)).stream())
        .max(Version::compareShared);
  }

  /** Only a tag that starts with a version counts: a digest or a commit holds digits too. */
  private static String tag(PodSpec spec) {
    String tag =
        spec.containers().get(0).image().replaceFirst("@.*", "").replaceFirst("^(.*/)?[^:]*:?", "");
    return tag.matches("v?\\d+([.-].*)?") ? tag : "";
  }

  private static String after(String prefix, String text) {
    return text.startsWith(prefix) ? text.substring(prefix.length()) : "";
  }
}
