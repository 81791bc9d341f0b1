package dev.gpumedic.remedy.select;

import dev.gpumedic.change.Fix;
import dev.gpumedic.change.Workstation;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.playbook.Conclusion;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A finding, and the one of its fixes that the user asked for. */
public record FixChoice(Diagnosis diagnosis, Finding finding, Fix fix) implements FindingSearch {
  /**
   * Diagnoses, and picks the fix.
   *
   * @param subject only what is mended there, or for its sake; without it, all of the finding
   * @param fixId by default the first that is offered
   * @throws Failure if there is no such fix, or more than one finding
   */
  public static FindingSearch of(
      Diagnostician diagnostician,
      Focus focus,
      String cause,
      Optional<String> subject,
      Optional<String> fixId) {
    Diagnostician.Answer<List<Ref>> named =
        diagnostician.resolve(subject.stream().toList(), focus.namespace());
    Optional<Ref> target = named.value().stream().findFirst();
    Diagnosis diagnosis =
        diagnostician.diagnose(
            new Focus(named.value(), focus.namespace(), focus.nodes()), named.facts().snapshot());
    if (target.isPresent() && matching(diagnosis, cause, target, focus).isEmpty()) {
      // Some causes are mended at one object and show only at others.
      diagnosis = diagnostician.diagnose(focus, diagnosis.snapshot());
    }
    List<Finding> found = matching(diagnosis, cause, target, focus);
    if (found.isEmpty()) {
      return NoFinding.of(diagnosis, cause, target);
    } else if (found.size() > 1) {
      throw Failure.usage(
          "%s has %d findings; name a subject: %s."
              .formatted(
                  cause,
                  found.size(),
                  Words.list(
                      found.stream().map(each -> each.subjects().get(0).toString()).toList())));
    }
    Workstation workstation = diagnostician.workstation(diagnosis.facts());
    Finding finding = narrowed(found.get(0), target, focus, diagnosis, workstation);
    return fence(target, focus, diagnosis).around(finding, fix(finding, fixId));
  }

  public Proposal proposal() {
    return Proposal.of(finding, fix);
  }

  private static List<Finding> matching(
      Diagnosis diagnosis, String cause, Optional<Ref> target, Focus focus) {
    return diagnosis.findings().stream()
        .filter(
            finding ->
                finding.subjects().stream().anyMatch(ref -> isSelected(ref, focus, diagnosis)))
        .filter(
            finding ->
                finding.id().equals(cause)
                    && target.map(ref -> concerns(finding, ref, diagnosis)).orElse(true))
        .toList();
  }

  private static boolean concerns(Finding finding, Ref ref, Diagnosis diagnosis) {
    return finding.names(ref)
        || finding.subjects().stream()
            .anyMatch(subject -> PodOwners.lasting(subject, diagnosis).equals(ref));
  }

  /**
   * A finding gathers every node with its cause, even those that only a waiting pod led to. A user
   * who names one node, or gives -l, means no other to be changed.
   */
  private static Finding narrowed(
      Finding finding,
      Optional<Ref> target,
      Focus focus,
      Diagnosis diagnosis,
      Workstation workstation) {
    Optional<Ref> only = target.filter(finding.subjects()::contains);
    Predicate<Ref> chosen =
        ref -> only.map(ref::equals).orElse(true) && isSelected(ref, focus, diagnosis);
    if (finding.subjects().stream().allMatch(chosen)) {
      return finding;
    }
    Predicate<Trace.Lead> mine =
        lead ->
            lead.conclusion().cause().name().equals(finding.id())
                && lead.conclusion().subjects().stream().anyMatch(chosen);
    List<Trace> traces =
        finding.traces().stream().filter(trace -> trace.leads().stream().anyMatch(mine)).toList();
    List<Trace.Lead> leads =
        traces.stream().flatMap(trace -> trace.leads().stream()).filter(mine).toList();
    // Of several runs that reached one subject, the surest speaks for it, as in the finding.
    List<Conclusion> conclusions =
        List.copyOf(
            leads.stream()
                .map(Trace.Lead::conclusion)
                .sorted(Comparator.comparing(each -> each.alternatives().size()))
                .collect(
                    Collectors.toMap(
                        each -> each.subject().ref(),
                        each -> each,
                        (surer, other) -> surer,
                        TreeMap::new))
                .values());
    if (conclusions.isEmpty()) {
      throw Failure.usage("There is no " + finding.id() + " finding on the nodes that -l selects.");
    }

    List<Ref> subjects =
        conclusions.stream().flatMap(each -> each.subjects().stream()).distinct().toList();
    return new Finding(
        finding.cause(),
        finding.severity(),
        conclusions.get(0).summary(),
        subjects,
        leads.stream()
            .flatMap(lead -> lead.affected().stream())
            .filter(finding.affected()::contains)
            .distinct()
            .sorted()
            .toList(),
        conclusions.get(0).evidence(),
        finding.alternatives(),
        finding.differences(),
        conclusions
            .get(0)
            .withReach(
                Fix.offered(conclusions.stream().flatMap(each -> each.fixes(workstation).stream())),
                subjects,
                finding.affected()),
        traces);
  }

  private static NodeRestriction fence(Optional<Ref> target, Focus focus, Diagnosis diagnosis) {
    Optional<Ref> named = target.filter(ref -> ref.is(Kinds.NODE));
    return new NodeRestriction(
        diagnosis,
        node -> named.map(node::equals).orElse(true) && isSelected(node, focus, diagnosis));
  }

  private static boolean isSelected(Ref ref, Focus focus, Diagnosis diagnosis) {
    return !ref.is(Kinds.NODE)
        || !focus.narrowsNodes()
        || Unknown.ifKnown(() -> diagnosis.snapshot().find(Kinds.NODE, "", ref.name()))
            .flatMap(node -> node)
            .filter(node -> focus.nodes().matches(node.labels()))
            .isPresent();
  }

  private static Fix fix(Finding finding, Optional<String> id) {
    List<String> offered = finding.fixes().stream().map(Fix::id).toList();
    return finding.fixes().stream()
        .filter(fix -> id.map(fix.id()::equals).orElse(true))
        .findFirst()
        .orElseThrow(
            () ->
                Failure.usage(
                    offered.isEmpty()
                        ? finding.id() + " has no fix without more evidence; add --probe."
                        : "%s has no fix \"%s\" here; it has %s."
                            .formatted(finding.id(), id.orElse(""), Words.list(offered))));
  }
}
