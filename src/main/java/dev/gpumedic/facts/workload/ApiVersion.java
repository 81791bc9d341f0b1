package dev.gpumedic.facts.workload;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** A release of the API that programs are built for and drivers serve, such as 12.4. */
record ApiVersion(int major, int minor) implements Comparable<ApiVersion> {
  private static final Pattern DOTTED = Pattern.compile("^(\\d{1,2})\\.(\\d{1,2})");

  /**
   * Where versions stand. The first three patterns have groups for the major and the minor number.
   *
   * @param versionLabels node labels whose values, joined by dots, give the version
   * @param byDriver the newest release that each driver branch serves
   */
  @Table("api-versions")
  record Sources(
      Regex required,
      Regex inImage,
      Regex reported,
      List<List<String>> versionLabels,
      List<String> driverLabels,
      Regex driverBranch,
      Map<String, String> byDriver) {
    Optional<ApiVersion> needed(List<Quote> words, String image) {
      return in(required, words).or(() -> find(inImage.pattern(), image));
    }

    /** From the node's labels: the version itself, or else the driver's branch. */
    Optional<ApiVersion> served(NodeFacts node) {
      return versionLabels.stream()
          .flatMap(keys -> find(DOTTED, String.join(".", values(node, keys))).stream())
          .findFirst()
          .or(
              () ->
                  values(node, driverLabels).stream()
                      .flatMap(version -> driverBranch.first(version).stream())
                      .findFirst()
                      .flatMap(
                          own ->
                              branches().stream()
                                  .filter(each -> each <= Long.parseLong(own))
                                  .max(Comparator.naturalOrder()))
                      .flatMap(this::servedBy));
    }

    Optional<Long> firstDriver(ApiVersion needed) {
      return branches().stream()
          .filter(
              each -> servedBy(each).filter(served -> served.compareTo(needed) >= 0).isPresent())
          .min(Comparator.naturalOrder());
    }

    private List<Long> branches() {
      return byDriver.keySet().stream().map(Long::valueOf).toList();
    }

    private Optional<ApiVersion> servedBy(long branch) {
      return find(DOTTED, byDriver.getOrDefault(Long.toString(branch), ""));
    }
  }

  static Optional<ApiVersion> in(Regex regex, List<Quote> words) {
    return words.stream()
        .flatMap(quote -> find(regex.pattern(), quote.text()).stream())
        .findFirst();
  }

  @Override
  public int compareTo(ApiVersion other) {
    return major == other.major
        ? Integer.compare(minor, other.minor)
        : Integer.compare(major, other.major);
  }

  @Override
  public String toString() {
    return major + "." + minor;
  }

  private static List<String> values(NodeFacts node, List<String> labels) {
    return labels.stream().map(key -> node.labels().getOrDefault(key, "")).toList();
  }

  private static Optional<ApiVersion> find(Pattern pattern, String text) {
    Matcher match = pattern.matcher(text);
    List<Integer> numbers =
        IntStream.rangeClosed(1, match.find() ? match.groupCount() : 0)
            .mapToObj(match::group)
            .filter(Objects::nonNull)
            .map(Integer::valueOf)
            .toList();
    return numbers.size() < 2
        ? Optional.empty()
        : Optional.of(new ApiVersion(numbers.get(0), numbers.get(1)));
  }
}
