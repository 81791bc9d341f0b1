package dev.gpumedic.facts.operator;

import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.health.SubjectSelection;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.OperatorProduct;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The vendors' operators. */
public final class Operators {
  /** How long a healthy installation may take. */
  static final Duration PATIENCE = Duration.ofMinutes(20);

  private final ClusterFacts cluster;
  private final Map<Ref, Operator> byDeployment = new ConcurrentHashMap<>();
  private final Lazy<List<Operator>> installed = new Lazy<>(this::findInstalled);

  private Operators(ClusterFacts cluster) {
    this.cluster = cluster;
  }

  public static Operators of(ClusterFacts cluster) {
    return cluster.analysis(Operators.class, () -> new Operators(cluster));
  }

  @Fact("The operators that run here: NVIDIA's GPU Operator and the Rebellions NPU Operator")
  public List<Operator> installed() {
    return installed.get();
  }

  @Fact("The DaemonSets of Node Feature Discovery's workers")
  public List<ControllerFacts> discoveryWorkers() {
    return cluster.components().stream()
        .filter(each -> each.role() == Role.NODE_DISCOVERY && !each.name().contains("topology"))
        .toList();
  }

  public static List<Operator> inFocus(SubjectSelection survey) {
    Operators operators = Operators.of(survey.cluster());
    boolean policyNamed =
        OperatorProduct.all(survey.cluster()).stream()
            .anyMatch(
                each ->
                    survey.focus().targets().stream()
                        .map(Ref::kind)
                        .anyMatch(each.policy()::equalsIgnoreCase));
    return policyNamed ? operators.installed() : operators.among(survey.controllers().stream());
  }

  private List<Operator> findInstalled() {
    return among(
        cluster.snapshot().list(Kinds.DEPLOYMENT).stream()
            .filter(each -> cluster.vendors().recognise(each.podSpec()).role() == Role.OPERATOR)
            .map(each -> cluster.controller(Kinds.DEPLOYMENT, each)));
  }

  private List<Operator> among(Stream<ControllerFacts> controllers) {
    return controllers
        // One that is scaled to zero was switched off on purpose.
        .filter(
            each ->
                each.role() == Role.OPERATOR
                    && each.is(Kinds.DEPLOYMENT)
                    && each.object().spec().replicas().orElse(1) > 0)
        .flatMap(
            each ->
                OperatorProduct.of(cluster, each.vendor())
                    .map(
                        product ->
                            byDeployment.computeIfAbsent(
                                each.ref(), unused -> new Operator(product, each)))
                    .stream())
        .toList();
  }
}
