package dev.gpumedic.source.cluster.pod;

import dev.gpumedic.evidence.kube.HostPod;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.source.cluster.ApiPath;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.WaitReporter;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Starts diagnostic pods. Closing it deletes any that are left. */
public final class DiagnosticPods implements AutoCloseable {
  private static final Duration EVENTS_AFTER = Duration.ofSeconds(2);

  private final ClusterApi cluster;
  private final PodSettings settings;
  private final StartedPods ledger;

  public DiagnosticPods(ClusterApi cluster, PodSettings settings, WaitReporter progress) {
    this(cluster, settings, new StartedPods(cluster, progress));
  }

  private DiagnosticPods(ClusterApi cluster, PodSettings settings, StartedPods ledger) {
    this.cluster = cluster;
    this.settings = settings;
    this.ledger = ledger;
  }

  /** The same with other settings. Closing this one deletes the pods of both. */
  public DiagnosticPods with(PodSettings other) {
    return new DiagnosticPods(cluster, other, ledger);
  }

  /** A probe as it would be started, for showing where there is no cluster. */
  public static Tree example(String node, String image) {
    DiagnosticPod.Purpose probe = DiagnosticPod.Purpose.PROBE;
    return PodManifest.of(
        PodManifest.newName(node, probe),
        node,
        probe,
        new PodSettings(image, "default", Optional.empty(), PodSettings.DEFAULT_LIMIT),
        new PodCreator("user", "machine", 1));
  }

  public PodSettings settings() {
    return settings;
  }

  /** For other short-lived pods, which should go on every way out too. */
  public StartedPods ledger() {
    return ledger;
  }

  /** The pod that {@link #start} would create, but for the end of its name. */
  public Tree manifest(String node, DiagnosticPod.Purpose purpose) {
    return PodManifest.of(
        PodManifest.newName(node, purpose), node, purpose, settings, PodCreator.self());
  }

  public DiagnosticPod start(String node, DiagnosticPod.Purpose purpose) {
    return start(node, purpose, settings.limit());
  }

  /**
   * Returns once the pod runs.
   *
   * @throws PodRefused as soon as it is known that it will not
   */
  public DiagnosticPod start(String node, DiagnosticPod.Purpose purpose, Duration limit) {
    cluster.requireWritable();
    checkNode(node);
    Ref ref;
    try {
      ref = ledger.create(manifest(node, purpose));
    } catch (ApiError error) {
      throw PodRefusalAdvice.ofCreation(error, settings.namespace(), node);
    }
    boolean running = false;
    try {
      await(ref, node, limit);
      running = true;
      return new DiagnosticPod(cluster, ledger, ref, node);
    } finally {
      if (!running) {
        ledger.delete(ref);
      }
    }
  }

  /**
   * The pods that this user's killed fixes left on a node. They may still run where no new pod can
   * start. Closing one leaves it there, unless it has been adopted.
   */
  public List<DiagnosticPod> left(String node) {
    String change = Words.of(DiagnosticPod.Purpose.CHANGE);
    try {
      return new LeftoverPods(cluster)
          .find(Optional.of(settings.namespace()), settings.namespace()).pods().stream()
              .filter(found -> found.node().equals(node) && found.purpose().equals(change))
              .filter(found -> !found.inUse())
              .map(found -> new DiagnosticPod(cluster, ledger, found.pod(), node))
              .toList();
    } catch (ApiError unreadable) {
      return List.of();
    }
  }

  private void checkNode(String name) {
    Optional<Node> node;
    try {
      node = cluster.find(Kinds.NODE, "", name);
    } catch (ApiError unreadable) {
      return; // The pod will tell.
    }
    Optional<PodRefused> refused =
        PodRefusalAdvice.ofNode(
            node.orElseThrow(
                () ->
                    new PodRefused(
                        "there is no node " + name + "; \"kubectl get nodes\" lists them")));
    if (refused.isPresent()) {
      throw refused.get();
    }
  }

  private void await(Ref ref, String node, Duration limit) {
    Instant began = Instant.now();
    while (true) {
      Duration waited = Duration.between(began, Instant.now());
      Background.pause(Duration.ofMillis(Math.min(1000, 50 + waited.toMillis() / 20)));
      Pod pod = read(ref, node);
      if (pod.status().containerStatuses().stream()
          .anyMatch(
              container ->
                  container.name().equals(HostPod.CONTAINER)
                      && container.state().running().isPresent())) {
        return;
      }
      boolean seen = !pod.status().containerStatuses().isEmpty();
      Optional<PodRefused> refused =
          PodRefusalAdvice.ofStatus(pod, settings.image())
              .or(
                  () ->
                      seen && waited.compareTo(EVENTS_AFTER) > 0
                          ? fromEvents(ref, node)
                          : Optional.empty());
      if (refused.isPresent() || waited.compareTo(limit) >= 0) {
        throw refused.orElseGet(() -> PodRefusalAdvice.late(limit, seen, node));
      }
    }
  }

  private Pod read(Ref ref, String node) {
    try {
      Optional<Pod> pod = cluster.find(Kinds.POD, ref.namespace(), ref.name());
      ledger.requireOpen();
      return pod.orElseThrow(
          () ->
              PodRefusalAdvice.withScript(
                  "something deleted the pod before it started; try again, or", node));
    } catch (ApiError error) {
      throw PodRefusalAdvice.withScript(
          "the pod's state cannot be read (" + error.said() + ");", node);
    }
  }

  private Optional<PodRefused> fromEvents(Ref pod, String node) {
    String path =
        ApiPath.with(
            cluster.path(Kinds.EVENT, pod.namespace(), ""),
            "fieldSelector",
            "involvedObject.name=" + pod.name());
    try {
      return cluster.get(path).orElse(Tree.none()).at("items").items().stream()
          .flatMap(event -> PodRefusalAdvice.ofEvent(event, node).stream())
          .findFirst();
    } catch (ApiError unreadable) {
      return Optional.empty();
    }
  }

  @Override
  public void close() {
    ledger.close();
  }
}
