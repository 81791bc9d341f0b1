package dev.gpumedic.source.cluster.connect;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.gpumedic.support.Background;
import dev.gpumedic.support.Failure;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;

/**
 * A plain HTTP proxy on loopback, in front of a sort of proxy that the JDK's clients cannot speak
 * to. It holds no credential, and lasts as long as the process.
 */
final class Relay {
  private static final int CONNECT_MILLIS = (int) Endpoint.CONNECT_LIMIT.toMillis();
  private static final int MOST_HEAD_BYTES = 1 << 14;
  private static final Pattern TUNNEL =
      Pattern.compile("CONNECT \\[?([^\\s\\[\\]]+)]?:(\\d{1,5}) ");

  /** Opens the way onward for one client. */
  private interface Dialer {
    Socket dial(Socket client) throws IOException;
  }

  private Relay() {}

  static InetSocketAddress toSecureProxy(InetSocketAddress proxy, SSLSocketFactory sockets) {
    return listen(
        client -> {
          Socket plain = connect(Proxy.NO_PROXY, proxy);
          SSLSocket secure =
              (SSLSocket) sockets.createSocket(plain, proxy.getHostString(), proxy.getPort(), true);
          SSLParameters parameters = secure.getSSLParameters();
          parameters.setEndpointIdentificationAlgorithm("HTTPS");
          secure.setSSLParameters(parameters);
          try {
            secure.startHandshake();
            return secure;
          } catch (IOException refused) {
            head(client); // Closing over unread bytes would reset the connection, and lose the
            // reason.
            throw new IOException("TLS to the proxy failed: " + refused.getMessage(), refused);
          }
        });
  }

  static InetSocketAddress toSocks(Proxy socks) {
    return listen(
        client -> {
          Matcher tunnel = TUNNEL.matcher(head(client));
          if (!tunnel.lookingAt()) {
            throw new IOException("only an https:// server can be changed through a SOCKS proxy");
          }
          // The name is the proxy's to resolve.
          Socket onward =
              connect(
                  socks,
                  InetSocketAddress.createUnresolved(
                      tunnel.group(1), Integer.parseInt(tunnel.group(2))));
          answer(client, "200 OK");
          return onward;
        });
  }

  private static InetSocketAddress listen(Dialer dialer) {
    try {
      ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
      Background.start("relay", () -> accept(listener, dialer));
      return new InetSocketAddress(listener.getInetAddress(), listener.getLocalPort());
    } catch (IOException exception) {
      throw Failure.cannotRun(
          "This proxy takes a port on loopback, and none can be opened ("
              + exception.getMessage()
              + "); use an http:// proxy.");
    }
  }

  private static void accept(ServerSocket listener, Dialer dialer) {
    try (listener) {
      while (true) {
        Socket client = listener.accept();
        Background.start("relay out", () -> serve(client, dialer));
      }
    } catch (IOException closed) {
      // The next request is refused, and reports that.
    }
  }

  private static void serve(Socket client, Dialer dialer) {
    try (client) {
      client.setTcpNoDelay(true);
      Socket onward;
      try {
        onward = dialer.dial(client);
      } catch (IOException exception) {
        answer(client, "502 " + String.valueOf(exception.getMessage()).replaceAll("\\s+", " "));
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

  private static Socket connect(Proxy through, InetSocketAddress address) throws IOException {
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

  private static void answer(Socket client, String status) throws IOException {
    client.getOutputStream().write(("HTTP/1.1 " + status + "\r\n\r\n").getBytes(US_ASCII));
  }
}
