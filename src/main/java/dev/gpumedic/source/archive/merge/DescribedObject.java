package dev.gpumedic.source.archive.merge;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.source.archive.describe.DescribedField;
import dev.gpumedic.source.archive.describe.DescribedNode;
import dev.gpumedic.source.archive.describe.DescribedPod;
import dev.gpumedic.source.archive.describe.DescribedTimes;
import dev.gpumedic.source.archive.describe.WrappedDescription;
import dev.gpumedic.source.archive.input.LineStream;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.PastedText;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One object in the text of {@code kubectl describe}: a node, a pod or a DaemonSet. */
record DescribedObject(Kind<?> kind, DescribedField top) {
  private static final Pattern START = Pattern.compile("Name:(?:\\s++\\S*+)?\\s*+");

  /** Where a prompt or other output follows. */
  private static final Pattern END = Pattern.compile("[{\\[]\\s*+$|apiVersion:|==== START ");

  private static final Pattern REPEATS = Pattern.compile("\\(x(\\d{1,9}) over");

  /** The API server keeps events this long, so a waiting pod without any is at least as old. */
  private static final Duration EVENT_LIFE = Duration.ofHours(1);

  /** A kind is told by an early field; a late one shows that the text is whole. */
  private record Signs(Kind<?> kind, List<String> early, String late) {}

  private static final List<Signs> SIGNS =
      List.of(
          new Signs(Kinds.NODE, List.of("Roles"), "Allocated resources"),
          new Signs(Kinds.DAEMON_SET, List.of("Node-Selector"), "Events"),
          new Signs(Kinds.POD, List.of("Node", "Service Account", "Priority"), "Tolerations"));

  static boolean starts(String line) {
    return line.startsWith("Name:") && START.matcher(line).matches();
  }

  /**
   * Reads the object that starts at the next line. Empty if it is of another kind.
   *
   * @throws Malformed if it is cut short, or its layout is lost
   */
  static Optional<Kind<?>> read(LineStream lines, MergedInputs inputs) throws IOException {
    int first = lines.number();
    List<String> pasted = new ArrayList<>(List.of(typed(lines.next())));
    while (lines.hasNext() && !starts(lines.peek()) && !END.matcher(lines.peek()).lookingAt()) {
      String line = typed(lines.next());
      inputs.hold(line.length() + 1);
      pasted.add(line);
    }
    Set<String> fields = new DescribedField("", pasted).fields().keySet();
    for (Signs signs : SIGNS) {
      if (signs.early().stream().anyMatch(fields::contains) && !fields.contains("API Version")) {
        if (pasted.stream().noneMatch(line -> line.startsWith("  ") || line.startsWith("\t"))) {
          throw new Malformed(
              first,
              "the description has lost its indentation, as happens in a chat tool outside a code block");
        }
        List<String> text = WrappedDescription.joined(pasted, first);
        DescribedField top = new DescribedField("", text);
        if (!fields.contains(signs.late())) {
          throw new Malformed(
              first,
              "the %s that is described here ends before \"%s\", so it is cut short"
                  .formatted(signs.kind().name(), signs.late()));
        }
        if (top.at("Status").text().equals("Pending")
            && top.at("Events").rows().isEmpty()
            && text.stream().noneMatch(line -> line.matches("Events:\\s++<none>"))) {
          throw new Malformed(
              first,
              "the pending pod that is described here ends before its events, which say why it waits, so it is cut short");
        }
        inputs.describe(new DescribedObject(signs.kind(), top));
        return Optional.of(signs.kind());
      }
    }
    if (fields.size() < 4
        && !lines.hasNext()
        && first > 1
        && !pasted.get(0).strip().equals("Name:")) {
      throw new Malformed(first, "the description that starts here is cut short");
    }
    return Optional.empty();
  }

  /**
   * Adds the objects and events that no input has in full. Pods go first: they place DaemonSets.
   */
  static void addAll(List<DescribedObject> descriptions, Instant now, MergedInputs inputs) {
    if (descriptions.isEmpty()) {
      return;
    }
    Set<Ref> withEvents =
        inputs.shelf(Kinds.EVENT).items().stream()
            .map(event -> event.involvedObject().ref())
            .collect(Collectors.toCollection(HashSet::new));
    for (Kind<?> kind : List.of(Kinds.NODE, Kinds.POD, Kinds.DAEMON_SET)) {
      descriptions.stream()
          .filter(each -> each.kind().equals(kind))
          .forEach(each -> each.addTo(inputs, now, withEvents));
    }
  }

  /** The describe command ran no earlier than this. */
  Instant latestTime() {
    Stream<Instant> sinceStart =
        DescribedTimes.dates(top.at("Start Time").text())
            .flatMap(
                start -> ageOf(Set.of("Scheduled", "Pulling", "Pulled")).map(start::plus).stream());
    return Stream.concat(
            top.below().stream()
                .filter(line -> !line.startsWith("Status:"))
                .flatMap(DescribedTimes::dates),
            sinceStart)
        .max(Comparator.naturalOrder())
        .orElse(Instant.EPOCH);
  }

