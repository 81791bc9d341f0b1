package dev.gpumedic.source.cluster.pod;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.source.cluster.ApiPath;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.WaitReporter;
import dev.gpumedic.source.cluster.WriteRequest;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Tree;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.*;

/** Knows every pod that this process made, and deletes them on every way out, signals included. */
public final class StartedPods implements AutoCloseable {
  private static final int TRIES = 3;
  private static final int MOST_AT_ONCE = 8;

  private final ClusterApi cluster;
  private final WaitReporter progress;
  private final Set<Ref> pods = ConcurrentHashMap.newKeySet();
  private final Thread onSignal = new Thread(this::deleteAll, "delete diagnostic pods");

  /** Creations share it. The last deletion takes it alone, so it never overtakes one. */
  private final ReadWriteLock gate = new ReentrantReadWriteLock();

  private volatile boolean closed;

  StartedPods(ClusterApi cluster, WaitReporter progress) {
    this.cluster = cluster;
    this.progress = progress;
    try {
      Runtime.getRuntime().addShutdownHook(onSignal);
    } catch (IllegalStateException shuttingDown) {
      closed = true;
    }
  }

  /** Metadata by which {@link LeftoverPods} knows a pod for one of ours. */
  public static Tree metadata(String name, String namespace, String purpose) {
    return PodManifest.metadata(name, namespace, purpose, PodCreator.self());
  }

  /** Creates a pod whose manifest has its name and namespace. */
  public Ref create(Tree manifest) {
    Ref pod =
        Ref.pod(
            manifest.at("metadata", "namespace").text(), manifest.at("metadata", "name").text());
    gate.readLock().lock();
    try {
      requireOpen();
      cluster.requireWritable();
      pods.add(pod);
      cluster.send(WriteRequest.create(ApiPath.pod(pod.namespace(), ""), manifest));
      return pod;
    } catch (ApiError error) {
      if (error.status() / 100 == 4) {
        pods.remove(pod);
      } else {
        delete(pod); // Only the reply may have been lost.
      }
      throw error;
    } catch (Failure neverSent) {
      pods.remove(pod);
      throw neverSent;
    } finally {
      gate.readLock().unlock();
    }
  }

  void adopt(Ref pod) {
    pods.add(pod);
  }

  /** Never throws: a pod that cannot be deleted is reported, with how to remove it. */
  public void delete(Ref pod) {
    boolean interrupted = Thread.interrupted();
    String problem = "";
    for (int tries = 0; tries < TRIES && pods.contains(pod); tries++) {
      try {
        Background.pause(Duration.ofMillis(300L * tries));
        cluster.send(deletion(pod));
        pods.remove(pod);
      } catch (ApiError error) {
        problem = error.said();
        if (error.isNotFound()) {
          pods.remove(pod);
        }
      } catch (Failure failure) {
        interrupted |= Thread.interrupted();
        problem = failure.sentence();
      }
    }
    if (pods.remove(pod)) {
      progress.warn(
          "Could not delete " + pod + " (" + problem + "); remove it with \"gpumedic cleanup\".");
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** With no grace, so that it goes even from a node whose kubelet is silent. */
  static WriteRequest deletion(Ref pod) {
    return WriteRequest.delete(
        ApiPath.pod(pod.namespace(), pod.name()), Tree.of(0).under("gracePeriodSeconds"));
  }

  /** Once the pods are being deleted, what becomes of them says nothing about a node. */
  void requireOpen() {
    if (closed) {
      throw Failure.notDone("Interrupted.");
    }
  }

  private void deleteAll() {
    closed = true;
    gate.writeLock().lock();
    try {
      Background.runAll(
          "delete pod",
          MOST_AT_ONCE,
          pods.stream().<Runnable>map(pod -> () -> delete(pod)).toList());
    } finally {
      gate.writeLock().unlock();
    }
  }

  @Override
  public void close() {
    boolean interrupted = Thread.interrupted();
    deleteAll();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    try {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running, and finds nothing left to do.
    }
  }
}
