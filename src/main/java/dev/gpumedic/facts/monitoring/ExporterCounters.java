package dev.gpumedic.facts.monitoring;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An exporter's list of fields: rows of "field, type, help", built in or from a ConfigMap. */
public final class ExporterCounters {
  private record Place(String namespace, String name, String key) {}

  private final Snapshot snapshot;
  private final String namespace;
  private final ExporterSettings settings;

  ExporterCounters(Snapshot snapshot, String namespace, ExporterSettings settings) {
    this.snapshot = snapshot;
    this.namespace = namespace;
    this.settings = settings;
  }

  @Fact("Its path in the container")
  public String path() {
    return settings.countersPath();
  }

  @Fact("The ConfigMap that it comes from")
  public Optional<Ref> configMap() {
    return place().map(place -> Kinds.CONFIG_MAP.ref(place.namespace(), place.name()));
  }

  @Fact("Whether it is not one of the image's default lists")
  public boolean custom() {
    return place().isPresent() || (!path().isEmpty() && !known().builtIn().contains(fileName()));
  }

  @Fact("The rows that do not parse")
  public List<Quote> badRows() {
    return entry().stream()
        .flatMap(
            entry -> {
              List<String> rows = entry.getValue().lines().toList();
              return IntStream.range(0, rows.size())
                  .filter(
                      at -> !isComment(rows.get(at)) && !mended(rows.get(at)).equals(rows.get(at)))
                  .mapToObj(
                      at ->
                          new Quote(
                              configMap().orElseThrow() + " " + entry.getKey() + ":" + (at + 1),
                              rows.get(at)));
            })
        .toList();
  }

  @Fact(
      "A merge patch of the ConfigMap that gives every row, comments too, three columns and a known type")
  public Optional<Tree> repair() {
    return patch(rows -> rows.map(this::mended));
  }

  @Fact("A merge patch of the ConfigMap that drops the profiling fields")
  public Optional<Tree> withoutProfiling() {
    return patch(rows -> rows.filter(row -> !known().profiling().finds(row.strip())));
  }

  @Fact("The rows of a list that serves the standard dashboard on any GPU")
  public String basicRows() {
    return product().dashboard().stream()
        .filter(field -> !known().profiling().finds(field.name()))
        .map(field -> field.row() + "\n")
        .collect(Collectors.joining());
  }

  Optional<Tree> adding(List<ExporterProduct.Field> fields) {
    return patch(rows -> Stream.concat(rows, fields.stream().map(ExporterProduct.Field::row)));
  }

  /** Empty where the list is not in a ConfigMap. */
  Optional<Set<String>> fields() {
    return entry()
        .map(
            entry ->
                entry
                    .getValue()
                    .lines()
                    .map(row -> row.split(",", 2)[0].strip())
                    .collect(Collectors.toSet()));
  }

  /**
   * Empty if nothing would change, or if part of the text is masked and so must not be written
   * back.
   */
  private Optional<Tree> patch(UnaryOperator<Stream<String>> edit) {
    return entry()
        .filter(entry -> !entry.getValue().contains(Redaction.MASK))
        .flatMap(
            entry -> {
              List<String> rows = edit.apply(entry.getValue().lines()).toList();
              return rows.equals(entry.getValue().lines().toList())
                  ? Optional.empty()
                  : Optional.of(
                      Tree.of(String.join("\n", rows) + "\n").under("data", entry.getKey()));
            });
  }

  private static boolean isComment(String row) {
    return row.strip().startsWith("#");
  }

  /** Old exporters count the columns of a comment too. */
  private String mended(String row) {
    List<String> columns = List.of(row.split(",", -1));
    if (row.isBlank()) {
      return "";
    } else if (isComment(row)) {
      return columns.size() == 3 ? row : row.replace(",", ";") + ",,";
    }
    boolean typed = columns.size() > 1 && known().types().contains(columns.get(1).strip());
    if (typed && (columns.size() == 3 || (columns.size() > 3 && columns.get(2).startsWith("\"")))) {
      return row;
    }
    String help = columns.stream().skip(2).collect(Collectors.joining(";")).strip();
    return columns.get(0).strip() + ", " + (typed ? columns.get(1).strip() : "gauge") + ", " + help;
  }

  private Optional<Map.Entry<String, String>> entry() {
    return place()
        .flatMap(
            place ->
                snapshot
                    .find(Kinds.CONFIG_MAP, place.namespace(), place.name())
                    // A volume's items may show the only key under another name.
                    .flatMap(
                        map ->
                            map.data().entrySet().stream()
                                .filter(
                                    each ->
                                        each.getKey().equals(place.key()) || map.data().size() == 1)
                                .findFirst()));
  }

  private Optional<Place> place() {
    return settings
        .setting(known().configMap())
        .map(value -> value.split(":", 2))
        .filter(parts -> parts.length == 2)
        .map(parts -> new Place(parts[0], parts[1], "metrics"))
        .or(this::mounted);
  }

  private Optional<Place> mounted() {
    return settings.container().volumeMounts().stream()
        .filter(mount -> (path() + "/").startsWith(mount.mountPath().replaceFirst("/?$", "/")))
        .flatMap(
            mount ->
                settings.spec().volumes().stream()
                    .filter(
                        volume ->
                            volume.name().equals(mount.name())
                                && !volume.configMap().name().isEmpty())
                    .map(
                        volume ->
                            new Place(
                                namespace,
                                volume.configMap().name(),
                                mount.subPath().isEmpty() ? fileName() : mount.subPath())))
        .findFirst();
  }

  ExporterProduct product() {
    return settings.product();
  }

  private ExporterProduct.Counters known() {
    return product().counters();
  }

  private String fileName() {
    return path().substring(path().lastIndexOf('/') + 1);
  }
}
