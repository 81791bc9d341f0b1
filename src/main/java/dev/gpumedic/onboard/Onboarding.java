package dev.gpumedic.onboard;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.diagnosis.ProbePolicy;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.operator.Operands;
import dev.gpumedic.facts.operator.Operator;
import dev.gpumedic.facts.runtime.ContainerRuntime;
import dev.gpumedic.remedy.Remedy;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.ShellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Takes a node from bare to a verified workload. It keeps no state of its own: each stage is read
 * from the cluster, so a run resumes where the last one stopped, and a second one changes nothing.
 */
public final class Onboarding {

  private final NodeInspector inspector;
  private final OnboardingListener listener;
  private final OnboardingOptions options;
  private final Checklist checklist;
  private final StageFixer fixer;
  private final StageRunner stageRunner;
  private final Supplier<TestEnvironment> testBed;
  private final List<String> notes = new ArrayList<>();
  private List<String> models = List.of();
  private Optional<Tree> workload = Optional.empty();

  /**
   * @param refusal why no diagnostic pod may be started, if none may
   * @param testBed asked for only when the test workload runs
   * @throws Failure if there is no such node
   */
  public Onboarding(
      Diagnostician diagnostician,
      Optional<ProbePolicy> refusal,
      Remedy remedy,
      Supplier<TestEnvironment> testBed,
      String node,
      OnboardingOptions options,
      OnboardingListener listener) {
    this.inspector = new NodeInspector(diagnostician, node, refusal);
    this.listener = listener;
    this.options = options;
    this.testBed = testBed;
    this.checklist = new Checklist(listener);
    this.fixer = new StageFixer(remedy, inspector, checklist, listener, options);
    this.stageRunner = new StageRunner(inspector, checklist, fixer, listener, options);
  }

  public boolean hasJoined() {
    return inspector.joined();
  }

  public OnboardingSummary run() {
    Diagnostician.Answer<Optional<Boolean>> cpuOnly = inspector.ask(NodeFacts::cpuOnly);
    NodeProfile profile =
        inspector.require(
            node -> NodeProfile.of(node, inspector.context(), inspector.joined(), operator(node)));
    listener.began(profile);
    if (profile.vendor().isEmpty()) {
      checklist.tick(
          StageResult.of(
              Stage.HARDWARE,
              StageResult.State.BLOCKED,
              cpuOnly.value().isPresent()
                  ? profile.node() + " has no accelerator of a vendor that gpumedic knows."
                  : "Nothing marks "
                      + profile.node()
                      + " as an accelerator node. "
                      + NodeInspector.sentence(cpuOnly.unchecked())));
    } else if (host(profile) && cluster(profile) && test()) {
      isolation(profile);
      monitoring();
    }
    return checklist.summary(profile, options.dryRun(), models, List.copyOf(notes), workload);
  }

  private static String operator(NodeFacts node) {
    return node.cluster()
        .askFor(
            () ->
                Operands.of(node)
                    .operator()
                    .map(Operator::title)
                    .orElse(Operands.of(node).managed() ? "operator" : ""))
        .orElse("");
  }

  private boolean host(NodeProfile profile) {
    if (!profile.operated()) {
      return stageRunner.through(StagePlaybook.DRIVER)
          && stageRunner.through(StagePlaybook.RUNTIME);
    }
    inspector.leaveHostAlone();
    checklist.pass(Stage.HARDWARE, inspector.require(StageDetails::marked));
    return stageRunner.through(StagePlaybook.OPERATOR);
  }

  private boolean cluster(NodeProfile profile) {
    if (!profile.joined()) {
      checklist.tick(
          new StageResult(
              Stage.LABELS,
              options.dryRun() ? StageResult.State.PLANNED : StageResult.State.BLOCKED,
              profile.node()
                  + " has not joined the cluster. Join it, and run this again without --host-evidence.",
              "",
              List.of(
                  ShellWords.comment(
                      "With kubeadm, this prints the command to run on the new node:"),
                  "kubeadm token create --print-join-command")));
      return false;
    }
    // What an operator will install is not there to plan on.
    if (profile.operated() && checklist.has(StageResult.State.PLANNED)) {
      Stream.of(Stage.PLUGIN, Stage.ALLOCATABLE)
          .forEach(
              stage ->
                  checklist.tick(
                      StageResult.of(stage, StageResult.State.PLANNED, "wait for the operator")));
      return taint();
    }
    return stageRunner.through(StagePlaybook.LABELS)
        && taint()
        && stageRunner.through(StagePlaybook.PLUGIN)
        && allocatable();
  }

