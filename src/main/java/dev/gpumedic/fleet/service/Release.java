package dev.gpumedic.fleet.service;

import dev.gpumedic.change.Fix;
import dev.gpumedic.change.Risk;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.FailOnPolicy;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.diagnosis.Unchecked;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.intent.CordonOwnership;
import dev.gpumedic.facts.intent.FailedTest;
import dev.gpumedic.facts.intent.QuarantineRecord;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.fleet.CareJournal;
import dev.gpumedic.fleet.exercise.DeviceTest;
import dev.gpumedic.fleet.exercise.DeviceTestPlan;
import dev.gpumedic.fleet.exercise.DeviceTestReport;
import dev.gpumedic.onboard.NodeInspector;
import dev.gpumedic.playbook.spec.Severity;
import dev.gpumedic.remedy.Remedy;
import dev.gpumedic.remedy.journal.JournalEntry;
import dev.gpumedic.remedy.preview.Preview;
import dev.gpumedic.remedy.select.Proposal;
import dev.gpumedic.remedy.step.FixOutcome;
import dev.gpumedic.remedy.verify.Verification;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Returns a node from gpumedic's own quarantine. The uncordon is the last step, and one write. */
public final class Release {
  /** What the quarantine itself looks like to a diagnosis. */
  private static final Set<String> OWN_CAUSES = Set.of("node.quarantined", "node.cordoned");

  /**
   * What it would do.
   *
   * @param staysCordoned whether the node has a cordon from before the quarantine
   */
  public record Plan(
      String node,
      QuarantineRecord record,
      boolean staysCordoned,
      Preview uncordon,
      DeviceTestPlan test) {}

  /**
   * How it ended.
   *
   * @param findings those that keep the node out of service
   * @param test empty if the diagnosis had refused the release already
   */
  public record Result(
      boolean released, String summary, List<Finding> findings, Optional<DeviceTestReport> test) {}

  private final Remedy remedy;
  private final NodeInspector inspector;
  private final DeviceTest test;
  private final CareJournal journal;
  private final FailOnPolicy accepted;

  public Release(
      Remedy remedy,
      NodeInspector inspector,
      DeviceTest test,
      CareJournal journal,
      FailOnPolicy accepted) {
    this.remedy = remedy;
    this.inspector = inspector;
    this.test = test;
    this.journal = journal;
    this.accepted = accepted;
  }

  /**
   * It changes nothing.
   *
   * @throws Failure unless the quarantine is ours alone, and the test is as deep as any that failed
   */
  public Plan plan() {
    NodeFacts node = inspector.require(facts -> facts);
    QuarantineRecord record = ownQuarantine(node);
    return new Plan(
        node.name(),
        record,
        record.cordonedBefore() && node.cordoned(),
        uncordon(record, node),
        test.plan());
  }

  public Result run(Plan plan, Consumer<String> progress) {
    Ref ref = Ref.node(plan.node());
    JournalEntry entry =
        journal.begin(
            "release", "Checks before the release of " + plan.node(), List.of(ref), Risk.SAFE);
    progress.accept("Diagnosing " + plan.node());
    Diagnosis diagnosis = inspector.diagnose(ref);
    Optional<String> refusal = refusal(diagnosis, plan.node());
    Optional<DeviceTestReport> report =
        refusal.isEmpty() ? Optional.of(test.run()) : Optional.empty();
    if (report.filter(DeviceTestReport::passed).isPresent()) {
      // The test's load may have brought a fault out.
      progress.accept("Diagnosing " + plan.node() + " again");
      inspector.forgetHost();
      diagnosis = inspector.diagnose(ref);
      refusal = refusal(diagnosis, plan.node());
    }
    refusal =
        refusal.or(() -> report.filter(each -> !each.passed()).map(DeviceTestReport::summary));
    journal.end(entry, refusal.isEmpty(), refusal.orElse("passed"));
    if (refusal.isPresent()) {
      return new Result(
          false,
          plan.node() + " stays quarantined: " + refusal.get() + ".",
          faults(diagnosis, plan.node()),
          report);
    }
    NodeFacts node = inspector.require(facts -> facts);
    if (!ownQuarantine(node).equals(plan.record())) {
      return new Result(
          false,
          plan.node() + " stays quarantined: someone recorded a new reason during the test.",
          List.of(),
          report);
    }
    FixOutcome outcome =
        remedy.apply(
            uncordon(plan.record(), node), Verification.NONE.waiting(Duration.ZERO), step -> {});
    return new Result(
        outcome.succeeded(),
        outcome.succeeded() ? released(plan) : outcome.summary(),
        List.of(),
        report);
  }

