package dev.gpumedic.diagnosis;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.facts.operator.InstallStage;
import dev.gpumedic.facts.operator.Operands;
import dev.gpumedic.playbook.StepResult;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.spec.Layer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Sums traces up as one verdict for each layer of the stack. */
public final class StackVerdicts {
  private static final List<Verdict> WORST_FIRST =
      List.of(Verdict.FAILED, Verdict.UNKNOWN, Verdict.PASSED);

  private static final Set<Layer> ON_HOST = Set.of(Layer.HARDWARE, Layer.DRIVER);
  private static final Map<InstallStage.Name, Layer> INSTALLED =
      Map.of(InstallStage.Name.DRIVER, Layer.DRIVER, InstallStage.Name.TOOLKIT, Layer.TOOLKIT);

  private StackVerdicts() {}

  public static Map<Layer, Verdict> of(List<Trace> traces) {
    Map<Layer, Verdict> chain = new EnumMap<>(Layer.class);
    traces.stream()
        .flatMap(Trace::allSteps)
        .filter(StackVerdicts::bearsOnItsLayer)
        .forEach(
            result ->
                result
                    .step()
                    .layer()
                    .ifPresent(
                        layer -> chain.merge(layer, result.verdict(), StackVerdicts::worse)));
    traces.stream()
        .flatMap(Trace::allSteps)
        .map(StepResult::subject)
        .distinct()
        .filter(NodeFacts.class::isInstance)
        .flatMap(node -> Unknown.ifKnown(() -> Operands.of((NodeFacts) node).stage()).stream())
        .flatMap(Optional::stream)
        .forEach(stage -> unfinished(stage, chain));
    return chain;
  }

  /** Above a break, nothing counts as well. */
  public static Map<Layer, Verdict> upToBreak(Map<Layer, Verdict> chain) {
    Map<Layer, Verdict> kept = new EnumMap<>(Layer.class);
    chain.forEach(
        (layer, verdict) -> {
          if (verdict != Verdict.PASSED || !kept.containsValue(Verdict.FAILED)) {
            kept.put(layer, verdict);
          }
        });
    return kept;
  }

  /**
   * A layer passes on a check of it, never on the absence of an error: neither a log without a
   * known line nor a pod's status shows that a node's driver works.
   */
  private static boolean bearsOnItsLayer(StepResult result) {
    if (result.verdict() != Verdict.PASSED) {
      return result.verdict() != Verdict.SKIPPED;
    }
    return result.step().ok().isGiven()
        && !(result.subject() instanceof PodFacts
            && result.step().layer().filter(ON_HOST::contains).isPresent());
  }

  /** What an operator has yet to install has not passed, whichever of its checks did. */
  private static void unfinished(InstallStage stage, Map<Layer, Verdict> chain) {
    Layer layer = INSTALLED.get(stage.name());
    boolean ownPodFails =
        stage.progress() == InstallStage.Progress.FAILED
            && stage.pod().filter(pod -> pod.role() != Role.VALIDATOR).isPresent();
    if (layer != null) {
      chain.merge(layer, ownPodFails ? Verdict.FAILED : Verdict.UNKNOWN, StackVerdicts::worse);
    }
  }

  private static Verdict worse(Verdict one, Verdict other) {
    return WORST_FIRST.indexOf(one) < WORST_FIRST.indexOf(other) ? one : other;
  }
}
