package dev.gpumedic.remedy;

import dev.gpumedic.change.Fix;
import dev.gpumedic.change.Risk;
import dev.gpumedic.remedy.journal.History;
import dev.gpumedic.remedy.preview.OfflinePreview;
import dev.gpumedic.remedy.preview.Preview;
import dev.gpumedic.remedy.select.Proposal;
import dev.gpumedic.remedy.step.FixObstacle;
import dev.gpumedic.remedy.step.FixOutcome;
import dev.gpumedic.remedy.step.FixProgress;
import dev.gpumedic.remedy.verify.Verification;
import dev.gpumedic.support.Failure;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Previews a fix from its values alone, where there is no cluster or it may not be changed. */
public final class PreviewOnlyRemedy implements Remedy {
  private final String context;
  private final String whyNot;
  private final Supplier<History> history;

  /** {@code whyNot} is a sentence, such as "This is a recording, so nothing can be changed." */
  public PreviewOnlyRemedy(String context, String whyNot, Supplier<History> history) {
    this.context = context;
    this.whyNot = whyNot;
    this.history = history;
  }

  /** For a recording, which has no history either. */
  public PreviewOnlyRemedy(String context, String whyNot) {
    this(context, whyNot, () -> new History(List.of(), List.of()));
  }

  @Override
  public Preview preview(Proposal proposal) {
    Fix fix = proposal.fix();
    return OfflinePreview.preview(
        fix,
        context,
        fix.risk() == Risk.MANUAL
            ? OfflinePreview.MANUAL
            : new FixObstacle(FixObstacle.Sort.FORBIDDEN, whyNot, ""));
  }

  @Override
  public Preview previewUndo(Optional<String> id) {
    throw Failure.usage(whyNot);
  }

  @Override
  public FixOutcome apply(
      Preview preview, Verification verification, Consumer<FixProgress> progress) {
    return new FixOutcome(FixOutcome.Status.REFUSED, whyNot, Optional.empty(), "", List.of());
  }

  @Override
  public History history() {
    return history.get();
  }
}
