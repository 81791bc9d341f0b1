package dev.gpumedic.remedy.preview;

import dev.gpumedic.change.Reach;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.Words;
import java.util.List;

/**
 * What the user must type before a change. It is never one key.
 *
 * @param question names the context and the phrase
 */
public record Confirmation(String question, String phrase) {
  private static final int NODES_TYPED = 3;

  /**
   * A change to hosts asks for their names; any other that ends pods, for their number; the rest
   * for "yes".
   */
  public static Confirmation of(String context, List<String> nodes, Reach reach) {
    List<String> pods = reach.disrupts().stream().map(Ref::toString).toList();
    String consent =
        !reach.isDisruptive()
            ? "yes"
            : pods.isEmpty() ? "end pods" : "end " + Words.count(pods.size(), "pod");
    String harm =
        !reach.isDisruptive()
            ? ""
            : ", and " + reach.phrase() + (pods.isEmpty() ? "" : ": " + Words.list(pods));
    String phrase =
        nodes.size() > NODES_TYPED
            ? Words.count(nodes.size(), "node")
            : nodes.isEmpty() ? consent : String.join(" ", nodes);
    return new Confirmation(
        "This changes %s in context %s%s. Type \"%s\" to go on:"
            .formatted(
                nodes.isEmpty() ? "the cluster" : "the host of " + Words.list(nodes),
                context,
                harm,
                phrase),
        phrase);
  }

  public boolean accepts(String typed) {
    return typed.strip().equals(phrase);
  }
}
