package dev.gpumedic.remedy.step;

import dev.gpumedic.source.cluster.write.HostShell;
import dev.gpumedic.source.cluster.write.JobWatch;
import dev.gpumedic.source.cluster.write.NodeJob;
import dev.gpumedic.source.cluster.write.NodeScript;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Tells a node's job, which still waits for a confirmation, to put the node back now. */
public record HostRestore(NodeJob job) implements FixStep {
  @Override
  public String describe() {
    return "On " + job.node() + ", roll back the unconfirmed change now";
  }

  @Override
  public String diff() {
    return job.files().stream()
        .map(file -> RedactedDiff.diff(job.node(), file.reversed()))
        .collect(Collectors.joining());
  }

  @Override
  public Optional<String> host() {
    return Optional.of(job.node());
  }

  @Override
  public FixStep perform(ApplyContext applyContext, Consumer<FixProgress> progress) {
    NodeScript.Status end = end(applyContext, applyContext.shells().toTakeBack(job.node()));
    if (end.state() != NodeScript.State.RESTORED) {
      throw ManualRestore.unfinished(job, end);
    }
    return this;
  }

  /** How the job ends, which is as kept if it had been confirmed. It closes the shell. */
  public NodeScript.Status end(ApplyContext applyContext, HostShell shell) {
    try (JobWatch watch =
        new JobWatch(
            applyContext.shells(),
            shell,
            job.node(),
            job.id(),
            applyContext.window(),
            state -> {})) {
      return watch.recall().orElseThrow(() -> ManualRestore.outOfReach(job));
    }
  }
}
