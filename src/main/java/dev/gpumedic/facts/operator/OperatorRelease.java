package dev.gpumedic.facts.operator;

import dev.gpumedic.evidence.kube.Container;
import dev.gpumedic.evidence.kube.Meta;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a release such as v25.10.1 as the number 2510, which compares as releases do. */
final class OperatorRelease {
  private static final Pattern VERSION =
      Pattern.compile("(?:^|[:v-])(\\d{1,2})\\.(\\d{1,2})\\.\\d");
  private static final List<String> LABELS =
      List.of("helm.sh/chart", "olm.owner", "app.kubernetes.io/version");

  private OperatorRelease() {}

  /** 0 if nothing tells. An image that is pinned by its digest leaves it to the labels. */
  static int of(List<Container> containers, Stream<Meta> labelled) {
    return Stream.concat(
            containers.stream().map(each -> each.image().replaceFirst(".*/", "")),
            labelled.flatMap(
                meta -> LABELS.stream().map(key -> meta.labels().getOrDefault(key, ""))))
        .flatMap(text -> VERSION.matcher(text).results())
        .map(found -> Integer.parseInt(found.group(1)) * 100 + Integer.parseInt(found.group(2)))
        .findFirst()
        .orElse(0);
  }
}
