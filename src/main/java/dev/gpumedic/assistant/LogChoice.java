package dev.gpumedic.assistant;

import dev.gpumedic.evidence.Inventory;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.support.Failure;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A log worth opening. {@code decisive} says whether a finding quotes it. */
public record LogChoice(Need.Log log, boolean decisive) {
  private static final int MOST_PODS = 100;

  /** Anything shorter is found in lines that it does not come from. */
  private static final int SHORTEST_QUOTE = 12;

  static List<LogChoice> all(ClusterFacts facts, List<Ref> about, List<Quote> quotes) {
    Snapshot snapshot = facts.snapshot();
    List<LogChoice> quoted =
        snapshot.outputs().entrySet().stream()
            .flatMap(
                read ->
                    read.getKey() instanceof Need.Log log
                            && isQuoted(log, quotes)
                            && holdingOneOf(quotes).test(read.getValue().text())
                        ? Stream.of(new LogChoice(log, true))
                        : Stream.empty())
            .toList();
    Stream<LogChoice> others =
        about.stream()
            .flatMap(ref -> pods(facts, ref))
            .filter(pod -> !pod.spec().nodeName().isEmpty())
            .limit(MOST_PODS)
            .sorted(Comparator.comparing(Pod::isReady))
            .flatMap(
                pod ->
                    Stream.concat(
                            pod.spec().containers().stream(), pod.spec().initContainers().stream())
                        .map(
                            container ->
                                new Need.Log(pod.namespace(), pod.name(), container.name(), false)))
            .filter(
                log ->
                    quoted.stream()
                        .noneMatch(
                            each ->
                                each.log.pod().equals(log.pod())
                                    && each.log.container().equals(log.container())))
            .map(log -> new LogChoice(log, false));
    List<LogChoice> all = Stream.concat(quoted.stream(), others).distinct().toList();
    if (all.isEmpty()) {
      throw Failure.usage("None of its pods has started, so there is no log.");
    }
    return all;
  }

  /** Whether the text, or one line of a log, holds what a finding quotes. */
  static Predicate<String> holdingOneOf(List<Quote> quotes) {
    List<String> lines =
        quotes.stream()
            .flatMap(quote -> quote.text().lines())
            .map(line -> line.replaceAll("^(…|\\.{3})|(…|\\.{3})$", "").strip())
            .filter(line -> line.length() >= SHORTEST_QUOTE)
            .toList();
    return text -> lines.stream().anyMatch(text::contains);
  }

  private static boolean isQuoted(Need.Log log, List<Quote> quotes) {
    return quotes.stream().anyMatch(quote -> quote.source().contains(log.pod()));
  }

  private static Stream<Pod> pods(ClusterFacts facts, Ref ref) {
    Inventory<Pod> pods = facts.snapshot().inventory(Kinds.POD);
    if (ref.is(Kinds.POD)) {
      return pods.within(new Scope.Named(ref.namespace(), ref.name())).stream();
    }
    return ref.is(Kinds.NODE)
        ? pods.within(new Scope.OnNode(ref.name())).stream().filter(pod -> facts.pod(pod).inStack())
        : pods.within(new Scope.InNamespace(ref.namespace())).stream()
            .filter(pod -> facts.pod(pod).owner().equals(ref));
  }
}
