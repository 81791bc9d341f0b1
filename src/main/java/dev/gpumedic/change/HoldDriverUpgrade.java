package dev.gpumedic.change;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.ShellWords;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Keeps an operator's driver upgrade off a node, with the label that the operator has for that. */
public record HoldDriverUpgrade(String node, String label) implements ObjectChange {
  /** One command for each label, however many nodes there are. */
  static List<String> commands(List<HoldDriverUpgrade> holds, Workstation workstation) {
    Map<String, List<String>> nodes =
        holds.stream()
            .collect(
                Collectors.groupingBy(
                    HoldDriverUpgrade::label,
                    LinkedHashMap::new,
                    Collectors.mapping(HoldDriverUpgrade::node, Collectors.toList())));
    return nodes.entrySet().stream()
        .map(
            each ->
                String.join(
                    " ",
                    workstation.kubectl("label", "node"),
                    ShellWords.command(each.getValue()),
                    ShellWords.quote(each.getKey() + "=true"),
                    "--overwrite"))
        .toList();
  }

  @Override
  public List<String> commands(Workstation workstation) {
    return commands(List.of(this), workstation);
  }

  @Override
  public Ref target() {
    return Ref.node(node);
  }

  @Override
  public String describe() {
    return "Hold " + target() + " back from the driver upgrade";
  }

  @Override
  public Risk risk() {
    return Risk.SAFE;
  }

  /** As a JSON merge patch. */
  public Tree body() {
    return Tree.of("true").under("metadata", "labels", label);
  }

  @Override
  public Tree applyTo(Tree object) {
    return MergePatches.plain(object, body());
  }
}
