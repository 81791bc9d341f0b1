package dev.gpumedic.diagnosis;

import static dev.gpumedic.testing.Site.cause;
import static dev.gpumedic.testing.Site.playbook;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.Site;
import dev.gpumedic.testing.TestCluster;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FindingMergerTest {
  private static final String FAILS = "{ask: Q, ok: 'false', otherwise: %s}";

  @Test
  void theSameCauseOnManyNodesIsOneFindingWithEveryNodesFix() {
    List<Finding> findings =
        Site.findings(
            Site.cluster("a", "b", "c")
                .playbooks(
                    cause("site.x", "node") + playbook("site", "node", FAILS.formatted("site.x")))
                .diagnose());

    assertThat(findings).hasSize(1);
    assertThat(findings.get(0).subjects())
        .containsExactly(Ref.node("a"), Ref.node("b"), Ref.node("c"));
    assertThat(findings.get(0).summary()).isEqualTo("site.x on a (and 2 more nodes)");
    assertThat(findings.get(0).fixes().get(0).commands())
        .containsExactly("mend a", "mend b", "mend c");
  }

  @Test
  void podsShareAFindingOnlyWithTheirControllersOthers() {
    Manifest job =
        Manifest.controller(Kinds.JOB, "ml", "sweep", "main", "app").limit("nvidia.com/gpu", "1");
    TestCluster cluster =
        Site.cluster("a")
            .with(
                job,
                job.replica("1").runningOn("a"),
                job.replica("2").runningOn("a"),
                Manifest.gpuPod("ml", "solo", 1).runningOn("a"));

    List<Finding> findings =
        Site.findings(
            cluster
                .playbooks(
                    cause("site.x", "pod")
                        + playbook("site", "pod", "{ask: Q, ok: pod.inStack, otherwise: site.x}"))
                .diagnose());

    assertThat(findings)
        .extracting(finding -> finding.subjects().size())
        .containsExactlyInAnyOrder(2, 1);
  }

  @Test
  void aGuessFoldsIntoTheConfirmedCauseAmongItsCandidates() {
    String yaml =
        cause("site.x", "node")
            + cause("site.y", "node")
            + playbook("guess", "node", FAILS.formatted("[site.x, site.y]"))
            + playbook("proof", "node", FAILS.formatted("site.y"));

    assertThat(Site.findings(Site.cluster("a").playbooks(yaml).diagnose()))
        .singleElement()
        .matches(finding -> finding.id().equals("site.y") && finding.isConfirmed());
  }

  @Test
  void aGuessAboutAPodFoldsIntoTheNodesCauseThatAffectsIt() {
    String yaml =
        cause("site.below", "node", "")
            + cause("site.above", "pod")
            + playbook("of-node", "node", FAILS.formatted("site.below"))
            + "affects: node.stackPods\n"
            + playbook("of-pod", "pod", FAILS.formatted("[site.above, site.below]"));

    assertThat(Site.findings(Site.cluster("a").playbooks(yaml).diagnose()))
        .extracting(Finding::id)
        .containsExactly("site.below");
  }

  @Test
  void theOrderIsSeverityThenAffectedThenCause() {
    String yaml =
        cause("site.a", "node", "severity: warning")
            + cause("site.c", "node")
            + cause("site.b", "node")
            + cause("site.d", "node", "affected: node.stackPods")
            + Stream.of("a", "c", "b", "d")
                .map(id -> playbook(id, "node", FAILS.formatted("site." + id)))
                .collect(Collectors.joining());

    assertThat(Site.findings(Site.cluster("n").playbooks(yaml).diagnose()))
        .extracting(Finding::id)
        .containsExactly("site.d", "site.b", "site.c", "site.a");
  }

  @Test
  void aTargetNarrowsTheSubjects() {
    Diagnostician diagnostician =
        Site.cluster("a", "b")
            .playbooks(
                cause("site.x", "node") + playbook("site", "node", FAILS.formatted("site.x")))
            .diagnostician();

    assertThat(
            Site.findings(diagnostician.diagnose(Focus.on(List.of(Ref.node("b")))))
                .get(0)
                .subjects())
        .containsExactly(Ref.node("b"));
  }

  @Test
  void aDeniedListIsNeverHealthy() {
    assertThat(Site.cluster("a").diagnose().isIncomplete()).isFalse();
    assertThat(Site.cluster("a").denying(Kinds.POD).diagnose().isIncomplete()).isTrue();
  }

  @Test
  void aNameIsFoundInItsOnlyNamespaceAndAMistypedOneGetsAHint() {
    Diagnostician diagnostician =
        Site.cluster("gpu-1").with(Manifest.gpuPod("ml", "train", 1)).diagnostician();

    assertThat(diagnostician.resolve(List.of("po/train", "nodes/gpu-1"), Optional.empty()).value())
        .containsExactly(Ref.pod("ml", "train"), Ref.node("gpu-1"));
    assertThatThrownBy(() -> diagnostician.resolve(List.of("node/gpu1"), Optional.empty()))
        .hasMessage("There is no node/gpu1. Did you mean gpu-1?");
    assertThatThrownBy(() -> diagnostician.resolve(List.of("pod/train"), Optional.of("web")))
        .hasMessageContaining("Did you mean pod/ml/train?");
  }
}
