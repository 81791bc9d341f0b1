package dev.gpumedic.source.cluster.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gpumedic.support.Background;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.WebSocket;
import io.fabric8.kubernetes.client.http.WebSocketHandshakeException;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.*;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** fabric8's client, for what {@link PlainClient} cannot do: PATCH and WebSockets. */
final class FullClient implements AutoCloseable {
  private final Endpoint endpoint;
  private final Map<Tls, HttpClient> clients = new HashMap<>();

  FullClient(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  Body exchange(Request request, Credential credential, Duration limit) throws IOException {
    HttpClient client = client(credential);
    HttpRequest.Builder builder =
        client
            .newHttpRequestBuilder()
            .uri(endpoint.server + request.path())
            .method(request.method(), request.contentType(), request.body())
            .header("Accept", request.accept());
    endpoint.addHeaders(credential, builder::header);
    HttpResponse<byte[]> response = await(client.sendAsync(builder.build(), byte[].class), limit);
    if (!response.isSuccessful()) {
      throw ApiError.of(
          response.code(), new String(response.body(), UTF_8), response.header("Retry-After"));
    }
    return new Body(response.body(), false);
  }

  WebSocket upgrade(
      String path,
      String protocol,
      WebSocket.Listener listener,
      Credential credential,
      Duration limit)
      throws IOException {
    WebSocket.Builder builder =
        client(credential)
            .newWebSocketBuilder()
            .uri(URI.create(endpoint.server + path))
            .subprotocol(protocol);
    endpoint.addHeaders(credential, builder::header);
    return await(builder.buildAsync(listener), limit);
  }

  synchronized HttpClient client(Credential credential) {
    return clients.computeIfAbsent(endpoint.tls(credential), this::build);
  }

  private HttpClient build(Tls tls) {
    HttpClient.Builder builder = new JdkHttpClientFactory().newBuilder();
    builder
        .sslContext(tls.keys, tls.trust)
        .connectTimeout(Endpoint.CONNECT_LIMIT.toMillis(), TimeUnit.MILLISECONDS)
        .preferHttp11()
        .tag(new RequestConfigBuilder().withRequestRetryBackoffLimit(0).build());
    Proxy proxy = endpoint.route.proxy();
    if (proxy.type() == Proxy.Type.SOCKS) {
      builder.proxyAddress(Relay.toSocks(proxy)).proxyType(HttpClient.ProxyType.HTTP);
    } else if (proxy.address() instanceof InetSocketAddress address) {
      builder.proxyAddress(address).proxyType(HttpClient.ProxyType.HTTP);
      if (!endpoint.route.login().isEmpty()) {
        builder.proxyAuthorization(CredentialCache.basic(endpoint.route.login()));
      }
    } else {
      builder.proxyType(HttpClient.ProxyType.DIRECT);
    }
    return builder.build();
  }

  private static <T> T await(Future<T> future, Duration limit) throws IOException {
    try {
      return limit.isZero() ? future.get() : future.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException exception) {
      future.cancel(true);
      throw new SocketTimeoutException();
    } catch (InterruptedException exception) {
      throw Background.interrupted();
    } catch (ExecutionException exception) {
      if (exception.getCause() instanceof WebSocketHandshakeException refused) {
        String body =
            refused.getCause() instanceof java.net.http.WebSocketHandshakeException reply
                ? Objects.toString(reply.getResponse().body(), "")
                : "";
        throw ApiError.of(refused.getResponse().code(), body, null);
      }
      throw exception.getCause() instanceof IOException broken
          ? broken
          : new IOException(exception.getCause());
    }
  }

  @Override
  public synchronized void close() {
    clients.values().forEach(HttpClient::close);
  }
}