  private boolean taint() {
    return stageRunner.offering(
        StagePlaybook.TAINT,
        finding -> wanted(options.taint(), Stage.TAINT, finding),
        "--taint adds one");
  }

  private boolean allocatable() {
    if (checklist.has(StageResult.State.PLANNED)
        && inspector.require(NodeFacts::allocatableDevices) == 0) {
      checklist.tick(
          StageResult.of(
              Stage.ALLOCATABLE, StageResult.State.PLANNED, "wait for the devices to appear"));
      return true;
    }
    return stageRunner.through(StagePlaybook.ALLOCATABLE);
  }

  private boolean test() {
    if (options.dryRun()) {
      checklist.tick(
          StageResult.of(
              Stage.WORKLOAD,
              StageResult.State.PLANNED,
              inspector.require(
                  node ->
                      "run \""
                          + node.vendor().orElseThrow().test().command()
                          + "\" in a pod with "
                          + Words.count(options.devices(), StageDetails.device(node))
                          + ", and remove it")));
      return true;
    }
    TestPlan plan = inspector.require(node -> TestPlan.of(node, options));
    TestWorkload.Result result =
        new TestWorkload(testBed.get(), inspector, listener, options).run(plan);
    checklist.tick(result.item());
    if (!checklist.passed(Stage.WORKLOAD)) {
      return false;
    }
    models = result.models();
    workload = Optional.of(plan.sample()).filter(unused -> plan.claim().isEmpty());
    plan.claim()
        .ifPresent(
            claim ->
                notes.add(
                    "Pods get this node's devices through a ResourceClaim of the class "
                        + claim.deviceClass()
                        + "."));
    if (plan.node().cordoned()) {
      notes.add(
          "The node is cordoned, and takes no workload until: "
              + inspector.workstation(plan.node()).kubectl("uncordon", plan.node().name()));
    }
    return true;
  }

  /** Only an offer: the change must be made on all of the plugin's nodes together. */
  private void isolation(NodeProfile profile) {
    String warning =
        profile.operated()
            ? ""
            : inspector.require(
                node ->
                    VendorSteps.of(node)
                        .isolation()
                        .getOrDefault(ContainerRuntime.of(node).handler(), ""));
    if (warning.isEmpty()) {
      checklist.tick(
          StageResult.of(
              Stage.ISOLATION,
              StageResult.State.SKIPPED,
              "the vendor's stack decides which pod sees a device"));
      return;
    } else if (!checklist.passed(Stage.ALLOCATABLE)) {
      checklist.tick(
          StageResult.of(
              Stage.ISOLATION, StageResult.State.SKIPPED, "looked at once the device plugin runs"));
      return;
    }
    Diagnosis seen = inspector.walk(StagePlaybook.ISOLATION);
    seen.findings().stream()
        .findFirst()
        .ifPresentOrElse(
            finding ->
                checklist.tick(
                    new StageResult(
                        Stage.ISOLATION,
                        StageResult.State.SKIPPED,
                        warning,
                        finding.id(),
                        fixer
                            .offer(finding, seen)
                            .map(
                                fix ->
                                    Stream.concat(
                                            fix.notes().stream().map(ShellWords::comment),
                                            fix.commands().stream())
                                        .toList())
                            .orElse(List.of()))),
            () -> stageRunner.conclude(Stage.ISOLATION, seen));
  }

  private void monitoring() {
    stageRunner.offering(
        StagePlaybook.MONITORING,
        finding -> wanted(options.monitoring(), Stage.MONITORING, finding),
        "--monitoring sets it up");
    if (checklist.passed(Stage.MONITORING)) {
      Optional.of(inspector.<String>require(node -> VendorSteps.of(node).dashboards()))
          .filter(note -> !note.isEmpty())
          .ifPresent(notes::add);
    }
  }

  private boolean wanted(Optional<Boolean> flag, Stage stage, Finding finding) {
    return flag.orElseGet(
        () ->
            options.leave() == OnboardingOptions.Leave.ASK
                && listener.wants(stage, finding.summary()));
  }
}
