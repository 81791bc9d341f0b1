package dev.gpumedic.facts.operator;

import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.facts.driver.DeviceSupply;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.OperatorProduct;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.facts.operator.InstallStage.Name;
import dev.gpumedic.facts.operator.InstallStage.Progress;
import dev.gpumedic.support.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Works out each stage of an installation from the operands' statuses. */
final class StageReader {
  /** A validator fails a few times in any installation, while the toolkit restarts the runtime. */
  private static final int VALIDATOR_RETRIES = 3;

  private final NodeFacts node;
  private final OperatorProduct product;
  private final List<PodFacts> pods;

  StageReader(NodeFacts node, OperatorProduct product, List<PodFacts> pods) {
    this.node = node;
    this.product = product;
    this.pods = pods;
  }

  List<InstallStage> stages() {
    List<InstallStage> stages = new ArrayList<>();
    Optional<Name> open = Optional.empty();
    for (InstallStage stage : List.of(driver(), toolkit(), runtime(), validation(), plugin())) {
      stages.add(open.map(stage::waitingFor).orElse(stage));
      if (open.isEmpty() && stage.progress() != Progress.DONE) {
        open = Optional.of(stage.name());
      }
    }
    return List.copyOf(stages);
  }

  private InstallStage driver() {
    return unfinished(Name.DRIVER, Role.DRIVER)
        .or(
            () ->
                pods.stream()
                    .filter(pod -> isIn(pod, "driver-validation"))
                    .findFirst()
                    .map(pod -> at(Name.DRIVER, pod)))
        .orElseGet(
            () ->
                InstallStage.done(
                    Name.DRIVER,
                    withRole(Role.DRIVER).findAny().isPresent()
                        ? "the driver's pod is Ready"
                        : "left to the host"));
  }

  private InstallStage toolkit() {
    return unfinished(Name.TOOLKIT, Role.TOOLKIT)
        .orElseGet(
            () ->
                InstallStage.done(
                    Name.TOOLKIT,
                    withRole(Role.TOOLKIT).findAny().isPresent()
                        ? "the toolkit's pod is Ready"
                        : "left to the host"));
  }

  /**
   * The other operands only wait for the validator's verdict, so it alone speaks for the runtime.
   */
  private InstallStage runtime() {
    return unfinishedValidators()
        .filter(pod -> !new OperandPod(pod).started() || isIn(pod, "toolkit-validation"))
        .filter(pod -> pod.owner().is(Kinds.DAEMON_SET))
        .findFirst()
        .map(pod -> at(Name.RUNTIME, pod))
        .orElseGet(() -> InstallStage.done(Name.RUNTIME, "no validator waits for it"));
  }

  private InstallStage validation() {
    return unfinishedValidators()
        .filter(pod -> !isIn(pod, "plugin-validation"))
        // The validator only watches a one-shot pod, whose log has the error.
        .min(Comparator.comparing(pod -> pod.owner().is(Kinds.DAEMON_SET)))
        .map(pod -> at(Name.VALIDATION, pod))
        .or(() -> withoutPod(Name.VALIDATION, Role.VALIDATOR))
        .orElseGet(() -> InstallStage.done(Name.VALIDATION, "no test fails"));
  }

  private InstallStage plugin() {
    return unfinished(Name.PLUGIN, Role.PLUGIN)
        .or(() -> unfinishedValidators().findFirst().map(pod -> at(Name.PLUGIN, pod)))
        .orElseGet(
            () ->
                DeviceSupply.lacksDevices(node)
                    ? new InstallStage(
                        Name.PLUGIN,
                        Progress.WORKING,
                        Optional.empty(),
                        Optional.empty(),
                        "not all devices are advertised")
                    : InstallStage.done(
                        Name.PLUGIN,
                        Words.count(node.allocatableDevices(), "device") + " advertised"));
  }

  /** A one-shot pod that failed stays behind after the validator's next try has passed. */
  private Stream<PodFacts> unfinishedValidators() {
    return withRole(Role.VALIDATOR).anyMatch(pod -> pod.ready() && pod.owner().is(Kinds.DAEMON_SET))
        ? Stream.empty()
        : withRole(Role.VALIDATOR).filter(pod -> !pod.ready());
  }

  private Optional<InstallStage> unfinished(Name name, Role role) {
    return withRole(role)
        .filter(pod -> !pod.ready())
        .findFirst()
        .map(pod -> at(name, pod))
        .or(() -> withoutPod(name, role));
  }

  private Optional<InstallStage> withoutPod(Name name, Role role) {
    if (withRole(role).findAny().isPresent()) {
      return Optional.empty();
    }
    return node.cluster().components().stream()
        .filter(
            each ->
                each.role() == role
                    && product.made(each.object().metadata(), each.podSpec())
                    && DaemonSetEligibility.selects(node, each))
        .findFirst()
        .map(
            each -> {
              List<Taint> taints = DaemonSetEligibility.repelling(node, each);
              return new InstallStage(
                  name,
                  taints.isEmpty() ? Progress.WORKING : Progress.FAILED,
                  Optional.empty(),
                  Optional.of(each),
                  taints.isEmpty()
                      ? "no pod on the node"
                      : "no pod on the node, which is tainted "
                          + Words.list(taints.stream().map(Taint::toString).toList()));
            });
  }

  private Stream<PodFacts> withRole(Role role) {
    return pods.stream().filter(pod -> pod.role() == role);
  }

  private static boolean isIn(PodFacts pod, String initContainer) {
    return !pod.ready()
        && new OperandPod(pod).started()
        && new OperandPod(pod).initStep().equals(initContainer);
  }

  private InstallStage at(Name name, PodFacts pod) {
    // A one-shot pod is made anew for each try, so only the validator's own restarts add up.
    boolean failed =
        pod.role() == Role.VALIDATOR
            ? unfinishedValidators()
                .anyMatch(
                    each ->
                        new OperandPod(each).failed()
                            && (each.trouble().pullFails()
                                || each.trouble().restarts() >= VALIDATOR_RETRIES))
            : new OperandPod(pod).failed();
    return new InstallStage(
        name,
        failed ? Progress.FAILED : Progress.WORKING,
        Optional.of(pod),
        Optional.empty(),
        new OperandPod(pod).doing());
  }
}
