package dev.gpumedic.playbook.reach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.change.Patch;
import dev.gpumedic.change.Risk;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.playbook.spec.ChangeRecipe;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.TestCluster;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Walks every built-in fix. */
class BuiltInReachTest {
  private final List<ChangeRecipe> changes =
      Knowledge.builtIn().causes().stream()
          .flatMap(cause -> cause.fixes().stream())
          .flatMap(fix -> fix.changes().stream())
          .toList();

  @Test
  void everyWayToWriteAChangeHasAReach() {
    assertThat(ChangeRecipe.class.getRecordComponents())
        .extracting(RecordComponent::getName)
        .as("a new way must come down to changes that Trigger.of knows")
        .isSubsetOf(
            "conditions",
            "target",
            "label",
            "taint",
            "untaint",
            "cordon",
            "create",
            "podSpec",
            "tolerate",
            "patch",
            "jsonPatch",
            "restart",
            "host",
            "run",
            "runOnNode");
  }

  @Test
  void everyKindThatIsCreatedIsKnown() {
    List<String> kinds =
        changes.stream()
            .flatMap(change -> change.create().stream())
            .map(manifest -> manifest.at("kind").text())
            .filter(kind -> !kind.isEmpty())
            .toList();

    assertThat(kinds)
        .isNotEmpty()
        .allMatch(kind -> isKnown(new Trigger.Created(new Ref(kind, "a", "b"))));
  }

  @Test
  void noPatchSetsAPolicyFieldWhoseResponseIsUnknown() {
    List<Tree> patches =
        changes.stream()
            .flatMap(change -> change.patch().stream())
            .filter(patch -> !patch.at("spec").isNull())
            .toList();

    assertThat(patches)
        .isNotEmpty()
        .allMatch(patch -> isKnown(new Trigger.Edited(new Ref("clusterpolicy", "", "b"), patch)));
  }

  /** What a template gives is not known here, so each has a sample of its target and its result. */
  @Test
  void everyTemplatedOrJsonPatchHasAReach() {
    Map<String, List<String>> samples =
        Map.of(
            ".*\\.counters\\.configMap", List.of("configmap/a/b", "/data/counters.csv"),
            ".*\\.selection\\.prometheus",
                List.of("prometheus/a/b", "/spec/serviceMonitorSelector/matchExpressions/-"),
            "chain\\.monitor\\.mismatch\\.target",
                List.of("servicemonitor/a/b", "/spec/endpoints/0/port"),
            "node\\.operands\\.policies.*", List.of("clusterpolicy/b", "/spec/toolkit/env/-"));
    List<String> targets =
        changes.stream()
            .filter(
                change ->
                    change.jsonPatch().isPresent()
                        || change.patch().filter(Tree.Text.class::isInstance).isPresent())
            .map(change -> change.target().text())
            .toList();

    assertThat(targets)
        .as("a new templated or JSON patch needs a sample")
        .isNotEmpty()
        .allMatch(target -> samples.keySet().stream().anyMatch(target::matches));
    for (List<String> sample : samples.values()) {
      Tree operation =
          Tree.mapping().with("op", "add").with("path", sample.get(1)).with("value", "x");
      Patch patch =
          new Patch(
              Ref.parse(sample.get(0)).orElseThrow(),
              Patch.Type.JSON,
              new Tree.Items(List.of(operation)),
              Tree.mapping(),
              Risk.RESTART);
      assertThat(Trigger.of(patch))
          .as(sample.toString())
          .isNotEmpty()
          .allMatch(BuiltInReachTest::isKnown);
    }
  }

  private static boolean isKnown(Trigger trigger) {
    return ReachAnalysis.of(List.of(trigger), TestCluster.of().facts(), Set.of(), unknown -> {})
        .isKnown();
  }
}
