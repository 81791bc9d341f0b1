package dev.gpumedic.source.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.gpumedic.cli.Cli;
import dev.gpumedic.lab.Lab;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.source.cluster.connect.Connection;
import dev.gpumedic.source.cluster.connect.ConnectionFlags;
import dev.gpumedic.source.cluster.connect.Request;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.document.Tree;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.*;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** Stands on loopback in front of the lab's API server, and spoils the reads that a test names. */
final class FaultProxy implements AutoCloseable {
  /** Answers in the server's place; {@code path} has its query. */
  interface Fault {
    void answer(HttpExchange exchange, String path) throws IOException;
  }

  private record Rule(Pattern path, AtomicInteger left, Fault fault) {}

  final AtomicInteger mostAtOnce = new AtomicInteger();
  final List<String> paths = new CopyOnWriteArrayList<>();

  private final Connection upstream;
  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Rule> rules = new CopyOnWriteArrayList<>();
  private final AtomicInteger atOnce = new AtomicInteger();
  private final Path home;

  FaultProxy(Lab lab, Path home) throws IOException {
    this.home = home;
    upstream = new Connection(ConnectionFlags.of(lab.environment(), home));
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
    Kubeconfigs.write(
        home.resolve(".kube/config"),
        "server: 'http://127.0.0.1:" + server.getAddress().getPort() + "'",
        "");
  }

  static Fault status(int code, String retryAfter, String body) {
    return (exchange, path) -> {
      if (!retryAfter.isEmpty()) {
        exchange.getResponseHeaders().add("Retry-After", retryAfter);
      }
      reply(exchange, code, body);
    };
  }

  static Fault stall(Duration time) {
    return (exchange, path) -> {
      exchange.sendResponseHeaders(200, 0);
      exchange.getResponseBody().write("{\"kind\":".getBytes(UTF_8));
      exchange.getResponseBody().flush();
      Background.pause(time);
    };
  }

  /** Half of the reply, after which the connection drops, or the reply ends as if it were whole. */
  Fault cutShort(boolean drops) {
    return (exchange, path) -> {
      byte[] whole = fetch(path).getBytes(UTF_8);
      exchange.sendResponseHeaders(200, drops ? whole.length : whole.length / 2);
      exchange.getResponseBody().write(whole, 0, whole.length / 2);
      exchange.getResponseBody().flush();
    };
  }

  /** The real reply to a changed path, in the form that was asked for. */
  Fault rewriting(String from, String to) {
    return (exchange, path) ->
        reply(
            exchange,
            200,
            upstream
                .exchange(
                    Request.get(path.replace(from, to))
                        .accepting(exchange.getRequestHeaders().getFirst("Accept")))
                .text());
  }

  /** The real reply, a little later. */
  Fault slow() {
    return (exchange, path) -> {
      mostAtOnce.accumulateAndGet(atOnce.incrementAndGet(), Math::max);
      Background.pause(Duration.ofMillis(100));
      atOnce.decrementAndGet();
      forward(exchange, path);
    };
  }

  void on(String pathPattern, int times, Fault fault) {
    rules.add(new Rule(Pattern.compile(pathPattern), new AtomicInteger(times), fault));
  }

  boolean allFaultsHappened() {
    return rules.stream().allMatch(rule -> rule.left().get() <= 0);
  }

  Cli cli() {
    return new Cli(home);
  }

  ClusterApi cluster() {
    return new ClusterApi(ConnectionFlags.of(Map.of(), home), true);
  }

  /** Pages are made tiny, so that a small cluster's lists have several. */
  String fetch(String path) {
    return upstream.exchange(Request.get(path.replaceFirst("limit=\\d+", "limit=2"))).text();
  }

  private void handle(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().toString();
    paths.add(path);

    for (Rule rule : rules) {
      if (rule.path().matcher(path).find() && rule.left().getAndDecrement() > 0) {
        rule.fault().answer(exchange, path);
        exchange.close();
        return;
      }
    }
    forward(exchange, path);
    exchange.close();
  }

  private void forward(HttpExchange exchange, String path) throws IOException {
    try {
      if (!path.contains("watch=true")) {
        reply(exchange, 200, fetch(path));
        return;
      }
      InputStream events = upstream.stream(Request.get(path), Duration.ofMinutes(3));
      exchange.sendResponseHeaders(200, 0);
      for (int next = events.read(); next >= 0; next = events.read()) {
        exchange.getResponseBody().write(next);
        if (next == '\n') {
          exchange.getResponseBody().flush();
        }
      }
    } catch (ApiError error) {
      reply(
          exchange,
          error.status(),
          Tree.of("Status").under("kind").with("message", error.said()).json());
    }
  }

  static void reply(HttpExchange exchange, int code, String body) throws IOException {
    exchange.sendResponseHeaders(code, 0);
    exchange.getResponseBody().write(body.getBytes(UTF_8));
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
    upstream.close();
  }
}
