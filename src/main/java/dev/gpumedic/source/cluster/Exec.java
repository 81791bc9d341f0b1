package dev.gpumedic.source.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.source.cluster.connect.Connection;
import dev.gpumedic.source.cluster.connect.Request;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.document.Tree;
import io.fabric8.kubernetes.client.http.WebSocket;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.*;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** One command in a container, over the API server's channel protocol. */
public final class Exec implements AutoCloseable {
  private static final byte INPUT = 0;
  private static final byte OUTPUT = 1;
  private static final byte ERRORS = 2;
  private static final byte STATUS = 3;
  private static final byte RESIZE = 4;
  private static final byte CLOSE = (byte) 255;
  private static final int CHUNK_BYTES = 16 << 10;
  private static final int MOST_CAPTURED_BYTES = 64 << 20;

  /** Load balancers drop a connection that is idle for a minute. */
  private static final Duration HEARTBEAT = Duration.ofSeconds(20);

  /** What the command has for standard input. */
  public enum Input {
    NONE,
    PIPE,
    TERMINAL
  }

  public record Command(
      String namespace, String pod, String container, List<String> words, Input input) {
    String path() {
      String path =
          ApiPath.pod(namespace, pod)
              + "/exec?stdout=true&stdin="
              + (input != Input.NONE)
              + (input == Input.TERMINAL ? "&tty=true" : "&stderr=true");
      StringBuilder full = new StringBuilder(ApiPath.with(path, "container", container));
      words.forEach(word -> full.append("&command=").append(URLEncoder.encode(word, UTF_8)));
      return full.toString();
    }
  }

  private final CompletableFuture<Integer> exit = new CompletableFuture<>();
  private final WebSocket socket;
  private boolean canEndInput;

  public Exec(ClusterApi cluster, Command command, OutputStream out, OutputStream err) {
    cluster.requireWritable();
    socket = open(cluster.connection(), command, new Channels(exit, out, err));
  }

  /** Runs it to its end. */
  public static ExecResult run(ClusterApi cluster, Command command, byte[] input, Duration limit) {
    Captured out = new Captured();
    Captured err = new Captured();
    try (Exec exec = new Exec(cluster, command, out, err)) {
      if (command.input() != Input.NONE) {
        exec.write(input, input.length);
        exec.endInput();
      }
      return new ExecResult(exec.await(limit), out.toByteArray(), err.toString(UTF_8));
    }
  }

  public void write(byte[] bytes, int length) {
    for (int at = 0; at < length; at += CHUNK_BYTES) {
      send(INPUT, Arrays.copyOfRange(bytes, at, Math.min(length, at + CHUNK_BYTES)));
    }
  }

  /** Does nothing before Kubernetes 1.30, whose protocol has no word for it. */
  public void endInput() {
    if (canEndInput) {
      send(CLOSE, new byte[] {INPUT});
    }
  }

  public void resize(int columns, int rows) {
    send(
        RESIZE,
        Tree.mapping()
            .with("Width", Tree.of(columns))
            .with("Height", Tree.of(rows))
            .json()
            .getBytes(UTF_8));
  }

  public boolean hasEnded() {
    return exit.isDone();
  }

  /** The command's exit status. */
  public int await(Duration limit) {
    Instant deadline = Instant.now().plus(limit);
    while (!exit.isDone()) {
      long left = Duration.between(Instant.now(), deadline).toMillis();
      if (left <= 0) {
        throw new ApiError(ApiError.TIMED_OUT, "the command did not finish in " + Words.age(limit));
      }
      try {
        return exit.get(Math.min(left, HEARTBEAT.toMillis()), TimeUnit.MILLISECONDS);
      } catch (TimeoutException idle) {
        send(STATUS, new byte[0]);
      } catch (ExecutionException failed) {
        break;
      } catch (InterruptedException exception) {
        throw Background.interrupted();
      }
    }
    return Background.await(exit);
  }

  @Override
  public void close() {
    exit.cancel(false);
    socket.sendClose(1000, "");
  }

  private WebSocket open(Connection connection, Command command, WebSocket.Listener listener) {
    Request request = Request.relayed(command.path(), Duration.ofSeconds(20));
    if (command.input() == Input.PIPE) {
      try {
        WebSocket newer = connection.upgrade(request, "v5.channel.k8s.io", listener);
        canEndInput = true;
        return newer;
      } catch (ApiError error) {
        if (error.status() / 100 != 4) {
          throw error;
        }
      }
    }
    return connection.upgrade(request, "v4.channel.k8s.io", listener);
  }

  private synchronized void send(byte channel, byte[] bytes) {
    if (!exit.isDone()
        && socket.send(ByteBuffer.allocate(bytes.length + 1).put(channel).put(bytes).flip())) {
      while (socket.queueSize() > 0 && !exit.isDone()) {
        Background.pause(Duration.ofMillis(1));
      }
    }
  }

  /** Ends a command that would fill the memory. */
  private static final class Captured extends ByteArrayOutputStream {
    @Override
    public synchronized void write(byte[] bytes, int from, int length) {
      if (size() > MOST_CAPTURED_BYTES) {
        throw new ApiError(
            ApiError.BROKEN, "the command printed over " + (MOST_CAPTURED_BYTES >> 20) + " MiB");
      }
      super.write(bytes, from, length);
    }
  }

  private record Channels(CompletableFuture<Integer> exit, OutputStream out, OutputStream err)
      implements WebSocket.Listener {
    @Override
    public void onMessage(WebSocket socket, ByteBuffer message) {
      byte[] bytes = new byte[message.remaining()];
      message.get(bytes);
      try {
        if (bytes.length > 1 && bytes[0] == STATUS) {
          exit.complete(
              status(Documents.read(new String(bytes, 1, bytes.length - 1, UTF_8), Tree.class)));
        } else if (bytes.length > 1 && (bytes[0] == OUTPUT || bytes[0] == ERRORS)) {
          OutputStream to = bytes[0] == OUTPUT ? out : err;
          to.write(bytes, 1, bytes.length - 1);
          to.flush();
        }
        socket.request();
      } catch (ApiError error) {
        exit.completeExceptionally(error);
      } catch (IOException | Malformed exception) {
        onError(socket, exception);
      }
    }

    @Override
    public void onClose(WebSocket socket, int code, String reason) {
      exit.completeExceptionally(
          new ApiError(ApiError.BROKEN, "the connection closed before the command ended"));
    }

    @Override
    public void onError(WebSocket socket, Throwable error) {
      exit.completeExceptionally(
          new ApiError(ApiError.BROKEN, "the connection broke: " + error.getMessage()));
    }

    private static int status(Tree status) {
      if (status.at("status").text().equals("Success")) {
        return 0;
      }
      for (Tree cause : status.at("details", "causes").items()) {
        if (cause.at("reason").text().equals("ExitCode")
            && cause.at("message").text().matches("-?\\d{1,9}")) {
          return Integer.parseInt(cause.at("message").text());
        }
      }
      throw new ApiError(500, status.at("message").text());
    }
  }
}
