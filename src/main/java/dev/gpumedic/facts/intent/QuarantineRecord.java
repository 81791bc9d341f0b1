package dev.gpumedic.facts.intent;

import dev.gpumedic.evidence.kube.Node;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * gpumedic's quarantine of a node, as the node's annotations hold it.
 *
 * @param cordonedBefore whether it found a cordon, which is then not its own to lift
 * @param added the reasons that were given later, each with its person and time
 */
public record QuarantineRecord(
    String reason, String by, String at, boolean cordonedBefore, List<String> added) {
  private static final String PREFIX = "gpumedic.dev/quarantine";
  private static final String REASON = PREFIX + "-reason";
  private static final String BY = PREFIX + "d-by";
  private static final String AT = PREFIX + "d-at";
  private static final String CORDONED_BEFORE = PREFIX + "-found-cordon";
  private static final String ADDED_BY = " (added by ";

  /** It may be left over from a quarantine that has ended. */
  public static Optional<QuarantineRecord> of(Node node) {
    Map<String, String> all = node.metadata().annotations();
    return Optional.ofNullable(all.get(REASON))
        .map(
            reason ->
                new QuarantineRecord(
                    reason,
                    all.getOrDefault(BY, ""),
                    all.getOrDefault(AT, ""),
                    all.containsKey(CORDONED_BEFORE),
                    keysOn(node).stream()
                        .filter(key -> key.startsWith(REASON + "-"))
                        .map(key -> all.getOrDefault(key, ""))
                        .toList()));
  }

  /** An uncordon by hand ends a quarantine, and a later cordon does not bring it back. */
  public static Optional<QuarantineRecord> standingOn(Node node) {
    return of(node)
        .filter(record -> node.spec().unschedulable())
        .filter(record -> record.cordonedBefore || CordonOwnership.otherSetter(node).isEmpty());
  }

  public static List<String> keysOn(Node node) {
    return node.metadata().annotations().keySet().stream()
        .filter(key -> key.startsWith(PREFIX))
        .sorted()
        .toList();
  }

  static Node removedFrom(Node node) {
    List<String> keys = keysOn(node);
    return keys.isEmpty()
        ? node
        : new Node(node.metadata().withoutAnnotations(keys), node.spec(), node.status());
  }

  static Node removedIfEnded(Node node) {
    return standingOn(node).isPresent() ? node : removedFrom(node);
  }

  public boolean gives(String text) {
    return reason.equals(text) || added.stream().anyMatch(each -> each.startsWith(text + ADDED_BY));
  }

  public QuarantineRecord adding(String text, String person, String time) {
    String entry = text + ADDED_BY + person + ", at " + time + ")";
    return new QuarantineRecord(
        reason, by, at, cordonedBefore, Stream.concat(added.stream(), Stream.of(entry)).toList());
  }

  /** Each later reason has its own key, so that adding one rewrites none. */
  public Map<String, String> annotations() {
    Map<String, String> all = new LinkedHashMap<>();
    all.put(REASON, reason);
    all.put(BY, by);
    all.put(AT, at);
    if (cordonedBefore) {
      all.put(CORDONED_BEFORE, "true");
    }
    for (int index = 0; index < added.size(); index++) {
      all.put("%s-%02d".formatted(REASON, index + 2), added.get(index));
    }
    return all;
  }
}
