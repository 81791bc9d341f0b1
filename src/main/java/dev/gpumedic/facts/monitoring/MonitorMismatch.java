package dev.gpumedic.facts.monitoring;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Optional;

/** Where a monitor, a Service and the pods disagree, and the edit that ends it. */
public record MonitorMismatch(
    @Fact("What disagrees, in a sentence") String problem,
    @Fact("The object to edit") Ref target,
    @Fact("A JSON patch of that object; absent where a Service must be created instead")
        Optional<Tree> patch) {
  static MonitorMismatch setting(String problem, Ref target, String path, Tree value) {
    return new MonitorMismatch(problem, target, Optional.of(adding(path, value)));
  }

  /** A JSON patch, which unlike a merge patch replaces a whole selector. */
  static Tree adding(String path, Tree value) {
    return new Tree.Items(
        List.of(Tree.mapping().with("op", "add").with("path", path).with("value", value)));
  }
}