  private static String released(Plan plan) {
    return plan.staysCordoned()
        ? "%s passed, and its quarantine is lifted. It stays cordoned, as it was before the quarantine; whoever cordoned it can run \"kubectl uncordon %s\"."
            .formatted(plan.node(), plan.node())
        : plan.node() + " is back in service.";
  }

  private QuarantineRecord ownQuarantine(NodeFacts node) {
    String name = node.name();
    Optional<QuarantineRecord> own = QuarantineRecord.of(node.object());
    if (own.isEmpty() && !node.cordoned()) {
      throw Failure.notDone(name + " is not quarantined.");
    }
    Optional<String> objection = CordonOwnership.objection(node.object());
    if (objection.isPresent() || own.isEmpty()) {
      throw Failure.notDone(
          objection.orElse(
                  name + " is cordoned, but not by \"gpumedic quarantine\", so it stays cordoned.")
              + " \"gpumedic test "
              + name
              + "\" can still test it.");
    }
    Optional<FailedTest> failed =
        FailedTest.on(node.object()).filter(each -> !each.isSettledBy(test.isThorough()));
    if (failed.isPresent()) {
      throw Failure.notDone(
          "%s The quick test cannot see that fault. Run \"gpumedic release %s --long\", or pass the long test first."
              .formatted(failed.get().sentence(name), name));
    }
    return own.get();
  }

  private Preview uncordon(QuarantineRecord record, NodeFacts node) {
    Fix fix =
        new Fix(
            "release",
            "Release " + node.name(),
            List.of(QuarantinePatches.lift(record, node.object())),
            List.of(),
            inspector.workstation(node));
    return remedy.preview(new Proposal(fix, "release", List.of(node.ref()), true));
  }

  /** A diagnosis that could not see the host is not a clean one. */
  private Optional<String> refusal(Diagnosis diagnosis, String node) {
    List<Finding> faults = faults(diagnosis, node);
    if (!faults.isEmpty()) {
      return Optional.of(
          "the diagnosis found "
              + Words.list(faults.stream().map(Finding::id).distinct().toList()));
    }
    Optional<Unread> host = diagnosis.snapshot().whyUnread(new Need.OnHost(node));
    return host.map(unread -> "its host could not be read: " + unread.why())
        .or(
            () ->
                diagnosis.unchecked().stream()
                    .filter(Unchecked::failed)
                    .findFirst()
                    .map(gap -> "the diagnosis could not read " + gap.what() + ": " + gap.why()));
  }

  /** Errors and warnings about the node or its stack; a user's pod may fail on its own. */
  private List<Finding> faults(Diagnosis diagnosis, String node) {
    List<Ref> own = new ArrayList<>(List.of(Ref.node(node)));
    diagnosis
        .facts()
        .node(node)
        .flatMap(facts -> Unknown.ifKnown(facts::stackPods))
        .orElse(List.of())
        .forEach(pod -> own.add(pod.ref()));
    return diagnosis.findings().stream()
        .filter(
            finding -> finding.severity() != Severity.ADVICE && !OWN_CAUSES.contains(finding.id()))
        .filter(finding -> own.stream().anyMatch(finding::names) && !accepted.ignores(finding))
        .toList();
  }
}
