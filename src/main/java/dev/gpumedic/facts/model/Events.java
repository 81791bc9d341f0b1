package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Event;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.Ref;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Finds the events of an object, reading one namespace at a time. */
public final class Events {
  private final Snapshot snapshot;
  private final Map<String, Map<Ref, List<Event>>> byNamespace = new ConcurrentHashMap<>();

  Events(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  /** The newest first. Those of an earlier object with the same name are left out. */
  public List<Event> about(Ref ref, Meta metadata) {
    String namespace = ref.namespace().isEmpty() ? "default" : ref.namespace();
    return byNamespace.computeIfAbsent(namespace, this::index).getOrDefault(ref, List.of()).stream()
        .filter(event -> isAboutThisOne(event, metadata))
        .toList();
  }

  /** The messages of its warnings. */
  public List<Quote> warnings(Ref ref, Meta metadata) {
    return about(ref, metadata).stream()
        .filter(event -> event.type().equals("Warning"))
        .map(event -> new Quote(ref + " event " + event.reason(), event.message()))
        .toList();
  }

  private static boolean isAboutThisOne(Event event, Meta metadata) {
    String uid = event.involvedObject().uid();
    // The kubelet gives a node's name as its UID.
    return uid.isEmpty()
        || metadata.uid().isEmpty()
        || uid.equals(metadata.uid())
        || uid.equals(metadata.name());
  }

  private Map<Ref, List<Event>> index(String namespace) {
    return snapshot.list(Kinds.EVENT, new Scope.InNamespace(namespace)).stream()
        .sorted(Comparator.comparing(Event::lastSeen).reversed())
        .collect(Collectors.groupingBy(event -> event.involvedObject().ref()));
  }
}
