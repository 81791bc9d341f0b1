package dev.gpumedic.source.archive.merge;

import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.declaration.Declarations;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.ContainerStatus;
import dev.gpumedic.evidence.kube.Event;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.source.archive.bundle.BundleManifest;
import dev.gpumedic.source.archive.input.InputLimits;
import dev.gpumedic.source.archive.input.LogTail;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.text.Timestamps;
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
public final class MergedInputs {
  /** Whole objects are kept for the YAML view and for {@code collect} until they fill this. */
  static final long WHOLE_BYTES = 128L << 20;

  /**
   * In a quiet cluster this is the latest time there is. No diagnosis reads it, so no record has
   * it.
   */
  private static final Pattern HEARTBEAT = Pattern.compile("\"lastHeartbeatTime\":\"([^\"]+)");

  /** Collecting takes time, and clocks differ a little. */
  private static final Duration CLOCK_SLACK = Duration.ofMinutes(15);

  private final InputLimits limits;
  private final Declarations declarations;
  private final List<Kind<?>> kinds;
  private final Map<Kind<?>, MergedObjects<?>> shelves = new LinkedHashMap<>();
  private final Snapshot.Builder texts = Snapshot.at(Instant.EPOCH);
  private final LooseLogs looseLogs = new LooseLogs(this);
  private final List<DescribedObject> descriptions = new ArrayList<>();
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
  private long mostWholeBytes = WHOLE_BYTES;

  public MergedInputs(InputLimits limits, Declarations declarations) {
    this.declarations = declarations;
    this.kinds = declarations.allKinds();
    this.limits = limits;
  }

  public Declarations declarations() {
    return declarations;
  }

  List<Kind<?>> kinds() {
    return kinds;
  }

  public void startInput(String name) {
    inputName = name;
    input++;
  }

  @SuppressWarnings("unchecked")
  public // Each shelf is stored under its own kind.
  <T extends ApiObject> MergedObjects<T> shelf(Kind<T> kind) {
    return (MergedObjects<T>)
        shelves.computeIfAbsent(kind, unused -> new MergedObjects<>(kind, () -> input));
  }

  List<MergedObjects<?>> shelves() {
    return List.copyOf(shelves.values());
  }

  boolean keepsWhole() {
    return wholeBytes < mostWholeBytes;
  }

  /** For a run that shows and saves no object. The first still give their kinds and heartbeats. */
  public void keepFewWhole() {
    mostWholeBytes = WHOLE_BYTES / 32;
  }

  <T extends ApiObject> void add(Kind<T> kind, T object, Optional<String> json) {
    if (++objects > limits.objects()) {
      throw InputLimits.passed(inputName, Words.count(limits.objects(), "object"));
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

  public void log(Need.Log need, LogTail tail) {
    if (tail.wasRead()) {
      texts.log(need, held(tail.text()));
    }
  }

  /** Logs, pages, command output and hosts. */
  public Snapshot.Builder texts() {
    return texts;
  }

  public LooseLogs looseLogs() {
    return looseLogs;
  }

  /** Described objects wait for the end, since their ages count from a "now" that they lack. */
  void describe(DescribedObject description) {
    descriptions.add(description);
  }

  public String held(String text) {
    hold(text.length());
    return text;
  }

  public void hold(long bytes) {
    heldBytes += bytes;
    if (heldBytes > limits.heldBytes()) {
      throw InputLimits.passed(
          inputName, InputLimits.size(limits.heldBytes()) + " of logs and other text");
    }
  }

  public void collectedAt(Instant time) {
    collected.add(time);
  }

  public void missed(BundleManifest.Missed read) {
    missed.add(read);
  }

  public void skip(String shown) {
    skipped.add(shown);
  }

  public void warn(String sentence) {
    warnings.add(sentence);
  }

  public List<String> skipped() {
    return List.copyOf(skipped);
  }

  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** Puts it all together. {@code clock} is "now" only for evidence with no time in it. */
  public SavedEvidence finish(EvidenceSource.Origin origin, Instant clock) {
    shelves().forEach(MergedObjects::dropReplaced);
    Instant now =
        collected.stream()
            .max(Comparator.naturalOrder())
            .filter(this::isPlausible)
            .or(() -> times().filter(Instant.EPOCH::isBefore).max(Comparator.naturalOrder()))
            .orElse(clock);
    DescribedObject.addAll(descriptions, now, this);
    looseLogs.assign(shelf(Kinds.POD).items());
    new ListCompleteness(this).settle();
    Map<Ref, String> whole = new HashMap<>();
    shelves().forEach(merged -> merged.addTo(texts, whole));
    return new SavedEvidence(
        origin, texts.now(now).build(), whole, new AbsenceReasons(origin, missed));
  }

  /** A clock that was behind would make everything seem new, and so pass a fault for a start. */
  private boolean isPlausible(Instant collectedAt) {
    Instant latest = collectedAt.plus(CLOCK_SLACK);
    boolean behind =
        shelves().stream()
            .flatMap(merged -> merged.items().stream())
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
                .flatMap(merged -> merged.items().stream())
                .map(object -> object.metadata().creationTimestamp()),
            shelf(Kinds.EVENT).items().stream().map(Event::lastSeen),
            shelf(Kinds.POD).items().stream().flatMap(MergedInputs::times),
            shelf(Kinds.NODE).items().stream()
                .flatMap(node -> node.status().conditions().stream())
                .map(Condition::lastTransitionTime),
            heartbeats.stream(),
            descriptions.stream().map(DescribedObject::latestTime))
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
