package dev.gpumedic.facts.operator;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Words;
import java.util.Optional;

/** One stage of an operator's installation on a node. */
public record InstallStage(
    @Fact("driver, toolkit, runtime, validation or plugin") Name name,
    @Fact("done, working, failed, or waiting for an earlier stage") Progress progress,
    @Fact("The pod that does the stage's work, or shows that it is not done")
        Optional<PodFacts> pod,
    @Fact("The DaemonSet that selects the node and has no pod there")
        Optional<ControllerFacts> absent,
    @Fact("Its state in a few words") String detail) {
  /** In the order in which they are done. */
  public enum Name {
    DRIVER,
    TOOLKIT,
    RUNTIME,
    VALIDATION,
    PLUGIN
  }

  /** How far it is. */
  public enum Progress {
    DONE,
    WORKING,
    FAILED,
    WAITING
  }

  static InstallStage done(Name name, String detail) {
    return new InstallStage(name, Progress.DONE, Optional.empty(), Optional.empty(), detail);
  }

  InstallStage waitingFor(Name earlier) {
    return new InstallStage(
        name, Progress.WAITING, pod, absent, "waits for the " + Words.of(earlier));
  }

  @Fact("Its name and state, to show as evidence")
  public Quote line() {
    return new Quote(
        pod.map(PodFacts::ref)
            .or(() -> absent.map(ControllerFacts::ref))
            .map(Ref::toString)
            .orElse("operator"),
        Words.of(name) + " stage: " + detail);
  }
}
