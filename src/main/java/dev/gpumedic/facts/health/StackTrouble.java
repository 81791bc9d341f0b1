package dev.gpumedic.facts.health;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Event;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.driver.DeviceSupply;
import dev.gpumedic.facts.logs.DecisiveLine;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.facts.scheduling.Scheduling;
import dev.gpumedic.facts.stack.ComponentPlacement;
import dev.gpumedic.support.Fact;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A pod's trouble as that of a part of the stack, whose pods wait for one another. */
public record StackTrouble(PodFacts pod) {
  private static final Pattern REGISTERED =
      Pattern.compile("(?i)registered (device plugin|with the kubelet)");
  private static final List<Role> STAGES =
      List.of(Role.DRIVER, Role.TOOLKIT, Role.PLUGIN, Role.VALIDATOR);

  @Fact(
      "Whether the stall of this stack pod bears on accelerators: it is not just starting, evicted, or on a dead CPU node")
  public boolean matters() {
    boolean replaced =
        pod.phase().equals("Failed")
            && pod.trouble()
                .reason()
                .matches("Evicted|NodeShutdown|Shutdown|Terminated|NodeAffinity|Preempting");
    if (replaced || starting() || isOvertakenTest()) {
      return false;
    }
    Optional<NodeFacts> node = pod.node();
    if (node.filter(NodeFacts::leaving).isPresent()) {
      return false;
    } else if (node.filter(NodeFacts::accelerated).isPresent()) {
      return pod.vendor().isPresent()
          || ComponentPlacement.plugin(node.get()).pod().equals(Optional.of(pod));
    }
    return node.map(NodeFacts::ready).orElse(false)
        && pod.vendor().isPresent()
        && pod.role() != Role.NODE_DISCOVERY;
  }

  /** Whether it is unwell in a way that bears on accelerators. */
  public boolean isUnwell() {
    if (pod.stalled()) {
      return !nodeUnreadable() && matters();
    } else if (pod.vendor().isEmpty() || PodHealth.of(pod).ailment() == Ailment.NONE) {
      return false;
    }
    Optional<String> home =
        pod.nodeName().isEmpty() ? Scheduling.of(pod).pinnedNode() : Optional.of(pod.nodeName());
    // On an impaired node, the node's finding tells of it.
    return home.isEmpty()
        || home.flatMap(pod.cluster()::node)
            .filter(node -> node.accelerated() && !DeviceSupply.impaired(node) && !node.leaving())
            .isPresent();
  }

  @Fact("Whether it or its node is new or has just restarted, and nothing has gone wrong with it")
  public boolean starting() {
    boolean young =
        pod.age().compareTo(NodeStartup.POD) < 0
            || pod.trouble().justRestarted()
            || pod.node().filter(node -> node.age().compareTo(NodeStartup.NODE) < 0).isPresent();
    return pod.stalled()
        && !pod.trouble().failing()
        && (young || isPulling())
        && pod.cluster().askFor(pod.trouble()::warnings).orElse(List.of()).stream()
            .noneMatch(
                warning ->
                    warning.source().endsWith("FailedCreatePodSandBox")
                        && warning.text().contains("runtime"));
  }

  @Fact("Whether its Node could not be read, as under a role for one namespace")
  public boolean nodeUnreadable() {
    return pod.cluster().askFor(pod::node).isEmpty();
  }

  @Fact("Its owner; for a validator's one-shot pod, the validator's DaemonSet")
  public Ref component() {
    return pod.role() != Role.VALIDATOR
        ? pod.owner()
        : neighbours().stream()
            .filter(each -> each.role() == Role.VALIDATOR)
            .map(PodFacts::owner)
            .filter(owner -> owner.is(Kinds.DAEMON_SET))
            .findFirst()
            .orElse(pod.ref());
  }

  @Fact("The stack pod that this one waits for in an init container; otherwise itself")
  public PodFacts culprit() {
    if (pod.trouble().failing() || !pod.trouble().inInit()) {
      return pod;
    }
    return neighbours().stream()
        .filter(each -> each.stalled() && STAGES.contains(each.role()))
        .min(
            Comparator.comparing((PodFacts each) -> !each.trouble().failing())
                .thenComparing(each -> each.role() == Role.PLUGIN && !each.trouble().failing())
                .thenComparing(each -> STAGES.indexOf(each.role())))
        .orElse(pod);
  }

  @Fact(
      "Its logs since a plugin last registered; for a validator, with those of the test pods that it starts")
  public List<Quote> relevantLogs() {
    List<PodFacts> pods =
        pod.role() == Role.VALIDATOR
            ? neighbours().stream()
                .filter(each -> each.role() == Role.VALIDATOR && each.stalled())
                .toList()
            : List.of(pod);
    return pod
        .cluster()
        .askForAny(pods.stream().<Supplier<List<Quote>>>map(each -> each.trouble()::logs).toList())
        .stream()
        .flatMap(List::stream)
        .map(
            log ->
                new Quote(
                    log.source(),
                    log.text()
                        .substring(
                            REGISTERED
                                .matcher(log.text())
                                .results()
                                .mapToInt(MatchResult::end)
                                .max()
                                .orElse(0))))
        .toList();
  }

  @Fact("The error with which its log ends, if it runs and has not got past one")
  public List<Quote> closingErrors() {
    if (pod.trouble().runningFor().isZero()) {
      return List.of();
    }
    return pod.cluster().askFor(this::relevantLogs).stream()
        .flatMap(DecisiveLine::closingErrorOfFirst)
        .toList();
  }

  @Fact(
      "The accelerator nodes of its vendor that lack the label which confines the vendor's plugin")
  public List<NodeFacts> unlabelledNodes() {
    return pod.vendor()
        .map(vendor -> pod.cluster().nodeIndex().unlabelled(vendor))
        .orElse(List.of());
  }

  /** A validator's one-shot pod that failed stays behind after a later try has passed. */
  private boolean isOvertakenTest() {
    return pod.role() == Role.VALIDATOR
        && !pod.owner().is(Kinds.DAEMON_SET)
        && neighbours().stream().anyMatch(each -> each.role() == Role.VALIDATOR && each.ready());
  }

  /** The stack's images are large, so a pull may outlast a pod's usual start. */
  private boolean isPulling() {
    return pod.phase().equals("Pending")
        && pod.age().compareTo(NodeStartup.NODE) < 0
        && pod.cluster().askFor(pod::events).orElse(List.of()).stream()
            .max(Comparator.comparing(Event::lastSeen))
            .filter(event -> event.reason().equals("Pulling"))
            .isPresent();
  }

  private List<PodFacts> neighbours() {
    return pod.node().map(NodeFacts::stackPods).orElse(List.of(pod));
  }
}
