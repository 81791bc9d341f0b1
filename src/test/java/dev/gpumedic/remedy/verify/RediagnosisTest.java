package dev.gpumedic.remedy.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.change.Cordon;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.diagnosis.ProbePolicy;
import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.remedy.LabRemedy;
import dev.gpumedic.remedy.select.FixChoice;
import dev.gpumedic.source.archive.merge.SavedEvidence;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.Site;
import dev.gpumedic.testing.TestCluster;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RediagnosisTest {
  private static final Manifest SERVE =
      Manifest.controller(Kinds.DEPLOYMENT, "ml", "serve", "main", "server")
          .limit("nvidia.com/gpu", "1")
          .merge("spec: {replicas: 1}");

  private Snapshot evidence = tainted().with(SERVE.replica("old")).snapshot();
  private Instant now = TestCluster.NOW;

  private final Diagnostician diagnostician =
      new Diagnostician(
          Knowledge.builtIn(),
          new EvidenceSource() {
            @Override
            public Origin origin() {
              return new Origin(Origin.Sort.LIVE, "test");
            }

            @Override
            public Snapshot start() {
              return evidence;
            }

            @Override
            public Snapshot fetch(Snapshot known, Set<Need> needs) {
              return new SavedEvidence("test", evidence).fetch(known, needs);
            }
          },
          TestCluster.WORKSTATION,
          ProbePolicy.NONE);

  private final FixChoice choice =
      (FixChoice)
          FixChoice.of(
              diagnostician,
              Focus.EVERYTHING,
              "workload.taint-not-tolerated",
              Optional.empty(),
              Optional.empty());
  private final Verification verification =
      new Rediagnosis(diagnostician, choice.diagnosis(), choice.finding(), choice.fix(), () -> now);

  @Test
  void theSameFaultInAPodOfAnotherNameIsNotMended() {
    assertThat(settled(tainted().with(SERVE.replica("new"))).state())
        .isEqualTo(Verification.State.NOT_YET);
  }

  @Test
  void aMomentWithNoPodIsNotMended() {
    Verification.Check check = settled(TestCluster.of(SERVE, Manifest.gpuNode("gpu-1", 4)));

    assertThat(check.state()).isEqualTo(Verification.State.NOT_YET);
    assertThat(check.seen()).isEqualTo("deployment/ml/serve has created no pod");
  }

  @Test
  void aRunningPodIsMendedOnlyOnceItHasStayedSo() {
    TestCluster well = tainted().with(SERVE.replica("new").runningOn("gpu-1"));
    evidence = well.snapshot();
    assertThat(verification.check().state()).isEqualTo(Verification.State.NOT_YET);

    assertThat(settled(well))
        .isEqualTo(
            Verification.Check.mended(
                "workload.taint-not-tolerated is gone, and pod/ml/serve-new runs"));
  }

  @Test
  void aFailedReadIsNeverTakenForHealth() {
    assertThat(settled(tainted().denying(Kinds.POD)).state()).isEqualTo(Verification.State.NOT_YET);
  }

  @Test
  void theNextFaultIsNamed() {
    Verification.Check check =
        settled(
            Site.cluster("gpu-1")
                .with(
                    SERVE,
                    SERVE.replica("new"),
                    Manifest.gpuPod("other", "holder", 4).runningOn("gpu-1")));

    assertThat(check.state()).isEqualTo(Verification.State.UNCOVERED);
    assertThat(check.uncovered())
        .extracting(Finding::id)
        .containsExactly("workload.devices-in-use");
  }

  @Test
  void aCordonIsNotClaimedToMendAnything() {
    Verification cordon =
        new Rediagnosis(
            diagnostician,
            choice.diagnosis(),
            choice.finding(),
            LabRemedy.fix(new Cordon("gpu-1", true)));

    assertThat(cordon.check().state()).isEqualTo(Verification.State.NOT_CHECKABLE);
  }

  private Verification.Check settled(TestCluster cluster) {
    evidence = cluster.snapshot();
    verification.check();
    now = now.plusSeconds(60);
    return verification.check();
  }

  private static TestCluster tainted() {
    return TestCluster.of(SERVE, Manifest.gpuNode("gpu-1", 4).taint("team", "a", "NoSchedule"));
  }
}
