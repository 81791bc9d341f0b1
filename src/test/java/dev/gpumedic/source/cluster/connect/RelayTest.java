package dev.gpumedic.source.cluster.connect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsExchange;
import com.sun.net.httpserver.HttpsServer;
import dev.gpumedic.lab.Programs;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.Kubeconfigs;
import dev.gpumedic.source.cluster.WriteRequest;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Tree;
import java.io.BufferedReader;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The server's name resolves nowhere, so a request can succeed only through the proxy. */
class RelayTest {
  private static final String PASSWORD = "for-a-test";
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  @TempDir static Path home;
  private static SSLContext context;
  private static HttpsServer server;
  private static String authority;

  /** Reads a client's request for a tunnel, and grants it. */
  private interface Greeting {
    void greet(DataInputStream in, OutputStream out) throws IOException;
  }

  @BeforeAll
  static void serve() throws IOException, GeneralSecurityException {
    Path file = home.resolve("keys.p12");
    Programs.output(
        Map.of(),
        "",
        List.of(
            System.getProperty("java.home") + "/bin/keytool",
            "-genkeypair",
            "-keyalg",
            "EC",
            "-alias",
            "a",
            "-dname",
            "CN=a",
            "-ext",
            "SAN=dns:api.invalid,dns:gateway.invalid,ip:127.0.0.1",
            "-storepass",
            PASSWORD,
            "-keystore",
            file.toString()));
    KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    Base64.Encoder base64 = Base64.getEncoder();
    authority =
        base64.encodeToString(
            ("-----BEGIN CERTIFICATE-----\n"
                    + base64.encodeToString(store.getCertificate("a").getEncoded())
                    + "\n-----END CERTIFICATE-----\n")
                .getBytes(UTF_8));
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, PASSWORD.toCharArray());
    context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    server = HttpsServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(context));
    server.createContext(
        "/",
        exchange -> {
          ExtendedSSLSession tls = (ExtendedSSLSession) ((HttpsExchange) exchange).getSSLSession();
          byte[] body =
              Tree.mapping()
                  .with("method", exchange.getRequestMethod())
                  .with("host", exchange.getRequestHeaders().getFirst("Host"))
                  .with("announced", tls.getRequestedServerNames().toString())
                  .json()
                  .getBytes(UTF_8);
          exchange.getResponseHeaders().add("Content-Type", "application/json");
          exchange.sendResponseHeaders(200, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
  }

  @AfterAll
  static void stop() {
    server.stop(0);
  }

  @Test
  void readsAndPatchesPassAnHttpsProxy() throws IOException {
    try (ServerSocket proxy = secureProxy()) {
      assertReadsAndPatches("https://127.0.0.1:" + proxy.getLocalPort());
    }
  }

  @Test
  void aProxyWhoseCertificateHasAnotherNameIsRefused() throws IOException {
    try (ServerSocket proxy = secureProxy();
        ClusterApi cluster = through("https://localhost:" + proxy.getLocalPort())) {
      assertThatThrownBy(() -> cluster.get("/version"))
          .isInstanceOf(Failure.class)
          .hasMessageContainingAll(
              "through the proxy localhost:" + proxy.getLocalPort(), "TLS to the proxy failed");
    }
  }

  @Test
  void readsAndPatchesPassASocksProxy() throws IOException {
    try (ServerSocket proxy = new ServerSocket(0, 0, LOOPBACK)) {
      tunnels(
          proxy,
          (in, out) -> {
            in.skipNBytes(1);
            in.skipNBytes(in.readUnsignedByte());
            out.write(new byte[] {5, 0});
            in.skipNBytes(4);
            assertThat(in.readNBytes(in.readUnsignedByte()))
                .asString(UTF_8)
                .isEqualTo("api.invalid");
            in.skipNBytes(2);
            out.write(new byte[] {5, 0, 0, 1, 0, 0, 0, 0, 0, 0});
          });
      assertReadsAndPatches("socks5://127.0.0.1:" + proxy.getLocalPort());
    }
  }

  @Test
  void theTlsServerNameIsAnnouncedForEveryRequest() throws IOException {
    String host = "localhost:" + server.getAddress().getPort();
    assertAnnouncesGateway("server: 'https://" + host + "'", host);
    try (ServerSocket proxy = secureProxy()) {
      assertAnnouncesGateway(
          "server: 'https://api.invalid', proxy-url: 'https://127.0.0.1:"
              + proxy.getLocalPort()
              + "'",
          "api.invalid");
    }
  }

  @Test
  void aProxyThatRefusesTheLoginIsNamed() throws IOException {
    try (ServerSocket proxy = new ServerSocket(0, 0, LOOPBACK);
        ClusterApi cluster = through("http://127.0.0.1:" + proxy.getLocalPort())) {
      tunnels(
          proxy,
          (in, out) ->
              out.write(
                  "HTTP/1.1 407 Log in\r\nProxy-Authenticate: Basic realm=a\r\nContent-Length: 0\r\n\r\n"
                      .getBytes(UTF_8)));
      assertThatThrownBy(() -> cluster.get("/version")).hasMessageContaining("wants a login");
    }
  }

  private static void assertAnnouncesGateway(String entry, String host) throws IOException {
    try (ClusterApi cluster = connect(entry + ", tls-server-name: gateway.invalid")) {
      for (Tree seen :
          List.of(
              cluster.get("/version").orElseThrow(),
              cluster.send(WriteRequest.patch("/api/v1/nodes/a", "merge", Tree.mapping())))) {
        assertThat(seen.at("announced").text()).contains("gateway.invalid");
        assertThat(seen.at("host").text()).isEqualTo(host);
      }
    }
  }

  private static void assertReadsAndPatches(String proxy) throws IOException {
    try (ClusterApi cluster = through(proxy)) {
      assertThat(cluster.get("/version").orElseThrow().at("method").text()).isEqualTo("GET");
      assertThat(
              cluster
                  .send(WriteRequest.patch("/api/v1/nodes/a", "merge", Tree.mapping()))
                  .at("method")
                  .text())
          .isEqualTo("PATCH");
    }
  }

  private static ClusterApi through(String proxy) throws IOException {
    return connect("server: 'https://api.invalid', proxy-url: '" + proxy + "'");
  }

  private static ClusterApi connect(String entry) throws IOException {
    Path config =
        Kubeconfigs.write(
            home.resolve("config"),
            entry + ", certificate-authority-data: " + authority,
            "token: t");
    return new ClusterApi(ConnectionFlags.of(Map.of("KUBECONFIG", config.toString()), home), false);
  }

  private static ServerSocket secureProxy() throws IOException {
    ServerSocket proxy = context.getServerSocketFactory().createServerSocket(0, 0, LOOPBACK);
    tunnels(
        proxy,
        (in, out) -> {
          List<String> head =
              new BufferedReader(new InputStreamReader(in, UTF_8))
                  .lines()
                  .takeWhile(line -> !line.isEmpty())
                  .toList();
          assertThat(head.get(0)).startsWith("CONNECT api.invalid:443 ");
          out.write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
        });
    return proxy;
  }

  private static void tunnels(ServerSocket proxy, Greeting greeting) {
    Future<?> unused =
        Background.compute(
            "proxy",
            () -> {
              while (true) {
                Socket client = proxy.accept();
                Future<?> ignored = Background.compute("tunnel", () -> tunnel(client, greeting));
              }
            });
  }

  private static long tunnel(Socket client, Greeting greeting) throws IOException {
    try (client;
        Socket onward = new Socket(LOOPBACK, server.getAddress().getPort())) {
      greeting.greet(new DataInputStream(client.getInputStream()), client.getOutputStream());
      Future<?> unused =
          Background.compute(
              "back", () -> onward.getInputStream().transferTo(client.getOutputStream()));
      return client.getInputStream().transferTo(onward.getOutputStream());
    }
  }
}
