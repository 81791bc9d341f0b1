package dev.gpumedic.onboard;

import dev.gpumedic.change.Fix;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.PodTrouble;
import dev.gpumedic.facts.runtime.PodRuntime;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.spec.Severity;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.source.cluster.pod.StartedPods;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** Runs the vendor's own tool in a pod that holds the node's devices. The pod is always removed. */
final class TestWorkload {
  private static final Duration POLL = Duration.ofMillis(500);

  /** The scheduler may not have seen new devices yet, and a first sandbox may fail. */
  private static final Duration STUMBLE = Duration.ofSeconds(15);

  private static final int LOG_LINES = 500;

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
    Tree metadata =
        StartedPods.metadata(
            "gpumedic-test-" + UUID.randomUUID().toString().substring(0, 8),
            bed.namespace(),
            "test");
    Ref pod;
    try {
      pod =
          bed.ledger()
              .create(
                  SampleWorkloads.test(
                      plan.sample(),
                      plan.node(),
                      metadata,
                      bed.pullSecret(),
                      options.patience().plusMinutes(5)));
    } catch (ApiError refused) {
      return notRun(
          "the API server refused its pod ("
              + refused.said()
              + "). Name another namespace with -n.");
    }
    try {
      listener.working(List.of("Running \"" + plan.vendor().test().command() + "\" in " + pod));
      return await(pod, plan);
    } finally {
      bed.ledger().delete(pod);
    }
  }

  private Result await(Ref ref, TestPlan plan) {
    Instant began = Instant.now();
    while (true) {
      Background.pause(POLL);
      Duration waited = Duration.between(began, Instant.now());
      Optional<Pod> found = bed.cluster().find(Kinds.POD, ref.namespace(), ref.name());
      if (found.isEmpty()) {
        return notRun("something deleted its pod. Run this again.");
      }
      Pod pod = found.get();
      Optional<TestOutput> output = output(pod);
      if (output.isPresent()) {
        return judge(ref, output.get(), plan);
      }
      Optional<String> trouble = trouble(ref, pod, waited.compareTo(STUMBLE) > 0);
      if (trouble.isPresent() || waited.compareTo(options.patience()) > 0) {
        return inspector
            .require(node -> TestPlan.of(node, options))
            .obstacle()
            .filter(unused -> pod.spec().nodeName().isEmpty())
            .map(TestWorkload::notRun)
            .orElseGet(
                () ->
                    explained(
                        ref,
                        "The test did not run: "
                            + trouble.orElse(
                                "its pod did not finish in "
                                    + Words.age(options.patience())
                                    + "; --wait gives it longer.")));
      }
    }
  }

  private Optional<TestOutput> output(Pod pod) {
    return pod.status().containerStatuses().stream()
        .filter(container -> container.state().waiting().isEmpty())
        .flatMap(
            container ->
                TestOutput.in(
                    bed.cluster()
                        .log(
                            new Need.Log(bed.namespace(), pod.name(), container.name(), false),
                            LOG_LINES))
                    .stream())
        .findFirst();
  }

  /** Empty while the pod may still get there. A large image takes minutes to pull. */
  private Optional<String> trouble(Ref ref, Pod pod, boolean overdue) {
    if (!overdue && !pod.isFinished()) {
      return Optional.empty();
    } else if (pod.spec().nodeName().isEmpty()) {
      return Optional.of("its pod was not scheduled.");
    }
    return inspector
        .ask(node -> trouble(node.cluster().pod(pod)))
        .value()
        .flatMap(said -> said)
        .or(() -> Optional.of(ref + " ended early.").filter(unused -> pod.isFinished()));
  }

  private static Optional<String> trouble(PodFacts pod) {
    PodTrouble trouble = pod.trouble();
    if (trouble.pullFails()) {
      return Optional.of(
          "the node cannot pull "
              + trouble.image()
              + ". Name an image that it can pull with --test-image.");
    }
    return trouble.failing() || pod.object().isFinished() || new PodRuntime(pod).lacksSandbox()
        ? Optional.of(
            "its pod failed: "
                + Stream.concat(trouble.messages().stream(), trouble.warnings().stream())
                    .findFirst()
                    .orElseGet(trouble::state)
                    .text())
        : Optional.empty();
  }

  private Result judge(Ref pod, TestOutput output, TestPlan plan) {
    String command = "\"" + plan.vendor().test().command() + "\"";
    List<String> models = output.devices(plan.vendor().test());
    if (output.exit() != 0) {
      return explained(
          pod,
          command
              + " ended with status "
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
