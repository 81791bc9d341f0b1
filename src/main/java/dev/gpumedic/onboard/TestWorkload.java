package dev.gpumedic.onboard;

import dev.gpumedic.change.Fix;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.spec.Severity;
import dev.gpumedic.support.Words;
import java.util.List;

/** Runs the vendor's own tool in a pod that holds the node's devices. */
final class TestWorkload {
  /** The stage's item, and the models that the tool listed if it passed. */
  record Result(StageResult item, List<String> models) {}

  private final TestEnvironment bed;
  private final NodeInspector inspector;
  private final OnboardingListener listener;
  private final OnboardingOptions options;

  TestWorkload(
      TestEnvironment bed,
      NodeInspector inspector,
      OnboardingListener listener,
      OnboardingOptions options) {
    this.bed = bed;
    this.inspector = inspector;
    this.listener = listener;
    this.options = options;
  }

  Result run(TestPlan plan) {
    if (plan.obstacle().isPresent()) {
      return notRun(plan.obstacle().get());
    }
    return new TestPod(bed, inspector, options.patience())
        .run(
            plan.sample(),
            plan.claim(),
            plan.node(),
            (pod, waited) -> {
              if (waited.isZero()) {
                listener.working(
                    List.of("Running \"" + plan.vendor().test().command() + "\" in " + pod));
              }
            },
            ending -> judge(ending, plan));
  }

  private Result judge(TestPod.Ending ending, TestPlan plan) {
    if (ending instanceof TestPod.Ran ran) {
      return judge(ran.pod(), ran.output(), plan);
    } else if (ending instanceof TestPod.Stalled stalled) {
      return inspector
          .require(node -> TestPlan.of(node, options))
          .obstacle()
          .filter(unused -> !stalled.scheduled())
          .map(TestWorkload::notRun)
          .orElseGet(() -> explained(stalled.pod(), "The test did not run: " + stalled.why()));
    }
    return notRun(((TestPod.Absent) ending).why());
  }

  private Result judge(Ref pod, TestOutput output, TestPlan plan) {
    String command = "\"" + plan.vendor().test().command() + "\"";
    List<String> models = output.devices(plan.vendor().test());
    if (output.exit() != 0) {
      return explained(
          pod,
          command
              + " exited with status "
              + output.exit()
              + " and printed "
              + output.quoted()
              + ".");
    } else if (models.size() < plan.distinct()) {
      return explained(
          pod,
          command
              + " listed "
              + Words.count(models.size(), plan.vendor().device())
              + ", not "
              + plan.distinct()
              + ".");
    }
    String seen =
        "a pod saw "
            + Words.count(models.size(), plan.vendor().device())
            + ": "
            + Words.list(models.stream().distinct().toList());
    String playbook = VendorSteps.of(plan.node()).groupPlaybook();
    if (playbook.isEmpty() || plan.distinct() < 2) {
      return new Result(StageResult.of(Stage.WORKLOAD, StageResult.State.OK, seen), models);
    }
    Diagnosis group = inspector.walk(playbook, pod);
    if (!group.findings().isEmpty()) {
      return blamed(pod, "Its " + plan.vendor().device() + "s cannot work together.", group);
    }
    boolean checked =
        group.traces().stream()
            .anyMatch(
                trace ->
                    trace.symptom() == Verdict.FAILED
                        && trace.allSteps().allMatch(step -> step.verdict() == Verdict.PASSED));
    return checked
        ? new Result(
            StageResult.of(
                Stage.WORKLOAD,
                StageResult.State.OK,
                seen + ", with distinct UUIDs, in one group, and /dev/rsd0"),
            models)
        : blocked("The NPUs' group was not checked. " + NodeInspector.sentence(group.unchecked()));
  }

  private Result explained(Ref pod, String what) {
    return blamed(pod, what, inspector.diagnose(pod));
  }

  /** A fix of the pod itself is of no use once the pod is gone. */
  private static Result blamed(Ref pod, String what, Diagnosis diagnosis) {
    return diagnosis.findings().stream()
        .filter(finding -> finding.severity() != Severity.ADVICE)
        .findFirst()
        .map(
            finding ->
                new Result(
                    new StageResult(
                        Stage.WORKLOAD,
                        StageResult.State.BLOCKED,
                        what + " " + finding.summary() + ".",
                        finding.id(),
                        finding.fixes().stream()
                            .map(Fix::commands)
                            .filter(
                                commands ->
                                    commands.stream().noneMatch(line -> line.contains(pod.name())))
                            .findFirst()
                            .orElse(List.of())),
                    List.<String>of()))
        .orElseGet(() -> blocked(what));
  }

  private static Result notRun(String why) {
    return blocked("The test did not run: " + why);
  }

  private static Result blocked(String sentence) {
    return new Result(
        StageResult.of(Stage.WORKLOAD, StageResult.State.BLOCKED, sentence), List.of());
  }
}
