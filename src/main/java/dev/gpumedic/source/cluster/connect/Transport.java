package dev.gpumedic.source.cluster.connect;

import dev.gpumedic.support.Background;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.WebSocket;
import io.fabric8.kubernetes.client.http.WebSocketHandshakeException;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import tools.jackson.core.JsonParser;

/** Sends each request once, through fabric8's client. */
final class Transport implements AutoCloseable {
  private static final int MOST_ERROR_BYTES = 1 << 16;

  static {
    // The JDK reads these once, before its first request.
    System.setProperty("jdk.http.auth.tunneling.disabledSchemes", "");
    System.setProperty("jdk.httpclient.allowRestrictedHeaders", "host");
    System.setProperty("jdk.httpclient.disableRetryConnect", "true"); // A retry loses the reason.
  }

  private final Endpoint endpoint;
  private final Map<String, HttpClient> byCertificate = new HashMap<>();
  private final ThreadGroup threads = new ThreadGroup("Kubernetes client");
  private final AtomicInteger writes = new AtomicInteger();

  Transport(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  /** A client that never repeats a request: only {@link Connection} knows when that is safe. */
  static HttpClient.Builder builder() {
    HttpClient.Factory factory =
        new JdkHttpClientFactory() {
          @Override
          protected void additionalConfig(java.net.http.HttpClient.Builder jdk) {
            jdk.sslParameters(Tls.parameters());
          }
        };
    HttpClient.Builder builder = factory.newBuilder();
    builder.tag(new RequestConfigBuilder().withRequestRetryBackoffLimit(0).build());
    return builder;
  }

  Body exchange(Request request, Credential credential, TimeLimit limit) throws IOException {
    int write = request.isRead() ? 0 : 1;
    writes.addAndGet(write);
    try (ReplyStream reply = send(request, credential, limit, "gzip")) {
      byte[] bytes = reply.readNBytes(Body.MOST_BYTES);
      if (reply.read() >= 0) {
        throw new ApiError(ApiError.BROKEN, "the reply was cut short");
      }
      return new Body(bytes, reply.isGzipped());
    } finally {
      writes.addAndGet(-write);
    }
  }

  /** Parses the reply while it arrives. */
  <T> T read(
      Request request, Credential credential, TimeLimit limit, Function<JsonParser, T> reader)
      throws IOException {
    try (ReplyStream reply = send(request, credential, limit, "gzip")) {
      try {
        return Body.parse(
            reply,
            reply.isGzipped(),
            parser -> {
              T value = reader.apply(parser);
              parser
                  .nextToken(); // Only a reply that is read to its end leaves its connection open.
              return value;
            });
      } catch (ApiError unparsable) {
        reply.throwIfBroken();
        throw unparsable;
      }
    }
  }

  ReplyStream send(Request request, Credential credential, TimeLimit limit, String encoding)
      throws IOException {
    HttpClient client = client(credential);
    HttpRequest.Builder builder =
        client
            .newHttpRequestBuilder()
            .uri(endpoint.uri(request.path()))
            .timeout(limit.time().toMillis(), TimeUnit.MILLISECONDS)
            .header("Accept", request.accept())
            .header("Accept-Encoding", encoding);
    if (!request.isRead()) {
      builder.method(request.method(), request.contentType(), request.body());
    }
    endpoint.addHeaders(credential, builder::header);
    ReplyStream reply = new ReplyStream(limit);
    HttpResponse<AsyncBody> response = await(client.consumeBytes(builder.build(), reply));
    if (response.code() == 407) { // The JDK hands over no body for a tunnel that was refused.
      throw Unreachable.refusedByProxy(endpoint);
    }
    reply.begin(response);
    if (response.isSuccessful()) {
      return reply;
    }
    try (reply) {
      String text = new Body(reply.readNBytes(MOST_ERROR_BYTES), reply.isGzipped()).text();
      throw ApiError.of(response.code(), text, response.header("Retry-After"));
    }
  }

  WebSocket upgrade(
      String path,
      String protocol,
      WebSocket.Listener listener,
      Credential credential,
      Duration limit)
      throws IOException {
    if (endpoint.needsHttp2()) { // A WebSocket starts as HTTP/1.1, which would garble the name.
      throw new ApiError(
          400, "no command can be run in a pod while a name outside ASCII is impersonated");
    }
    WebSocket.Builder builder =
        client(credential)
            .newWebSocketBuilder()
            .uri(endpoint.uri(path))
            .connectTimeout(limit.toMillis(), TimeUnit.MILLISECONDS)
            .subprotocol(protocol);
    endpoint.addHeaders(credential, builder::header);
    return await(builder.buildAsync(listener));
  }

  private synchronized HttpClient client(Credential credential) {
    return byCertificate.computeIfAbsent(
        credential.certificate(),
        unused -> {
          HttpClient.Builder builder = endpoint.route.applyTo(builder());
          if (!endpoint.needsHttp2()) {
            builder.preferHttp11(); // It starts faster.
          }
          Tls tls = endpoint.tls(credential);
          // The client's threads join the group of the thread that builds it.
          FutureTask<HttpClient> built =
              new FutureTask<>(builder.sslContext(tls.keys, tls.trust)::build);
          new Thread(threads, built).start();
          return Background.await(built);
        });
  }

  private <T> T await(Future<T> future) throws IOException {
    try {
      return future.get();
    } catch (InterruptedException exception) {
      future.cancel(true);
      throw Background.interrupted();
    } catch (ExecutionException exception) {
      Throwable cause = exception.getCause();
      if (cause instanceof WebSocketHandshakeException refused) {
        String body =
            refused.getCause() instanceof java.net.http.WebSocketHandshakeException reply
                ? Objects.toString(reply.getResponse().body(), "")
                : "";
        throw ApiError.of(refused.getResponse().code(), body, null);
      }
      if (cause instanceof HttpTimeoutException || cause instanceof TimeoutException) {
        throw new SocketTimeoutException();
      }
      throw endpoint
          .route
          .relayFailure()
          .orElse(cause instanceof IOException broken ? broken : new IOException(cause));
    }
  }

  /**
   * Java 17 cannot close its client, and waits 0.3 s at exit for that client's selector thread. A
   * write in flight, such as a clean-up after a signal, matters more.
   */
  @Override
  public synchronized void close() {
    if (writes.get() == 0) {
      byCertificate.clear();
      threads.interrupt();
    }
  }
}
