package dev.gpumedic.playbook;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.facts.logs.DecisiveLine;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What {@code explain} would say of a pod's log, for a failure that the playbooks leave without a
 * cause. No step has checked these causes against the cluster, so they are only alternatives.
 */
record KnownLines(List<Quote> evidence, List<String> causes) {
  private static final KnownLines NONE = new KnownLines(List.of(), List.of());
  private static final int MOST_LINES = 3;

  /** About a screenful. What stands further above the error is history. */
  private static final int NEAR = 4_000;

  /** Nothing, unless the cause is one that only says that no other was found. */
  static KnownLines beside(String cause, Subject subject, PlaybookRunner runner) {
    boolean own = cause.equals(Explainer.OWN_ERROR);
    if (!(subject instanceof PodFacts pod) || !(own || cause.endsWith(".unexplained"))) {
      return NONE;
    }
    Explainer explainer = new Explainer(runner.knowledge());
    List<Quote> evidence = new ArrayList<>();
    List<String> causes = new ArrayList<>();
    for (Quote log :
        runner.wording(pod, "").attempt(() -> pod.trouble().logs()).orElse(List.of())) {
      List<Explainer.Hit> hits =
          explainer.hits(failure(log.text(), own)).stream()
              .filter(hit -> !hit.causes().isEmpty())
              .limit(MOST_LINES)
              .toList();
      for (Explainer.Hit hit : hits) {
        evidence.add(new Quote(log.source(), hit.line()));
        if (!hit.means().isEmpty()) {
          evidence.add(new Quote("signature " + hit.signature(), hit.means()));
        }
        causes.addAll(hit.causes());
      }
    }
    return new KnownLines(evidence, causes);
  }

  /** The warnings that come before a program's own error say nothing of it. */
  private static String failure(String log, boolean own) {
    Optional<String> error =
        DecisiveLine.of(log).filter(DecisiveLine::endsLog).map(DecisiveLine::text);
    if (own) {
      return error.orElse("");
    }
    int at = error.map(log::lastIndexOf).filter(found -> found >= 0).orElse(log.length());
    return log.substring(log.lastIndexOf('\n', at - NEAR) + 1);
  }
}
