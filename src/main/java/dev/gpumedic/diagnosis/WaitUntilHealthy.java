package dev.gpumedic.diagnosis;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.driver.DeviceSupply;
import dev.gpumedic.facts.health.SubjectSelection;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.facts.model.NodeFacts;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Diagnoses again and again until the cluster is healthy, for a pipeline that has just added nodes.
 */
public final class WaitUntilHealthy {
  private static final Duration PAUSE = Duration.ofSeconds(3);

  private final FailOnPolicy gate;
  private final Instant deadline;
  private final Consumer<String> progress;
  private String said = "";

  public WaitUntilHealthy(FailOnPolicy gate, Duration limit, Consumer<String> progress) {
    this.gate = gate;
    this.deadline = Instant.now().plus(limit);
    this.progress = progress;
  }

  /** Returns what still stood in the way when the time ran out; empty once nothing does. */
  public Optional<String> until(Diagnostician diagnostician, Focus focus) {
    while (true) {
      Optional<String> obstacle = obstacle(diagnostician, focus);

      Duration left = Duration.between(Instant.now(), deadline);
      if (obstacle.isEmpty() || left.isNegative() || !pause(obstacle.get(), left)) {
        return obstacle;
      }
    }
  }

  private Optional<String> obstacle(Diagnostician diagnostician, Focus focus) {
    Diagnosis diagnosis = diagnostician.diagnose(focus);
    Optional<Ref> absent =
        focus.targets().stream()
            .filter(target -> TargetResolver.isAbsent(target, diagnosis.snapshot()))
            .findFirst();
    if (absent.isPresent()) {
      return Optional.of(absent.get() + " does not exist yet");
    }
    List<NodeFacts> nodes = new SubjectSelection(diagnosis.facts(), focus).nodes();
    if (focus.narrowsNodes() && nodes.isEmpty()) {
      return Optional.of("no accelerator node matches " + focus.nodes() + " yet");
    }
    // A node that is still being installed is no error, and it is not ready either.
    Stream<String> installing =
        nodes.stream()
            .filter(node -> Unknown.ifKnown(() -> DeviceSupply.impaired(node)).orElse(false))
            .filter(
                node ->
                    diagnosis.findings().stream()
                        .noneMatch(finding -> gate.ignores(finding) && finding.names(node.ref())))
            .map(node -> node.name() + " does not advertise its devices yet");
    return diagnosis.findings().stream()
        .filter(gate::fails)
        .map(Finding::summary)
        .findFirst()
        .or(installing::findFirst);
  }

  private boolean pause(String obstacle, Duration left) {
    if (!obstacle.equals(said)) {
      progress.accept("Waiting: " + obstacle);
      said = obstacle;
    }
    try {
      Thread.sleep(Math.min(PAUSE.toMillis(), left.toMillis() + 1));
      return true;
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
