package dev.gpumedic.source.cluster.connect;

import dev.gpumedic.support.Background;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import io.fabric8.kubernetes.client.http.WebSocket;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import tools.jackson.core.JsonParser;

/**
 * Carries requests to one API server: a few at once, and again after a passing fault.
 *
 * <p>A server that cannot be used at all is a {@link Failure}; one request that fails is an {@link
 * ApiError}.
 */
public final class Connection implements AutoCloseable {
  /** Kind to a sick server. */
  public static final int MOST_AT_ONCE = 5;

  private static final Duration FIRST_ANSWER = Duration.ofSeconds(5);
  private static final Duration SILENCE = Duration.ofSeconds(30);
  private static final Duration MOST_WAITING = Duration.ofSeconds(30);
  private static final int TRIES = 4;
  private static final int TRIES_WHEN_THROTTLED = 10;

  private interface Attempt<T> {
    T with(Credential credential, TimeLimit limit) throws IOException;
  }

  private final ConnectionFlags access;
  private final Endpoint endpoint;
  private final Transport transport;
  private final Semaphore slots = new Semaphore(MOST_AT_ONCE, true);
  private volatile boolean answered;

  public Connection(ConnectionFlags access) {
    this.access = access;
    endpoint = new Endpoint(new Kubeconfig(access).choose(), access);
    transport = new Transport(endpoint);
  }

  public String context() {
    return endpoint.choice.name();
  }

  public String namespace() {
    return endpoint.choice.namespace();
  }

  public String server() {
    return endpoint.server;
  }

  public void login() {
    endpoint.credentials.login();
  }

  public Body exchange(Request request) {
    return inTurn(request, (credential, limit) -> transport.exchange(request, credential, limit));
  }

  /** Parses a reply while it arrives. After a passing fault, the reader starts again. */
  public <T> T read(Request request, Function<JsonParser, T> reader) {
    return inTurn(
        request, (credential, limit) -> transport.read(request, credential, limit, reader));
  }

  private <T> T inTurn(Request request, Attempt<T> attempt) {
    return persist(
        request,
        (credential, limit) -> {
          if (!request.isRead()) { // A clean-up must never queue behind reads.
            return attempt.with(credential, limit);
          }
          slots.acquireUninterruptibly();
          try {
            return attempt.with(credential, limit);
          } finally {
            slots.release();
          }
        });
  }

  /** For a watch, whose reply goes on and may be silent for this long. */
  public InputStream stream(Request request, Duration silence) {
    TimeLimit limit = new TimeLimit(silence, false);
    return persist(
        request, (credential, unused) -> transport.send(request, credential, limit, "identity"));
  }

  public WebSocket upgrade(Request request, String protocol, WebSocket.Listener listener) {
    return persist(
        request,
        (credential, limit) ->
            transport.upgrade(request.path(), protocol, listener, credential, limit.time()));
  }

  /** For a reply that no Kubernetes would give. */
  public Failure notKubernetes(String detail) {
    return Failure.cannotRun(
        "What answers as "
            + Unreachable.where(endpoint)
            + " is not Kubernetes ("
            + detail
            + "); check the server in the kubeconfig.");
  }

  private <T> T persist(Request request, Attempt<T> attempt) {
    Duration waited = Duration.ZERO;
    for (int tries = 1; ; tries++) {
      Credential credential = endpoint.credentials.get();
      try {
        return once(request, attempt, credential);
      } catch (ApiError error) {
        if (error.status() == 407) {
          throw Unreachable.refusedByProxy(endpoint);
        }
        if (isUnauthenticated(error, request)) {
          if (tries == TRIES || !endpoint.credentials.renew(credential)) {
            throw Unreachable.refusedCredentials(endpoint);
          }
          continue;
        }
        Duration wait =
            error.retryAfter().isZero()
                ? Duration.ofMillis(100L << Math.min(tries, 5))
                : error.retryAfter();
        waited = waited.plus(wait);
        if (tries >= triesFor(error, request) || waited.compareTo(MOST_WAITING) > 0) {
          throw error;
        }
        Background.pause(wait);
      }
    }
  }

  private <T> T once(Request request, Attempt<T> attempt, Credential credential) {
    Duration silence =
        access
            .requestTimeout()
            .orElse(answered ? request.patience().orElse(SILENCE) : FIRST_ANSWER);
    try {
      T result =
          attempt.with(credential, new TimeLimit(silence, access.requestTimeout().isPresent()));
      answered = true;
      return result;
    } catch (ApiError error) {
      answered = true;
      throw error;
    } catch (IOException exception) {
      if (!answered) {
        throw Unreachable.because(exception, endpoint);
      }
      if (!(exception instanceof SocketTimeoutException)) {
        throw new ApiError(
            ApiError.BROKEN,
            "the connection broke: "
                + Objects.requireNonNullElse(exception.getMessage(), "no reason was given"));
      }
      if (request.isRead() && access.requestTimeout().isEmpty() && silence.equals(FIRST_ANSWER)) {
        return once(request, attempt, credential); // The server has since proved to be alive.
      }
      throw new ApiError(
          ApiError.TIMED_OUT,
          "no answer came for " + Words.age(silence) + "; --request-timeout waits longer");
    }
  }

  private static boolean isUnauthenticated(ApiError error, Request request) {
    // A Service behind the proxy may want a login of its own.
    boolean own = request.patience().isEmpty() || error.isFromKubernetes();
    return own
        && (error.status() == 401
            || (error.isDenied() && error.said().contains("User \"system:anonymous\"")));
  }

  private static int triesFor(ApiError error, Request request) {
    if (error.status() == 429) {
      return request.isRead() || !error.retryAfter().isZero() ? TRIES_WHEN_THROTTLED : 1;
    }
    boolean passing = error.status() == ApiError.BROKEN || error.status() >= 500;
    return passing && request.isRead() && request.patience().isEmpty() ? TRIES : 1;
  }

  @Override
  public void close() {
    transport.close();
  }
}
