package dev.gpumedic.source.cluster.connect;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.gpumedic.support.Background;
import dev.gpumedic.support.Failure;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.util.Optional;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * A plain HTTP proxy on loopback, for what fabric8's JDK client cannot do: SOCKS, TLS to a proxy,
 * and tls-server-name. It holds no credential, and lasts as long as the process.
 */
final class Relay {
  private static final int CONNECT_MILLIS = 5000;
  private static final int MOST_HEAD_BYTES = 1 << 14;

  /** Opens the way onward for one client. */
  private interface Dialer {
    Socket dial(String head, Socket client) throws IOException;
  }

  private final ServerSocket listener;
  private final Dialer dialer;
  private volatile @Nullable IOException lastFailure;

  private Relay(Dialer dialer) {
    this.dialer = dialer;
    try {
      listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    } catch (IOException exception) {
      throw Failure.cannotRun(
          "This kubeconfig's proxy or tls-server-name needs a port on loopback, and none can be opened ("
              + exception.getMessage()
              + ").");
    }
    Background.start("relay", this::accept);
  }

  /** To an {@code https://} proxy, whose certificate must have this {@code name}. */
  static Relay toSecureProxy(InetSocketAddress proxy, String name, Tls tls) {
    SSLSocketFactory sockets = SSLUtils.sslContext(tls.keys, tls.trust).getSocketFactory();
    return new Relay(
        (head, client) -> {
          Socket plain = connect(Proxy.NO_PROXY, proxy);
          SSLSocket secure = (SSLSocket) sockets.createSocket(plain, name, proxy.getPort(), true);
          SSLParameters parameters = secure.getSSLParameters();
          parameters.setEndpointIdentificationAlgorithm("HTTPS");
          secure.setSSLParameters(parameters);
          try {
            secure.startHandshake();
          } catch (IOException refused) {
            throw new IOException("TLS to the proxy failed: " + refused.getMessage());
          }
          return write(secure, head);
        });
  }

  /** To one server, whatever name a client asks for. */
  static Relay toServer(String host, int port, Proxy through) {
    return new Relay(
        (head, client) -> {
          if (through.type() == Proxy.Type.HTTP) {
            return write(
                connect(Proxy.NO_PROXY, through.address()),
                head.replaceAll("(?im)^(CONNECT|Host:) \\S+", "$1 " + host + ":" + port));
          }
          // The name is a SOCKS proxy's to resolve.
          Socket onward =
              connect(
                  through,
                  through.type() == Proxy.Type.SOCKS
                      ? InetSocketAddress.createUnresolved(host.replaceAll("[\\[\\]]", ""), port)
                      : new InetSocketAddress(host, port));
          if (!head.startsWith("CONNECT ")) {
            return write(onward, head);
          }
          write(client, "HTTP/1.1 200 OK\r\n\r\n");
          return onward;
        });
  }

  SocketAddress address() {
    return listener.getLocalSocketAddress();
  }

  Optional<IOException> lastFailure() {
    return Optional.ofNullable(lastFailure);
  }

  private void accept() {
    try (listener) {
      while (true) {
        Socket client = listener.accept();
        Background.start("relay out", () -> serve(client));
      }
    } catch (IOException closed) {
      // The next request is refused, and reports that.
    }
  }

  private void serve(Socket client) {
    try (client) {
      client.setTcpNoDelay(true);
      String head = head(client);
      Socket onward;
      try {
        onward = dialer.dial(head, client);
        lastFailure = null;
      } catch (IOException exception) {
        lastFailure = exception;
        return;
      }
      Background.start("relay in", () -> pass(onward, client));
      pass(client, onward);
    } catch (IOException gone) {
      // There is nobody left to tell.
    }
  }

  private static void pass(Socket from, Socket to) {
    try (from;
        to) {
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException ended) {
      // Both ends see their connection close.
    }
  }

  private static Socket connect(Proxy through, SocketAddress address) throws IOException {
    Socket socket = new Socket(through);
    socket.setTcpNoDelay(true);
    socket.connect(address, CONNECT_MILLIS);
    return socket;
  }

  /** Byte by byte, since what follows belongs to the tunnel. */
  private static String head(Socket client) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
      int next = client.getInputStream().read();
      if (next < 0 || head.length() > MOST_HEAD_BYTES) {
        throw new IOException("no HTTP request");
      }
      head.append((char) next);
    }
    return head.toString();
  }

  private static Socket write(Socket to, String text) throws IOException {
    to.getOutputStream().write(text.getBytes(US_ASCII));
    return to;
  }
}
