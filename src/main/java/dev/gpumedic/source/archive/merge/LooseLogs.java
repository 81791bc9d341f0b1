package dev.gpumedic.source.archive.merge;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.source.archive.input.LineStream;
import dev.gpumedic.source.archive.input.LogTail;
import dev.gpumedic.source.archive.input.SavedFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Logs whose file names give a pod and no namespace: {@code <pod>[_<container>][.previous].log}.
 * They find their pods once every input is read.
 */
public final class LooseLogs {
  /** Stands for the name of the GPU Operator's own pod. */
  public static final String OPERATOR = "(operator)";

  private static final Pattern NAME =
      Pattern.compile("([a-z0-9.-]+?)(?:_([a-z0-9-]+))?(\\.previous)?\\.log");
  private static final Pattern PREFIX = Pattern.compile("\\[pod/([^/\\]]+)/([^/\\]]+)\\] ?");
  private static final int MOST_CONTAINERS = 1000;

  private record Source(String pod, String container) {}

  private record Log(String shown, Source source, boolean previous, LogTail tail) {}

  private final MergedInputs inputs;
  private final List<Log> logs = new ArrayList<>();
  private final Set<String> assigned = new HashSet<>();

  LooseLogs(MergedInputs inputs) {
    this.inputs = inputs;
  }

  /** Reads the file if it is named as a log and does not start as kubectl's other output does. */
  public boolean read(SavedFile entry, LineStream lines) throws IOException {
    Matcher name = NAME.matcher(entry.fileName());
    if (!name.matches()
        || lines
            .peek()
            .matches("\\{|apiVersion: .*|Name:  .*|.*kubectl (get|describe|cluster-info) .*")) {
      return false;
    }
    read(entry, lines, name.group(1), Objects.toString(name.group(2), ""), name.group(3) != null);
    return true;
  }

  /** With {@code kubectl logs --prefix}, each line names its own pod and container. */
  public void read(
      SavedFile entry, LineStream lines, String pod, String container, boolean previous)
      throws IOException {
    Map<Source, LogTail> tails = new LinkedHashMap<>();
    Source source = new Source(pod, container);
    while (lines.hasNext() && tails.size() < MOST_CONTAINERS) {
      String line = lines.next();
      Matcher prefix = PREFIX.matcher(line);
      if (prefix.lookingAt()) {
        source = new Source(prefix.group(1), prefix.group(2));
        line = line.substring(prefix.end());
      }
      tails.computeIfAbsent(source, unused -> new LogTail()).add(line);
    }
    tails.forEach(
        (each, tail) -> {
          inputs.hold(tail.text().length());
          logs.add(new Log(entry.shown(), each, previous, tail));
        });
  }

  /** Whether a log of this file, folder or archive has found its pod. */
  public boolean assignedFrom(String input) {
    return assigned.stream().anyMatch(shown -> shown.startsWith(input));
  }

  void assign(Collection<Pod> pods) {
    Map<String, List<Pod>> byName =
        logs.isEmpty() ? Map.of() : pods.stream().collect(Collectors.groupingBy(Pod::name));
    for (Log log : logs) {
      List<Pod> named =
          log.source().pod().equals(OPERATOR)
              ? pods.stream()
                  .filter(
                      pod ->
                          MustGatherNames.builtIn()
                              .operatorApp()
                              .contains(pod.labels().getOrDefault("app", "")))
                  .toList()
              : byName.getOrDefault(log.source().pod(), List.of());
      if (named.size() != 1 || named.get(0).spec().containers().isEmpty()) {
        inputs.skip(log.shown());
        continue;
      }
      assigned.add(log.shown());
      Pod pod = named.get(0);
      String container =
          log.source().container().isEmpty()
              ? pod.spec().containers().get(0).name()
              : log.source().container();
      inputs.log(new Need.Log(pod.namespace(), pod.name(), container, log.previous()), log.tail());
    }
  }
}
