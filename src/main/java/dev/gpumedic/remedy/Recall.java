package dev.gpumedic.remedy;

import dev.gpumedic.cluster.write.HostShell;
import dev.gpumedic.cluster.write.JobWatch;
import dev.gpumedic.cluster.write.NodeJob;
import dev.gpumedic.cluster.write.NodeScript;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Tells a node's job, which still waits for a confirmation, to put the node back now. */
record Recall(NodeJob job) implements Deed {
  @Override
  public String describe() {
    return "On " + job.node() + ", have the unconfirmed change put its files back now";
  }

  @Override
  public String diff() {
    return job.files().stream()
        .map(file -> Shown.diff(job.node(), file.reversed()))
        .collect(Collectors.joining());
  }

  @Override
  public Optional<String> host() {
    return Optional.of(job.node());
  }

  @Override
  public Deed perform(Bench bench, Consumer<Progress> progress) {
    NodeScript.Status end = end(bench, bench.shells().toTakeBack(job.node()));
    if (end.state() != NodeScript.State.RESTORED) {
      throw ManualRestore.unfinished(job, end);
    }
    return this;
  }

  /** How the job ends, which is as kept if it had been confirmed. It closes the shell. */
  NodeScript.Status end(Bench bench, HostShell shell) {
    try (JobWatch watch =
        new JobWatch(bench.shells(), shell, job.node(), job.id(), bench.window(), state -> {})) {
      return watch.recall().orElseThrow(() -> ManualRestore.outOfReach(job));
    }
  }
}