  /** A description has no quoting to break, so its characters are always put back. */
  private static String typed(String line) {
    return PastedText.plain(PastedText.unescaped(line, true));
  }

  private void addTo(MergedInputs inputs, Instant now, Set<Ref> withEvents) {
    String name = top.at("Name").text();
    Optional<String> namespace = kind.namespaced() ? namespace(name, inputs) : Optional.of("");
    if (namespace.isEmpty()) {
      inputs.warn(
          "The description of %s %s has no namespace, and is left out; save it with -o yaml."
              .formatted(kind.name(), name));
      return;
    }
    Ref ref = new Ref(kind.name(), namespace.get(), name);
    if (!inputs.shelf(kind).has(ref.namespace(), name)) {
      add(kind, manifest(ref, now), inputs);
    }
    if (top.has("Events") && withEvents.add(ref)) {
      String home = kind.namespaced() ? ref.namespace() : "default";
      List<Map<String, String>> rows = top.at("Events").rows();
      for (int at = 0; at < rows.size(); at++) {
        Tree metadata =
            Tree.mapping().with("name", name + "." + ref.kind() + at).with("namespace", home);
        add(Kinds.EVENT, event(rows.get(at), ref, now).with("metadata", metadata), inputs);
      }
      // Events expire, so no diagnosis rests on there being none about another object.
      inputs.shelf(Kinds.EVENT).presume(new Scope.InNamespace(home));
    }
  }

  /** Older kubectl prints no namespace for a DaemonSet. */
  private Optional<String> namespace(String name, MergedInputs inputs) {
    return Optional.of(top.at("Namespace").text())
        .filter(text -> !text.isEmpty())
        .or(
            () ->
                Stream.<ApiObject>concat(
                        inputs.shelf(kind).items().stream()
                            .filter(each -> each.name().equals(name)),
                        inputs.shelf(Kinds.POD).items().stream()
                            .filter(
                                pod ->
                                    pod.metadata()
                                        .controller()
                                        .filter(owner -> owner.name().equals(name))
                                        .isPresent()))
                    .map(ApiObject::namespace)
                    .findFirst());
  }

  private Tree manifest(Ref ref, Instant now) {
    Instant created =
        DescribedTimes.dates(top.at("CreationTimestamp").text() + top.at("Start Time").text())
            .findFirst()
            .orElse(now.minus(ageOf(Set.of()).orElse(EVENT_LIFE)));
    Tree metadata =
        Tree.mapping()
            .with("name", ref.name())
            .with("namespace", ref.namespace())
            .with("creationTimestamp", created.toString())
            .with("labels", top.at("Labels").pairs("="))
            .with("annotations", top.at("Annotations").pairs(":"));
    Tree object = Tree.mapping().with("kind", kind.name()).with("metadata", metadata);
    if (kind.equals(Kinds.NODE)) {
      return DescribedNode.fill(object, top);
    }
    return kind.equals(Kinds.POD)
        ? DescribedPod.fill(object, top, now)
        : DescribedPod.fillDaemonSet(object, top);
  }

  /** How long ago the first event with one of the reasons was; with none given, of any. */
  private Optional<Duration> ageOf(Set<String> reasons) {
    return top.at("Events").rows().stream()
        .filter(row -> reasons.isEmpty() || reasons.contains(row.getOrDefault("Reason", "")))
        .flatMap(row -> DescribedTimes.ages(row.getOrDefault("Age", "")).stream())
        .max(Comparator.naturalOrder());
  }

  private Tree event(Map<String, String> row, Ref about, Instant now) {
    String age = row.getOrDefault("Age", "");
    Matcher repeats = REPEATS.matcher(age);
    Duration last = DescribedTimes.ages(age).stream().findFirst().orElse(Duration.ZERO);
    return Tree.mapping()
        .with(
            "involvedObject",
            Tree.mapping()
                .with("kind", kind.name())
                .with("namespace", about.namespace())
                .with("name", about.name()))
        .with("type", row.getOrDefault("Type", ""))
        .with("reason", row.getOrDefault("Reason", ""))
        .with("message", row.getOrDefault("Message", ""))
        .with("count", Tree.of(repeats.find() ? Long.parseLong(repeats.group(1)) : 1))
        .with("lastTimestamp", now.minus(last).toString());
  }

  private <T extends ApiObject> void add(Kind<T> as, Tree object, MergedInputs inputs) {
    String json = object.json();
    try {
      inputs.add(as, Documents.read(json, as.type()), Optional.of(json));
    } catch (Malformed malformed) {
      throw Failure.usage(
          "In the description of %s %s, %s; save it again with -o yaml."
              .formatted(kind.name(), top.at("Name").text(), malformed.problem()));
    }
  }
}
