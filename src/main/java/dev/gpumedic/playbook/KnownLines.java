package dev.gpumedic.playbook;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.driver.DriverBlame;
import dev.gpumedic.facts.logs.DecisiveLine;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.facts.published.SubjectKind;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * What {@code explain} would say of a pod's log, for a failure that the playbooks leave without a
 * cause. No step has checked these causes against the cluster, so none is ever confirmed.
 *
 * @param likely the first line whose cause can apply to this pod or to its node
 */
record KnownLines(List<Quote> evidence, List<String> causes, Optional<Explainer.Hit> likely) {
  /** The ids of the causes that the log of any pod, or of a pod with a given role, can show. */
  @Table("log-causes")
  record LogCauses(Regex anyPod, Map<String, Regex> byRole) {
    boolean canShow(PodFacts pod, String cause) {
      Regex own = byRole.get(Words.of(pod.role()));
      return anyPod.matches(cause) || (own != null && own.matches(cause));
    }
  }

  private static final KnownLines NONE = new KnownLines(List.of(), List.of(), Optional.empty());
  private static final int MOST_LINES = 3;

  /** About a screenful. What stands further above the error is history. */
  private static final int NEAR = 4_000;

  /**
   * Nothing, unless the cause is one that only says that no other was found.
   *
   * @param weighed the signature sets that the pod's own playbooks searched, or chose not to
   */
  static KnownLines beside(
      String cause, Subject subject, PlaybookRunner runner, Supplier<Set<String>> weighed) {
    boolean own = cause.equals(Explainer.OWN_ERROR);
    if (!(subject instanceof PodFacts pod) || !(own || cause.endsWith(".unexplained"))) {
      return NONE;
    }
    Explainer explainer = new Explainer(runner.knowledge());
    List<Quote> evidence = new ArrayList<>();
    List<String> causes = new ArrayList<>();
    List<Explainer.Hit> all = new ArrayList<>();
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
        all.add(hit);
      }
    }
    return new KnownLines(
        evidence,
        causes,
        all.stream()
            .filter(hit -> canApply(hit.causes().get(0), pod, runner))
            // A team's own signature is no guess, so SiteSignatures gets to confirm it.
            .filter(hit -> own || !isIn(Set.of(SiteSignatures.SET), hit, runner))
            .filter(hit -> !isIn(weighed.get(), hit, runner))
            .findFirst());
  }

  private static boolean isIn(Set<String> sets, Explainer.Hit hit, PlaybookRunner runner) {
    return sets.stream()
        .flatMap(set -> runner.knowledge().signatures(set).stream())
        .anyMatch(signature -> signature.name().equals(hit.signature()));
  }

  /** A host that was read has answered for itself, and a pod that never failed blames nothing. */
  private static boolean canApply(String cause, PodFacts pod, PlaybookRunner runner) {
    boolean ofNode = runner.knowledge().requireCause(cause).isFor(SubjectKind.NODE);
    return pod.cluster().vendors().tables().get(LogCauses.class).canShow(pod, cause)
        && (pod.inStack() || pod.trouble().exitCode() >= 0)
        && (!ofNode
            || (!DriverBlame.outlived(pod.trouble())
                && Unknown.ifKnown(pod::node)
                    .flatMap(node -> node)
                    .filter(
                        node -> Unknown.ifKnown(node::accelerated).orElse(false) && !node.probed())
                    .isPresent()));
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
