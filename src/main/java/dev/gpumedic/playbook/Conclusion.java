package dev.gpumedic.playbook;

import dev.gpumedic.change.Fix;
import dev.gpumedic.change.Workstation;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.playbook.fix.FixMaker;
import dev.gpumedic.playbook.reach.GentlestFirst;
import dev.gpumedic.playbook.spec.Cause;
import dev.gpumedic.playbook.spec.FixRecipe;
import dev.gpumedic.support.document.Located;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A cause that a step found for one subject. Findings are merged from these. */
public final class Conclusion {
  private final Cause cause;
  private final VerdictTexts wording;
  private final List<String> alternatives;
  private final Supplier<List<Quote>> stepEvidence;

  Conclusion(
      Cause cause,
      VerdictTexts wording,
      List<String> alternatives,
      Supplier<List<Quote>> stepEvidence) {
    this.cause = cause;
    this.wording = wording;
    this.alternatives = alternatives;
    this.stepEvidence = stepEvidence;
  }

  public Cause cause() {
    return cause;
  }

  public Subject subject() {
    return wording.bindings().subject();
  }

  public ClusterFacts cluster() {
    return wording.bindings().cluster();
  }

  /** The value if it is known. What it lacks is fetched if it can be, and is never unchecked. */
  public <T> Optional<T> wishing(Supplier<T> read) {
    return wording.attempt(read);
  }

  public void wishFor(Unknown unknown) {
    wording.wishFor(unknown);
  }

  /** The other causes that the evidence leaves open. None means confirmed. */
  public List<String> alternatives() {
    return alternatives;
  }

  /** The same, with these causes left open too. */
  Conclusion besides(List<String> open) {
    List<String> all =
        Stream.concat(alternatives.stream(), open.stream())
            .filter(each -> !each.equals(cause.name()))
            .distinct()
            .toList();
    return all.equals(alternatives) ? this : new Conclusion(cause, wording, all, stepEvidence);
  }

  public String summary() {
    for (Located summary : cause.summary()) {
      Optional<String> text = wording.text(summary);
      if (text.isPresent()) {
        return text.get();
      }
    }
    return subject().ref() + ": " + cause.title();
  }

  /** Where it is mended. */
  public List<Ref> subjects() {
    List<Ref> named = wording.refs(cause.subjects());
    return named.isEmpty() ? List.of(subject().ref()) : named;
  }

  public List<Ref> affected() {
    return wording.refs(cause.affected());
  }

  /** Conclusions of one cause with the same group share a finding. */
  public String group() {
    return cause.groupBy().isGiven()
        ? wording.text(cause.groupBy()).orElseGet(subject()::kin)
        : subject().kin();
  }

  public List<Quote> evidence() {
    // A crash loop ends each of its logs with the same line.
    Set<Quote> said = new HashSet<>();
    List<Quote> quotes =
        Stream.concat(stepEvidence.get().stream(), wording.quotes(cause.saw()).stream())
            .filter(quote -> said.add(cause.unexplained() ? new Quote("", quote.text()) : quote))
            .toList();
    return quotes.isEmpty() ? List.of(new Quote(subject().ref().toString(), summary())) : quotes;
  }

  /** The fixes of its whole finding, each with its reach, and the gentlest first. */
  public List<Fix> withReach(List<Fix> fixes, Collection<Ref> subjects, Collection<Ref> affected) {
    Set<Ref> named = new HashSet<>(subjects);
    named.addAll(affected);
    return new GentlestFirst(wording.bindings().cluster(), named, wording::wishFor).of(fixes);
  }

  public List<Fix> fixes(Workstation workstation) {
    Map<String, Fix> fixes = new LinkedHashMap<>();
    for (FixRecipe recipe : cause.fixes()) {
      if (!fixes.containsKey(recipe.id().text())) {
        wording
            .attempt(() -> FixMaker.make(recipe, wording.bindings(), workstation))
            .flatMap(fix -> fix)
            .ifPresent(fix -> fixes.put(fix.id(), fix));
      }
    }
    return List.copyOf(fixes.values());
  }
}
