package dev.gpumedic.archive;

import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Ref;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Words;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.ContainerStatus;
import dev.gpumedic.evidence.kube.Event;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.read.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** All that the inputs have given so far. */
final class Gathered {
  /** Whole objects are kept for the YAML view and for {@code collect} until they fill this. */
  static final long WHOLE_BYTES = 128L << 20;

  /**
   * In a quiet cluster this is the latest time there is. No diagnosis reads it, so no record has
   * it.
   */
  private static final Pattern HEARTBEAT = Pattern.compile("\"lastHeartbeatTime\":\"([^\"]+)");

  /** Collecting takes time, and clocks differ a little. */
  private static final Duration CLOCK_SLACK = Duration.ofMinutes(15);

  private final Limits limits;
  private final Map<Kind<?>, Shelf<?>> shelves = new LinkedHashMap<>();
  private final Snapshot.Builder texts = Snapshot.at(Instant.EPOCH);
  private final LooseLogs looseLogs = new LooseLogs(this);
  private final List<Description> descriptions = new ArrayList<>();
  private final List<BundleManifest.Missed> missed = new ArrayList<>();
  private final List<Instant> collected = new ArrayList<>();
  private final List<Instant> heartbeats = new ArrayList<>();
  private final Set<String> skipped = new LinkedHashSet<>();
  private final List<String> warnings = new ArrayList<>();
  private String inputName = "";
  private int input;
  private int objects;
  private long heldBytes;
  private long wholeBytes;

  Gathered(Limits limits) {
    this.limits = limits;
  }

  void startInput(String name) {
    inputName = name;
    input++;
  }

  @SuppressWarnings("unchecked") // Each shelf is stored under its own kind.
  <T extends ApiObject> Shelf<T> shelf(Kind<T> kind) {
    return (Shelf<T>) shelves.computeIfAbsent(kind, unused -> new Shelf<>(kind, () -> input));
  }

  List<Shelf<?>> shelves() {
    return List.copyOf(shelves.values());
  }

  boolean keepsWhole() {
    return wholeBytes < WHOLE_BYTES;
  }

  <T extends ApiObject> void add(Kind<T> kind, T object, Optional<String> json) {
    if (++objects > limits.objects()) {
      throw Limits.passed(inputName, Words.count(limits.objects(), "object"));
    }
    shelf(kind).add(object, json.filter(unused -> keepsWhole()));
    if (kind.equals(Kinds.NODE)) {
      json.map(HEARTBEAT::matcher)
          .filter(Matcher::find)
          .flatMap(time -> Timestamps.parse(time.group(1)))
          .ifPresent(heartbeats::add);
    }
    wholeBytes += json.map(String::length).orElse(0);
  }

  void log(Need.Log need, LogTail tail) {
    if (tail.wasRead()) {
      texts.log(need, held(tail.text()));
    }
  }

  /** Logs, pages, command output and hosts. */
  Snapshot.Builder texts() {
    return texts;
  }

  LooseLogs looseLogs() {
    return looseLogs;
  }

  /** Described objects wait for the end, since their ages count from a "now" that they lack. */
  void describe(Description description) {
    descriptions.add(description);
  }

  String held(String text) {
    hold(text.length());
    return text;
  }

  void hold(long bytes) {
    heldBytes += bytes;
    if (heldBytes > limits.heldBytes()) {
      throw Limits.passed(inputName, Limits.size(limits.heldBytes()) + " of logs and other text");
    }
  }

  void collectedAt(Instant time) {
    collected.add(time);
  }

  void missed(BundleManifest.Missed read) {
    missed.add(read);
  }

  void skip(String shown) {
    skipped.add(shown);
  }

  void warn(String sentence) {
    warnings.add(sentence);
  }

  List<String> skipped() {
    return List.copyOf(skipped);
  }

  List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** Puts it all together. {@code clock} is "now" only for evidence with no time in it. */
  SavedEvidence finish(EvidenceSource.Origin origin, Instant clock) {
    shelves().forEach(Shelf::dropReplaced);
    Instant now =
        collected.stream()
            .max(Comparator.naturalOrder())
            .filter(this::isPlausible)
            .or(() -> times().filter(Instant.EPOCH::isBefore).max(Comparator.naturalOrder()))
            .orElse(clock);
    Description.addAll(descriptions, now, this);
    looseLogs.assign(shelf(Kinds.POD).items());
    new Completeness(this).settle();
    Map<Ref, String> whole = new HashMap<>();
    shelves().forEach(shelf -> shelf.addTo(texts, whole));
    return new SavedEvidence(origin, texts.now(now).build(), whole, new Absences(origin, missed));
  }

  /** A clock that was behind would make everything seem new, and so pass a fault for a start. */
  private boolean isPlausible(Instant collectedAt) {
    Instant latest = collectedAt.plus(CLOCK_SLACK);
    boolean behind =
        shelves().stream()
            .flatMap(shelf -> shelf.items().stream())
            .anyMatch(object -> object.metadata().creationTimestamp().isAfter(latest));
    if (behind) {
      warn(
          "Some objects were created after %s, when the evidence says that it was collected. Ages count from its latest time."
              .formatted(collectedAt));
    }
    return !behind;
  }

  /** The dump was made no earlier than the last thing that it tells of. */
  private Stream<Instant> times() {
    return Stream.of(
            shelves().stream()
                .flatMap(shelf -> shelf.items().stream())
                .map(object -> object.metadata().creationTimestamp()),
            shelf(Kinds.EVENT).items().stream().map(Event::lastSeen),
            shelf(Kinds.POD).items().stream().flatMap(Gathered::times),
            shelf(Kinds.NODE).items().stream()
                .flatMap(node -> node.status().conditions().stream())
                .map(Condition::lastTransitionTime),
            heartbeats.stream(),
            descriptions.stream().map(Description::latestTime))
        .flatMap(times -> times);
  }

  private static Stream<Instant> times(Pod pod) {
    return Stream.concat(
        pod.status().conditions().stream().map(Condition::lastTransitionTime),
        Stream.of(pod.status().initContainerStatuses(), pod.status().containerStatuses())
            .flatMap(List::stream)
            .flatMap(status -> status.lastEnd().stream())
            .map(ContainerStatus.Terminated::finishedAt));
  }
}
