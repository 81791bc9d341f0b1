package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tables;
import java.util.List;
import java.util.Optional;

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
  /** {@code cloudName} finds the cloud's name for a pool in the autoscaler's. */
  @Table(value = "node-pools", fixed = true)
  record Names(List<String> labels, Regex accelerated, Regex cloudName) {}

  /** The pool that a node's labels name, or empty. */
  static String labelOf(NodeFacts node) {
    return node.firstLabel(Tables.BUILT_IN.get(Names.class).labels()).orElse("");
  }

  /** Whether a name or a message speaks of machines with accelerators. */
  static boolean soundsAccelerated(String text) {
    return Tables.BUILT_IN.get(Names.class).accelerated().finds(text);
  }

  @Fact("The cloud's name for it")
  public String pool() {
    return sample
        .map(NodePool::labelOf)
        .filter(label -> !label.isEmpty())
        .or(() -> Tables.BUILT_IN.get(Names.class).cloudName().first(name))
        .orElse(name);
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
