package dev.gpumedic.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.playbook.PlaybookFolder;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.Site;
import dev.gpumedic.testing.TestCluster;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class NeedsLoopTest {
  private static final String ASKS_FOR_ONE_HOST =
      Site.cause("site.x", "node")
          + Site.playbook(
              "site",
              "node",
              "{ask: Q, if: \"node.name == 'a'\", ok: 'size(node.host.listing) > 1', otherwise: site.x}");

  /** Starts with nothing, as a live cluster does, and records what it is asked for. */
  private static final class OnDemand implements EvidenceSource {
    final List<Need> asked = new ArrayList<>();
    final Supplier<Snapshot> cluster;

    OnDemand(Supplier<Snapshot> cluster) {
      this.cluster = cluster;
    }

    @Override
    public Origin origin() {
      return new Origin(Origin.Sort.LIVE, "fake");
    }

    @Override
    public Snapshot start() {
      return Snapshot.at(TestCluster.NOW).build();
    }

    @Override
    public Snapshot fetch(Snapshot known, Set<Need> needs) {
      Snapshot.Builder more = known.toBuilder();
      for (Need need : needs) {
        asked.add(need);
        if (need instanceof Need.Listing listing) {
          list(listing.kind(), listing.scope(), more);
        } else if (need instanceof Need.OnHost host) {
          more.host(
              new HostEvidence(
                  host.node(),
                  Map.of(),
                  Map.of("listing", new CommandOutput("1 -rwxr-xr-x /usr/bin/runc\n", 0)),
                  Map.of(),
                  List.of()));
        } else {
          more.unread(need, Unread.unavailable("none"));
        }
      }
      return more.build();
    }

    private <T extends ApiObject> void list(Kind<T> kind, Scope scope, Snapshot.Builder into) {
      into.list(kind, scope, cluster.get().list(kind, scope));
    }
  }

  private final Snapshot healthy =
      Site.cluster("a", "b").with(Manifest.gpuPod("ml", "train", 1).runningOn("a")).snapshot();
  private final OnDemand source = new OnDemand(() -> healthy);

  @Test
  void aHealthyClusterCostsOnlyLists() {
    new Diagnostician(Knowledge.builtIn(), source, TestCluster.WORKSTATION, ProbePolicy.NONE)
        .diagnose(Focus.EVERYTHING);

    assertThat(source.asked)
        .isNotEmpty()
        .allMatch(Need.Listing.class::isInstance)
        .doesNotHaveDuplicates();
  }

  @Test
  void nothingIsProbedUnlessAllowed() {
    Diagnosis diagnosis = diagnostician(ProbePolicy.NONE).diagnose(Focus.EVERYTHING);

    assertThat(source.asked).noneMatch(Need::probes);
    assertThat(diagnosis.unchecked())
        .anyMatch(each -> each.what().contains("node/a") && each.why().contains("--probe"));
  }

  @Test
  void onlySuspectsAreProbedUnlessAllAreAskedFor() {
    diagnostician(ProbePolicy.SUSPECTS).diagnose(Focus.EVERYTHING);
    assertThat(source.asked).contains(new Need.OnHost("a")).doesNotContain(new Need.OnHost("b"));

    diagnostician(ProbePolicy.ALL).diagnose(Focus.EVERYTHING);
    assertThat(source.asked).contains(new Need.OnHost("b"));
  }

  @Test
  void aProbeThatWasHeldBackIsMadeOnceItIsAllowed() {
    Snapshot known = diagnostician(ProbePolicy.NONE).diagnose(Focus.EVERYTHING).snapshot();

    assertThat(
            Site.findings(
                diagnostician(ProbePolicy.of(Set.of("a"))).diagnose(Focus.EVERYTHING, known)))
        .hasSize(1);
  }

  @Test
  void waitingEndsWhenTheNodeArrivesAndSaysWhatItWaitsFor() {
    Snapshot empty = new TestCluster().snapshot();
    List<String> said = new ArrayList<>();
    Diagnostician diagnostician =
        new Diagnostician(
            Knowledge.builtIn(),
            new OnDemand(() -> said.isEmpty() ? empty : healthy),
            TestCluster.WORKSTATION,
            ProbePolicy.NONE);

    assertThat(
            new WaitUntilHealthy(FailOnPolicy.DEFAULT, Duration.ofMinutes(5), said::add)
                .until(diagnostician, Focus.on(List.of(Ref.node("a")))))
        .isEmpty();
    assertThat(said).containsExactly("Waiting: node/a does not exist yet");
  }

  @Test
  void waitingGivesUpWithWhatStandsInTheWay() {
    assertThat(
            new WaitUntilHealthy(FailOnPolicy.DEFAULT, Duration.ZERO, line -> {})
                .until(diagnostician(ProbePolicy.SUSPECTS), Focus.EVERYTHING))
        .contains("site.x on a");
  }

  private Diagnostician diagnostician(ProbePolicy probing) {
    return new Diagnostician(
        Knowledge.with(new PlaybookFolder(Map.of("site.yaml", ASKS_FOR_ONE_HOST))),
        source,
        TestCluster.WORKSTATION,
        probing);
  }
}
