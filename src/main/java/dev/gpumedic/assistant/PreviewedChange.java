package dev.gpumedic.assistant;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.remedy.Remedy;
import dev.gpumedic.remedy.preview.Preview;
import dev.gpumedic.remedy.step.FixOutcome;
import dev.gpumedic.remedy.step.FixProgress;
import dev.gpumedic.remedy.verify.Verification;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** A previewed fix or undo, bound to the cluster on which it was previewed. */
public final class PreviewedChange {
  private final Remedy remedy;
  private final Preview preview;
  private final Verification verification;
  private final List<Ref> targets;
  private final Optional<Finding> finding;
  private final List<FixProgress> progress = new CopyOnWriteArrayList<>();

  PreviewedChange(
      Remedy remedy,
      Preview preview,
      Verification verification,
      List<Ref> targets,
      Optional<Finding> finding) {
    this.remedy = remedy;
    this.preview = preview;
    this.verification = verification;
    this.targets = targets;
    this.finding = finding;
  }

  public Preview preview() {
    return preview;
  }

  /** What has happened since it was confirmed. */
  public List<FixProgress> progress() {
    return List.copyOf(progress);
  }

  /** Empty for an undo. */
  Optional<Finding> finding() {
    return finding;
  }

  FixOutcome apply(Runnable changed) {
    return remedy.apply(
        preview,
        verification,
        step -> {
          progress.add(step);
          changed.run();
        });
  }

  boolean outdates(Need need) {
    return !(need instanceof Need.OnHost host) || targets.contains(Ref.node(host.node()));
  }
}
