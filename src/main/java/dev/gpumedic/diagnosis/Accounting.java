package dev.gpumedic.diagnosis;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.health.PodHealth;
import dev.gpumedic.facts.health.SubjectSelection;
import dev.gpumedic.facts.job.JobFacts;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.facts.published.SubjectKind;
import dev.gpumedic.playbook.Conclusion;
import dev.gpumedic.playbook.PlaybookRunner;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.spec.Playbook;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Sees to it that whatever is unwell is under one finding. A catch-all playbook says in its {@code
 * when} what unwell means, and runs only on the subjects that nothing has named so far.
 */
final class Accounting {
  private final SubjectSelection survey;
  private final PlaybookRunner runner;
  private final Set<Ref> named = new HashSet<>();
  private final Set<Conclusion> noted = new HashSet<>();

  Accounting(SubjectSelection survey, PlaybookRunner runner, List<Trace> traces) {
    this.survey = survey;
    this.runner = runner;
    traces.forEach(this::note);
  }

  /** The runs of the catch-all playbooks. Each leaves out what those before it have named. */
  List<Trace> rest(List<Playbook> catchAlls, LogSample sample, JobPeers peers) {
    List<Trace> traces = new ArrayList<>();
    for (Playbook playbook : catchAlls) {
      SubjectKind kind = playbook.subjectKind();
      List<Trace> runs = new ArrayList<>();
      named.addAll(peers.accountedFor(named));
      for (Subject subject : survey.askFor(() -> kind.select().apply(survey)).orElse(List.of())) {
        if (PodHealth.mayBeUnwell(subject)
            && !(subject instanceof JobFacts job
                ? peers.isAccountedFor(job, named)
                : named.contains(subject.ref()))
            && !peers.leavesOut(subject)
            && !sample.leavesOut(subject)) {
          runs.add(runner.run(playbook, subject));
        }
      }
      runs.removeIf(trace -> trace.symptom() == Verdict.PASSED);
      runs.forEach(this::note);
      traces.addAll(runs);
    }
    return traces;
  }

  /**
   * Leaves each pod and controller under one finding: the one whose subject it is, or else the
   * first that it is affected by.
   */
  static List<Finding> once(List<Finding> findings) {
    Set<Ref> taken = new HashSet<>();
    findings.stream()
        .filter(finding -> finding.cause().accountsForUnwell())
        .forEach(finding -> taken.addAll(finding.subjects()));
    List<Finding> result = new ArrayList<>();
    for (Finding finding : findings) {
      List<Ref> own = new ArrayList<>();
      for (Ref ref : finding.affected()) {
        if (!finding.cause().accountsForUnwell() || ref.namespace().isEmpty() || taken.add(ref)) {
          own.add(ref);
        }
      }
      result.add(finding.affecting(own));
    }
    return result;
  }

  private void note(Trace trace) {
    for (Trace.Lead lead : trace.leads()) {
      Conclusion conclusion = lead.conclusion();
      if (trace.playbook().catchAll() || conclusion.cause().accountsForUnwell()) {
        named.addAll(lead.affected());
        if (noted.add(conclusion)) {
          named.addAll(conclusion.subjects());
          named.addAll(conclusion.affected());
        }
      }
    }
  }
}
