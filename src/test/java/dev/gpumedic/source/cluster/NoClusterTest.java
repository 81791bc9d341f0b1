package dev.gpumedic.source.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.cli.Cli;
import java.io.IOException;
import java.net.*;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each way of having no cluster gives one sentence and exit 4. */
class NoClusterTest {
  @TempDir Path home;

  @Test
  void noKubeconfig() {
    assertCannotRun("No kubeconfig");
    assertCannotRun(
        "does not exist; check --kubeconfig", "--kubeconfig", home.resolve("absent").toString());
  }

  @Test
  void aTruncatedKubeconfig() throws IOException {
    Path file = configure("server: 'https://127.0.0.1:1'");
    Files.writeString(file, Files.readString(file).substring(0, 60));
    assertCannotRun("is damaged at line");
  }

  @Test
  void anUnknownContext() throws IOException {
    configure("server: ''");
    assertCannotRun(
        "no context \"tset\" in "
            + home.resolve(".kube/config")
            + "; choose with --context from test.",
        "--context",
        "tset");
    assertCannotRun("is not an address");
  }

  @Test
  void aDamagedCertificate() throws IOException {
    try (ServerSocket silent = listen()) {
      configure(server(silent) + ", certificate-authority-data: aGVsbG8=");
      assertCannotRun("certificate or key of context test cannot be used");
      configure(server(silent) + ", certificate-authority: absent.crt");
      assertCannotRun("absent.crt: it does not exist");
    }
  }

  @Test
  void aClosedPort() throws IOException {
    try (ServerSocket closed = listen()) {
      configure(server(closed));
    }
    assertCannotRun("Connection refused");
  }

  @Test
  void aServerThatNeverAnswers() throws IOException {
    try (ServerSocket silent = listen()) {
      configure(server(silent));
      assertCannotRun("No answer came from", "--request-timeout", "300ms");
    }
  }

  private static ServerSocket listen() throws IOException {
    return new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  }

  private static String server(ServerSocket socket) {
    return "server: 'https://127.0.0.1:" + socket.getLocalPort() + "'";
  }

  private Path configure(String cluster) throws IOException {
    return Kubeconfigs.write(home.resolve(".kube/config"), cluster, "token: any");
  }

  private void assertCannotRun(String cause, String... flags) {
    Cli.Result result =
        new Cli(home)
            .run(Stream.concat(Stream.of("diagnose"), Stream.of(flags)).toArray(String[]::new));
    assertThat(result.err()).hasLineCount(1).contains(cause);
    assertThat(result.exit()).isEqualTo(4);
  }
}
