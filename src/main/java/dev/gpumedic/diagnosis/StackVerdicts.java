package dev.gpumedic.diagnosis;

import dev.gpumedic.playbook.Trace;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.spec.Layer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Sums traces up as one verdict for each layer of the stack. */
public final class StackVerdicts {
  private static final List<Verdict> WORST_FIRST =
      List.of(Verdict.FAILED, Verdict.UNKNOWN, Verdict.PASSED);

  private StackVerdicts() {}

  public static Map<Layer, Verdict> of(List<Trace> traces) {
    Map<Layer, Verdict> chain = new EnumMap<>(Layer.class);
    traces.stream()
        .flatMap(Trace::allSteps)
        .filter(result -> result.verdict() != Verdict.SKIPPED)
        .forEach(
            result ->
                result
                    .step()
                    .layer()
                    .ifPresent(
                        layer -> chain.merge(layer, result.verdict(), StackVerdicts::worse)));
    return chain;
  }

  private static Verdict worse(Verdict one, Verdict other) {
    return WORST_FIRST.indexOf(one) < WORST_FIRST.indexOf(other) ? one : other;
  }
}
