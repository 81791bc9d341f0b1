package dev.gpumedic.assistant;

import dev.gpumedic.change.Reach;
import dev.gpumedic.change.Risk;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.remedy.Remedy;
import dev.gpumedic.remedy.journal.History;
import dev.gpumedic.remedy.preview.Confirmation;
import dev.gpumedic.remedy.preview.Preview;
import dev.gpumedic.remedy.preview.ResolvedPlan;
import dev.gpumedic.remedy.select.Proposal;
import dev.gpumedic.remedy.step.FixOutcome;
import dev.gpumedic.remedy.step.FixProgress;
import dev.gpumedic.remedy.verify.Verification;
import dev.gpumedic.testing.TestCluster;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/** Applies nothing, remembers what it was asked to, and ends when a test lets it. */
public final class FakeRemedy implements Remedy {
  public static final Reach ENDS_TWO_PODS =
      new Reach(
          List.of(
              new Reach.Effect(
                  "The driver restarts", List.of(Ref.pod("ml", "a"), Ref.pod("ml", "b")), true)),
          Set.of());

  public final List<String> applied = new CopyOnWriteArrayList<>();
  public final Semaphore mayEnd = new Semaphore(0);

  public volatile Reach reach = Reach.NONE;

  @Override
  public Preview preview(Proposal proposal) {
    return preview(proposal.fix().title(), proposal.fix().diff());
  }

  @Override
  public Preview previewUndo(Optional<String> id) {
    return preview("Undo " + id.orElseThrow(), "");
  }

  @Override
  public FixOutcome apply(
      Preview preview, Verification verification, Consumer<FixProgress> progress) {
    applied.add(preview.title());
    progress.accept(new FixProgress(FixProgress.Stage.VERIFYING, "Waiting for the plugin"));
    mayEnd.acquireUninterruptibly();
    return new FixOutcome(
        FixOutcome.Status.VERIFIED, "The symptom is gone.", Optional.of("entry-1"), "", List.of());
  }

  @Override
  public History history() {
    return new History(
        applied.stream()
            .limit(1)
            .map(
                title ->
                    new History.Item(
                        "entry-1",
                        TestCluster.NOW,
                        "prod-eu",
                        "test",
                        title,
                        List.of(),
                        Risk.RESTART,
                        applied.size() > 1 ? History.State.UNDONE : History.State.VERIFIED,
                        List.of("Patched it"),
                        applied.size() == 1))
            .toList(),
        List.of());
  }

  private Preview preview(String title, String diff) {
    return new Preview(
        title,
        Risk.RESTART,
        false,
        reach,
        "prod-eu",
        List.of(new Preview.Step("Patch it", diff, List.of("kubectl patch it"))),
        List.of(),
        List.of(),
        Preview.DryRun.ACCEPTED,
        List.of(),
        List.of(),
        Confirmation.of("prod-eu", List.of(), reach),
        ResolvedPlan.NONE);
  }
}
