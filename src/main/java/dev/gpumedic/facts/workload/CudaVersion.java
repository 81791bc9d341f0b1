package dev.gpumedic.facts.workload;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.facts.model.NodeFacts;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A CUDA release, such as 12.4. */
record CudaVersion(int major, int minor) implements Comparable<CudaVersion> {
  private static final Pattern REQUIRED = Pattern.compile("cuda>=(\\d{1,2})\\.(\\d{1,2})");
  private static final Pattern IN_IMAGE =
      Pattern.compile("(?i)cuda[-:_]?(\\d{2})\\.(\\d)|\\bcu(\\d{2})(\\d)\\b");

  /** 12040 is 12.4. */
  private static final Pattern FOUND = Pattern.compile("found version (\\d{1,2})(\\d{2})0\\b");

  private static final Pattern DOTTED = Pattern.compile("^(\\d{1,2})\\.(\\d{1,2})");

  /** The newest release that each driver branch serves. */
  private static final NavigableMap<Long, CudaVersion> BY_DRIVER =
      table(
          "450=11.0 455=11.1 460=11.2 465=11.3 470=11.4 495=11.5 510=11.6 515=11.7 520=11.8 525=12.0 530=12.1 535=12.2 545=12.3 550=12.4 555=12.5 560=12.6 565=12.7 570=12.8 575=12.9 580=13.0");

  static Optional<CudaVersion> needed(List<Quote> words, String image) {
    return words.stream()
        .flatMap(quote -> find(REQUIRED, quote.text()).stream())
        .findFirst()
        .or(() -> find(IN_IMAGE, image));
  }

  /** What a program says that it found. */
  static Optional<CudaVersion> reported(List<Quote> words) {
    return words.stream().flatMap(quote -> find(FOUND, quote.text()).stream()).findFirst();
  }

  /** From the node's labels: the version itself, or else the driver's branch. */
  static Optional<CudaVersion> served(NodeFacts node) {
    return find(DOTTED, label(node, "runtime-version.full"))
        .or(() -> find(DOTTED, label(node, "runtime.major") + "." + label(node, "runtime.minor")))
        .or(
            () ->
                Stream.of(label(node, "driver-version.full"), label(node, "driver.major"))
                    .filter(version -> version.matches("\\d{3}(\\..*)?"))
                    .findFirst()
                    .map(version -> BY_DRIVER.floorEntry(Long.parseLong(version.substring(0, 3))))
                    .map(Map.Entry::getValue));
  }

  Optional<Long> firstDriver() {
    return BY_DRIVER.entrySet().stream()
        .filter(entry -> entry.getValue().compareTo(this) >= 0)
        .map(Map.Entry::getKey)
        .findFirst();
  }

  @Override
  public int compareTo(CudaVersion other) {
    return major == other.major
        ? Integer.compare(minor, other.minor)
        : Integer.compare(major, other.major);
  }

  @Override
  public String toString() {
    return major + "." + minor;
  }

  private static String label(NodeFacts node, String name) {
    return node.labels().getOrDefault("nvidia.com/cuda." + name, "");
  }

  private static Optional<CudaVersion> find(Pattern pattern, String text) {
    return pattern
        .matcher(text)
        .results()
        .findFirst()
        .map(
            match -> {
              int first = match.group(1) == null ? 3 : 1;
              return new CudaVersion(
                  Integer.parseInt(match.group(first)), Integer.parseInt(match.group(first + 1)));
            });
  }

  private static NavigableMap<Long, CudaVersion> table(String entries) {
    NavigableMap<Long, CudaVersion> table = new TreeMap<>();
    for (String entry : entries.split(" ", -1)) {
      table.put(
          Long.parseLong(entry.substring(0, 3)), find(DOTTED, entry.substring(4)).orElseThrow());
    }
    return table;
  }
}
