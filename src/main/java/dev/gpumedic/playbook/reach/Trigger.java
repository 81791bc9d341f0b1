package dev.gpumedic.playbook.reach;

import dev.gpumedic.change.Change;
import dev.gpumedic.change.Cordon;
import dev.gpumedic.change.CreateObject;
import dev.gpumedic.change.HoldDriverUpgrade;
import dev.gpumedic.change.HostChange;
import dev.gpumedic.change.ManualSteps;
import dev.gpumedic.change.Patch;
import dev.gpumedic.change.PatchTemplate;
import dev.gpumedic.change.RecreateWorkload;
import dev.gpumedic.change.RestartPods;
import dev.gpumedic.change.SetLabel;
import dev.gpumedic.change.SetTaint;
import dev.gpumedic.change.SetVariables;
import dev.gpumedic.change.SourceChange;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.stream.Stream;

/** What controllers see of a change. A fix and an undo both come down to these. */
public sealed interface Trigger {
  /** {@code patch} has the fields that are set, as in a merge patch. */
  record Edited(Ref target, Tree patch) implements Trigger {}

  /** A chart's values, which may reach more objects than the target. */
  record ValuesSet(Ref target, Tree values) implements Trigger {}

  /** An object is made. */
  record Created(Ref target) implements Trigger {}

  /** An object is deleted, or replaced. */
  record Deleted(Ref target) implements Trigger {}

  /** {@code node} is empty for the pods on every node. */
  record PodsDeleted(Ref controller, String node) implements Trigger {}

  /** Whether that ends containers is left to the evidence of the host. */
  record ServiceRestarted(String node, String service) implements Trigger {}

  /** A restart that is known to end every container of the node. */
  record ContainersKilled(String node, String service) implements Trigger {}

  /** {@code nodes} is empty for the user's own machine. */
  record CommandRun(List<String> nodes, String line) implements Trigger {}

  static List<Trigger> of(Change change) {
    if (change instanceof Patch patch) {
      return patch.type() == Patch.Type.JSON
          ? patch.body().items().stream()
              .flatMap(each -> ofOperation(patch.target(), each))
              .toList()
          : List.of(new Edited(patch.target(), patch.body()));
    } else if (change instanceof SetLabel label) {
      return List.of(new Edited(label.target(), label.body()));
    } else if (change instanceof PatchTemplate template) {
      return List.of(new Edited(template.target(), template.body()));
    } else if (change instanceof HoldDriverUpgrade hold) {
      return List.of(new Edited(hold.target(), hold.body()));
    } else if (change instanceof SetVariables variables) {
      return List.of(new Edited(variables.target(), variables.body()));
    } else if (change instanceof SetTaint taint) {
      return List.of(new Edited(taint.target(), taint.applyTo(Tree.mapping())));
    } else if (change instanceof Cordon cordon) {
      return List.of(new Edited(cordon.target(), cordon.applyTo(Tree.mapping())));
    } else if (change instanceof SourceChange source) {
      return source.values()
          ? List.of(new ValuesSet(source.target(), source.content()))
          : List.of();
    } else if (change instanceof CreateObject create) {
      return List.of(new Created(create.target()));
    } else if (change instanceof RecreateWorkload recreate) {
      return List.of(new Deleted(recreate.target()));
    } else if (change instanceof RestartPods restart) {
      return List.of(new PodsDeleted(restart.controller(), restart.node()));
    } else if (change instanceof HostChange host) {
      return host
          .service()
          .<Trigger>map(service -> new ServiceRestarted(host.node(), service))
          .stream()
          .toList();
    } else if (change instanceof ManualSteps manual) {
      return manual.lines().stream()
          .flatMap(String::lines)
          .filter(line -> !line.startsWith("#"))
          .<Trigger>map(line -> new CommandRun(manual.nodes(), line))
          .toList();
    }
    throw new IllegalArgumentException("Nothing works out the reach of " + change.getClass());
  }

  /** One operation of a JSON patch. An item of a list is set as a list of that item. */
  private static Stream<Trigger> ofOperation(Ref target, Tree operation) {
    if (operation.at("op").text().equals("test")) {
      return Stream.empty();
    }
    return Stream.of(
            operation.at("path").text(),
            operation.at("op").text().equals("move") ? operation.at("from").text() : "")
        .filter(pointer -> pointer.startsWith("/"))
        .map(
            pointer -> {
              String[] fields = pointer.substring(1).split("/", -1);
              Tree value = operation.at("value");
              for (int at = fields.length - 1; at >= 0; at--) {
                value =
                    fields[at].matches("-|\\d+")
                        ? new Tree.Items(List.of(value))
                        : value.under(fields[at].replace("~1", "/").replace("~0", "~"));
              }
              return new Edited(target, value);
            });
  }
}
