package dev.gpumedic.playbook.reach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.playbook.spec.ChangeRecipe;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.TestCluster;
import java.lang.reflect.RecordComponent;
import java.util.List;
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

  private static boolean isKnown(Trigger trigger) {
    return ReachAnalysis.of(List.of(trigger), TestCluster.of().facts(), Set.of(), unknown -> {})
        .isKnown();
  }
}
