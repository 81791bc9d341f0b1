package dev.gpumedic.cli.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.gpumedic.cli.Gpumedic;
import dev.gpumedic.cli.Main;
import dev.gpumedic.cli.WarmUp;
import dev.gpumedic.cli.wiring.ExitCode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManagerFactory;

/**
 * Runs the common commands once, so that the build can record the classes that they load. The
 * launcher archives those, which halves the start-up time. The live path, TLS included, runs
 * against an empty API server on loopback.
 */
public final class ClassListRun {
  private static final String ALIAS = "rehearsal";

  /** One answer for every request: an empty list, a Ready node and a running diagnostic pod. */
  private static final String ANSWER =
      """
      {"metadata": {"name": "rehearsal", "namespace": "default", "resourceVersion": "1"}, "items": [],
       "status": {"conditions": [{"type": "Ready", "status": "True"}],
                  "containerStatuses": [{"name": "gpumedic", "state": {"running": {}}}]}}
      """;

  /** None may run a lambda that names a picocli type: Java would then not archive picocli. */
  private static final List<String> COMMANDS =
      List.of(
          "--help",
          "--version",
          "__complete fix runtime.",
          "diagnose",
          "diagnose -o json",
          "devices",
          "demo",
          "demo --probe -o json",
          "demo -o yaml",
          "collect SCRATCH/bundle.tar.gz --from RECORDING",
          "diagnose --from SCRATCH/bundle.tar.gz",
          "diagnose --from RECORDING",
          "explain runtime.not-configured");

  private ClassListRun() {}

  /** Takes a scratch folder, and the folder of the demo's recording. */
  public static void main(String[] arguments)
      throws IOException, GeneralSecurityException, ClassNotFoundException {
    Class.forName(Main.class.getName());
    WarmUp.start(List.of("diagnose"));
    Path home = Files.createDirectories(Path.of(arguments[0]));
    Files.deleteIfExists(home.resolve("bundle.tar.gz"));
    KeyStore keys = newKeys(home.resolve("keys.p12"));
    HttpsServer server = serve(keys);
    try {
      Path kubeconfig =
          Files.writeString(
              home.resolve("kubeconfig"), kubeconfig(keys, server.getAddress().getPort()));
      Map<String, String> environment =
          Map.of("HOME", home.toString(), "KUBECONFIG", kubeconfig.toString());
      for (String command : COMMANDS) {
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        if (Gpumedic.run(
                Stream.of(command.split(" ", -1))
                    .map(
                        word ->
                            word.replace("RECORDING", arguments[1])
                                .replace("SCRATCH", home.toString()))
                    .toList(),
                environment,
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                errors)
            > ExitCode.NOT_WELL) {
          // The program is only slower without these classes, so the build goes on.
          System.err.print("Rehearsing \"" + command + "\": " + errors.toString(UTF_8));
        }
      }
      ScreenClassListRun.run(environment);
      // The server takes no WebSockets, so this fails, but only after it has loaded their classes.
      Gpumedic.run(
          List.of("shell", ALIAS, "--", "true"),
          environment,
          InputStream.nullInputStream(),
          OutputStream.nullOutputStream(),
          OutputStream.nullOutputStream());
    } finally {
      server.stop(0);
    }
    System.exit(0); // The client's idle threads would keep the build waiting.
  }

  private static KeyStore newKeys(Path file) throws IOException, GeneralSecurityException {
    Files.deleteIfExists(file);
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    new ProcessBuilder(
            keytool,
            "-genkeypair",
            "-alias",
            ALIAS,
            "-keyalg",
            "RSA",
            "-keysize",
            "2048",
            "-dname",
            "CN=" + ALIAS,
            "-ext",
            "san=ip:127.0.0.1",
            "-keystore",
            file.toString(),
            "-storepass",
            ALIAS)
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start()
        .onExit()
        .join();
    return KeyStore.getInstance(file.toFile(), ALIAS.toCharArray());
  }

  private static HttpsServer serve(KeyStore keys) throws IOException, GeneralSecurityException {
    KeyManagerFactory managers =
        KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    managers.init(keys, ALIAS.toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(keys);
    tls.init(managers.getKeyManagers(), trust.getTrustManagers(), null);
    HttpsServer server =
        HttpsServer.create(
            new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    server.setHttpsConfigurator(
        new HttpsConfigurator(tls) {
          @Override
          public void configure(HttpsParameters connection) {
            // As an API server does, it takes the client's cipher and asks for a certificate.
            SSLParameters parameters = tls.getDefaultSSLParameters();
            parameters.setUseCipherSuitesOrder(false);
            parameters.setWantClientAuth(true);
            connection.setSSLParameters(parameters);
          }
        });
    server.createContext("/", ClassListRun::answer);
    server.start();
    return server;
  }

  private static void answer(HttpExchange exchange) throws IOException {
    if (exchange.getRequestURI().getPath().startsWith("/apis/")) {
      // A short reply states its length, which other classes read.
      byte[] body = ANSWER.getBytes(UTF_8);
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
      exchange.close();
      return;
    }
    exchange.getResponseHeaders().add("Content-Encoding", "gzip");
    exchange.sendResponseHeaders(200, 0);
    try (OutputStream body = new GZIPOutputStream(exchange.getResponseBody())) {
      body.write(ANSWER.getBytes(UTF_8));
    }
  }

  private static String kubeconfig(KeyStore keys, int port) throws GeneralSecurityException {
    String certificate = pem("CERTIFICATE", keys.getCertificate(ALIAS).getEncoded());
    return """
        current-context: rehearsal
        contexts: [{name: rehearsal, context: {cluster: rehearsal, user: rehearsal}}]
        clusters:
          - name: rehearsal
            cluster: {server: "https://127.0.0.1:%d", certificate-authority-data: %s}
        users:
          - name: rehearsal
            user: {client-certificate-data: %s, client-key-data: %s}
        """
        .formatted(
            port,
            certificate,
            certificate,
            pem("PRIVATE KEY", keys.getKey(ALIAS, ALIAS.toCharArray()).getEncoded()));
  }

  private static String pem(String label, byte[] der) {
    String text =
        "-----BEGIN "
            + label
            + "-----\n"
            + Base64.getMimeEncoder().encodeToString(der)
            + "\n-----END "
            + label
            + "-----\n";
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }
}
