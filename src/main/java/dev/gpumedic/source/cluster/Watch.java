package dev.gpumedic.source.cluster;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.source.cluster.connect.Request;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.document.Tree;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;

/** Follows the objects of one kind. It reconnects by itself, and lists again after a 410. */
public final class Watch<T extends ApiObject> implements AutoCloseable {
  /** The server ends each request after this long, so a dead connection cannot hide for longer. */
  private static final Duration TURN = Duration.ofMinutes(2);

  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

  /** Called on the watch's own thread. */
  public interface Listener<T> {
    /** All that exists: at the start, and after the watch lost its place. */
    void listed(List<T> items);

    /** Added or modified. */
    void changed(T item);

    void deleted(T item);

    /** Updates have stopped; {@link #listed} is called when they are back. */
    void broke(String why);
  }

  private final ClusterApi cluster;
  private final Kind<T> kind;
  private final Scope scope;
  private final Listener<T> listener;
  private volatile boolean closed;
  private String version = "";

  private Watch(ClusterApi cluster, Kind<T> kind, Scope scope, Listener<T> listener) {
    this.cluster = cluster;
    this.kind = kind;
    this.scope = scope;
    this.listener = listener;
  }

  public static <T extends ApiObject> Watch<T> open(
      ClusterApi cluster, Kind<T> kind, Scope scope, Listener<T> listener) {
    Watch<T> watch = new Watch<>(cluster, kind, scope, listener);
    Background.start("watch " + kind, watch::run);
    return watch;
  }

  @Override
  public void close() {
    closed = true;
  }

  private void run() {
    int failures = 0;
    while (!closed) {
      Instant began = Instant.now();
      try {
        turn();
        failures = 0;
      } catch (ApiError error) {
        failures =
            Duration.between(began, Instant.now()).compareTo(LONGEST_PAUSE) > 0 ? 1 : failures + 1;
        // One broken connection is routine, and the watch goes on from where it was.
        if (error.isExpired()) {
          version = "";
          failures = 0;
        } else if (failures > 1 || error.status() > 0) {
          broke(error.said());
        }
      } catch (Failure failure) {
        failures++;
        broke(failure.sentence());
      }
      Background.pause(
          Duration.ofMillis(Math.min(LONGEST_PAUSE.toMillis(), 500L << Math.min(failures, 10))));
    }
  }

  private void broke(String why) {
    version = "";
    if (!closed) {
      listener.broke(why);
    }
  }

  private void turn() {
    if (version.isEmpty()) {
      PagedList.Listed<T> listed = cluster.listed(kind, scope);
      if (closed) {
        return;
      }
      version = listed.resourceVersion();
      listener.listed(listed.items());
    }
    if (version.isEmpty()) { // The kind is not installed.
      Background.pause(LONGEST_PAUSE);
      return;
    }
    String path =
        ApiPath.with(
                ApiPath.list(kind, cluster.apiVersion(kind), scope), "resourceVersion", version)
            + "&watch=true&allowWatchBookmarks=true&timeoutSeconds="
            + TURN.toSeconds();
    try (InputStream events = cluster.connection().stream(Request.get(path), TURN.plusSeconds(20));
        JsonParser parser = Documents.json(events)) {
      while (parser.nextToken() != null && !closed) {
        take(Tree.read(parser));
      }
    } catch (IOException | JacksonException | Malformed exception) {
      throw new ApiError(ApiError.BROKEN, "the watch of " + kind.resource() + " broke off");
    }
  }

  private void take(Tree event) {
    Tree object = event.at("object");
    switch (event.at("type").text()) {
      case "ADDED", "MODIFIED" -> listener.changed(Documents.read(object.json(), kind.type()));
      case "DELETED" -> listener.deleted(Documents.read(object.json(), kind.type()));
      case "BOOKMARK" -> {}
      default ->
          throw new ApiError(
              object.at("code").text().equals("410") ? 410 : 500, object.at("message").text());
    }
    version = object.at("metadata", "resourceVersion").text();
  }
}
