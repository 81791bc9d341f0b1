package dev.gpumedic.facts.monitoring;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What an exporter's /metrics page holds, and what the dashboard misses in it. */
public final class MetricsPage {
  private static final Pattern SAMPLE =
      Pattern.compile("(?m)^([A-Za-z_:][\\w:]*)(?:\\{| +[-+\\d.NI])");
  private static final Pattern MODEL = Pattern.compile("modelName=\"([^\"]*)\"");
  private static final Pattern VIRTUAL = Pattern.compile("GRID|-\\d+[ABCQ]\\b");
  private static final Pattern PROFILES =
      Pattern.compile(
          "\\b(V100S?|T4G?|A(2|10G?|16|30|40|100|800)|L(4|20|40S?)|G?H(20|100|200|800)|G?B[123]00)\\b");

  private final Ref service;
  private final String page;
  private final ExporterCounters counters;
  private final Set<String> names;

  MetricsPage(Ref service, String page, ExporterCounters counters) {
    this.service = service;
    this.page = page;
    this.counters = counters;
    this.names =
        SAMPLE.matcher(page).results().map(sample -> sample.group(1)).collect(Collectors.toSet());
  }

  @Fact("The number of fields that have a sample")
  public int fields() {
    return names.size();
  }

  @Fact("The dashboard's fields that are not exported, although the GPU has them")
  public List<String> missingFields() {
    return missing().stream().map(DashboardField::name).toList();
  }

  @Fact("The rows that a counters file needs for those")
  public List<String> missingRows() {
    return missing().stream().map(DashboardField::row).toList();
  }

  @Fact("A merge patch of the counters' ConfigMap that adds them")
  public Optional<Tree> patch() {
    return counters.adding(missing());
  }

  @Fact("What the page holds, to show as evidence")
  public Quote overview() {
    List<String> absent =
        Stream.of(DashboardField.values())
            .map(DashboardField::name)
            .filter(name -> !names.contains(name))
            .toList();
    boolean dcgm = names.stream().anyMatch(name -> name.startsWith("DCGM_"));
    return new Quote(
        service + " /metrics",
        Words.count(fields(), "field")
            + (dcgm && !absent.isEmpty() ? "; not " + Words.list(absent) : ""));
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

  private List<DashboardField> missing() {
    return Stream.of(DashboardField.values())
        .filter(field -> !names.contains(field.name()) && isOffered(field) && isLeftOut(field))
        .toList();
  }

  private boolean isOffered(DashboardField field) {
    String model =
        MODEL.matcher(page).results().map(match -> match.group(1)).findFirst().orElse("");
    boolean virtual = VIRTUAL.matcher(model).find();
    return switch (field) {
      case DCGM_FI_DEV_FB_USED -> true;
      case DCGM_FI_DEV_GPU_UTIL -> !page.contains("GPU_I_PROFILE=");
      case DCGM_FI_DEV_GPU_TEMP, DCGM_FI_DEV_POWER_USAGE, DCGM_FI_DEV_SM_CLOCK -> !virtual;
      case DCGM_FI_PROF_PIPE_TENSOR_ACTIVE -> !virtual && PROFILES.matcher(model).find();
    };
  }

  /** A field that is asked for and has no sample is one that this GPU lacks. */
  private boolean isLeftOut(DashboardField field) {
    if (!counters.custom()) {
      return field
          == DashboardField.DCGM_FI_DEV_GPU_UTIL; // Old images' default lists lack only this one.
    }
    return counters
        .fields()
        .map(listed -> !listed.contains(field.name()))
        .orElse(field != DashboardField.DCGM_FI_PROF_PIPE_TENSOR_ACTIVE);
  }
}
