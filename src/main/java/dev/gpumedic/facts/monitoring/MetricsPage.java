package dev.gpumedic.facts.monitoring;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.monitoring.ExporterProduct.Field;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What an exporter's /metrics page holds, and what the dashboard misses in it. */
public final class MetricsPage {
  private static final Pattern SAMPLE =
      Pattern.compile("(?m)^([A-Za-z_:][\\w:]*)(?:\\{| +[-+\\d.NI])");

  private final Ref service;
  private final String page;
  private final ExporterCounters counters;
  private final ExporterProduct product;
  private final Set<String> names;

  MetricsPage(Ref service, String page, ExporterCounters counters) {
    this.service = service;
    this.page = page;
    this.counters = counters;
    this.product = counters.product();
    this.names =
        SAMPLE.matcher(page).results().map(sample -> sample.group(1)).collect(Collectors.toSet());
  }

  @Fact("The number of fields that have a sample")
  public int fields() {
    return names.size();
  }

  @Fact("The dashboard's fields that are not exported, although the GPU has them")
  public List<String> missingFields() {
    return missing().stream().map(Field::name).toList();
  }

  @Fact("The rows that a counters file needs for those")
  public List<String> missingRows() {
    return missing().stream().map(Field::row).toList();
  }

  @Fact("A merge patch of the counters' ConfigMap that adds them")
  public Optional<Tree> patch() {
    return counters.adding(missing());
  }

  @Fact("What the page holds, to show as evidence")
  public Quote overview() {
    List<String> absent =
        product.dashboard().stream()
            .map(Field::name)
            .filter(name -> !names.contains(name))
            .toList();
    boolean own = names.stream().anyMatch(product::names);
    return new Quote(
        service + " /metrics",
        Words.count(fields(), "field")
            + (own && !absent.isEmpty() ? "; not " + Words.list(absent) : ""));
  }

  @Fact("Its samples, one line each")
  public List<Quote> samples() {
    return page.lines()
        .filter(line -> SAMPLE.matcher(line).lookingAt())
        .map(line -> new Quote(service + " /metrics", line))
        .toList();
  }

  /** Whether a label has this value, as Hostname has the exporter's pod or node. */
  boolean names(String value) {
    return page.contains("=\"" + value + "\"");
  }

  private List<Field> missing() {
    return product.dashboard().stream()
        .filter(field -> !names.contains(field.name()) && isOffered(field) && isLeftOut(field))
        .toList();
  }

  private boolean isOffered(Field field) {
    String model = product.model().first(page).orElse("");
    return !(field.physical() && product.virtual().finds(model))
        && !field.notWith().finds(page)
        && field.models().map(models -> models.finds(model)).orElse(true);
  }

  /** A field that is asked for and has no sample is one that this GPU lacks. */
  private boolean isLeftOut(Field field) {
    if (!counters.custom()) {
      return field.notInOldLists();
    }
    return counters
        .fields()
        .map(listed -> !listed.contains(field.name()))
        .orElse(!product.counters().profiling().finds(field.name()));
  }
}
