package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Words;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A group of nodes that the cluster autoscaler grows and shrinks.
 *
 * @param state of its scale-up, such as InProgress or Backoff
 * @param error why its last scale-up failed, or empty
 * @param sample one of its nodes, if it has one that can be told
 */
public record NodePool(
    @Fact("The autoscaler's name for it") String name,
    @Fact("The number of nodes that it is meant to have now") int size,
    int minimum,
    @Fact("Its largest size") int maximum,
    String state,
    String error,
    Optional<NodeFacts> sample) {
  private static final List<String> LABELS =
      List.of(
          "kubernetes.azure.com/agentpool",
          "agentpool",
          "eks.amazonaws.com/nodegroup",
          "alpha.eksctl.io/nodegroup-name",
          "cloud.google.com/gke-nodepool",
          "kops.k8s.io/instancegroup",
          "karpenter.sh/nodepool");
  private static final Pattern ACCELERATED =
      Pattern.compile(
          "(?i)gpu|nvidia|cuda|[ahv]100|[hb]200|l40|a10|Standard ?_?N[CDV]|(^|[^a-z0-9])(npu|t4|l4|g[3-6][a-z]*|p[3-6][a-z]*|n[cd]\\d\\w*|inf\\d|trn\\d)([^a-z0-9]|$)");
  private static final Pattern OWN_NAME =
      Pattern.compile(
          "^aks-(\\w+)-\\d+-vmss|^eks-(.+?)-[0-9a-f]{8}(?:-[0-9a-f-]+)?$|^gke-.*?([a-z0-9]+)-[0-9a-f]{8}-grp$");

  /** The pool that a node's labels name, or empty. */
  static String labelOf(NodeFacts node) {
    return LABELS.stream().map(node.labels()::get).filter(Objects::nonNull).findFirst().orElse("");
  }

  /** Whether a name or a message speaks of machines with accelerators. */
  static boolean soundsAccelerated(String text) {
    return ACCELERATED.matcher(text).find();
  }

  @Fact("The cloud's name for it")
  public String pool() {
    Matcher own = OWN_NAME.matcher(name);
    return sample
        .map(NodePool::labelOf)
        .filter(label -> !label.isEmpty())
        .orElseGet(
            () ->
                own.find()
                    ? Stream.of(own.group(1), own.group(2), own.group(3))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(name)
                    : name);
  }

  @Fact("Its size and state, as evidence")
  public Quote quote() {
    return new Quote(
        Autoscaler.STATUS.toString(),
        name
            + ": "
            + size
            + " of at most "
            + Words.count(maximum, "node")
            + (state.isEmpty() ? "" : ", scale-up " + state));
  }
}
