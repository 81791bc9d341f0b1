package dev.gpumedic.source.cluster;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.lab.Programs;
import dev.gpumedic.source.cluster.connect.ConnectionFlags;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.TextFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.*;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.*;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which a kubeconfig reaches and logs in to a real API server. */
@OnLab(Lab.Shape.CONTROL_PLANE)
class LoginLabTest {
  @TempDir Path home;
  private Path labFolder;
  private String address;
  private String server;
  private String token;

  @BeforeEach
  void readLab(Lab lab) {
    Tree config = Documents.read(TextFile.read(lab.kubeconfig()), Tree.class);
    labFolder = lab.kubeconfig().getParent();
    address = config.at("clusters").items().get(0).at("cluster", "server").text();
    server = "server: '" + address + "', certificate-authority: " + labFolder.resolve("tls.crt");
    token = config.at("users").items().get(0).at("user", "token").text();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "genrsa -traditional 2048",
        "ecparam -genkey -name prime256v1",
        "genpkey -algorithm RSA",
        "genpkey -algorithm ed25519"
      })
  void clientCertificates(String keyCommand) throws IOException {
    shell(
        "openssl "
            + keyCommand
            + " >key; openssl req -new -key key -subj /O=system:masters/CN=me | openssl x509 -req -set_serial 2 -CA $LAB/tls.crt -CAkey $LAB/tls.key >crt");
    Path config =
        Kubeconfigs.write(
            home.resolve("config"), server, "client-certificate: crt, client-key: key");
    try (ClusterApi cluster =
        new ClusterApi(ConnectionFlags.of(Map.of("KUBECONFIG", config.toString()), home), false)) {
      WriteRequest patch =
          WriteRequest.patch(
              cluster.path(Kinds.NAMESPACE, "", "default"),
              "merge",
              Tree.of("b").under("metadata", "labels", "a"));
      assertThat(cluster.identity()).matches("[0-9a-f-]{36}");
      assertThat(cluster.send(patch.dryRun()).at("metadata", "labels", "a").text()).isEqualTo("b");
    }
  }

  @Test
  void aPluginRunsOnceAndAgainWhenItsTokenIsRefused() throws IOException {
    String user =
        plugin(
            """
        echo "$KUBERNETES_EXEC_INFO" >>"$0.runs"
        [ "$(wc -l <"$0.runs")" = 1 ] && TOKEN=stale
        echo '{"kind":"ExecCredential","status":{"token":"'$TOKEN'"}}'
        """);
    assertThat(diagnose(server, user).exit()).isZero();
    assertThat(Files.readAllLines(home.resolve("plugin.runs")))
        .hasSize(2)
        .allMatch(line -> line.contains("\"interactive\":false") && line.contains(address));
  }

  @Test
  void aPluginThatFails() throws IOException {
    assertCannotRun(
        diagnose(server, plugin("echo 'Your session has expired.' >&2; exit 9")),
        "status 9 (Your session has expired.)");
    assertCannotRun(diagnose(server, plugin("echo hello")), "printed no credential");
    assertCannotRun(
        diagnose(server, "exec: {command: ./absent, installHint: see the wiki}"), "see the wiki");
  }

  @Test
  void aPluginThatPrompts() throws IOException {
    assertCannotRun(
        diagnose(server, plugin("printf Password: >&2; read -r answer || exit 1")), "(Password:)");
    assertCannotRun(
        diagnose(server, plugin("sleep 600"), "--request-timeout=1s"),
        "may be waiting for a login");
    assertCannotRun(
        diagnose(server, "exec: {command: ./plugin, interactiveMode: Always}"), "needs a terminal");
  }

  @Test
  void anExpiredOrMissingToken() throws IOException {
    assertCannotRun(diagnose(server, "token: expired"), "Not logged in");
    assertCannotRun(diagnose(server, ""), "Not logged in");
  }

  @Test
  void aWrongCertificate() throws IOException {
    shell(
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=other -keyout /dev/null -out other.crt");
    String user = "token: '" + token + "'";
    assertCannotRun(
        diagnose("server: '" + address + "', certificate-authority: other.crt", user),
        "is not one that the kubeconfig trusts");
    assertCannotRun(
        diagnose(server + ", tls-server-name: other.invalid", user),
        "not issued for other.invalid");
    assertThat(diagnose(server + ", tls-server-name: lab.invalid", user).exit()).isZero();
    assertThat(diagnose("server: '" + address + "', insecure-skip-tls-verify: true", user).exit())
        .isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"nobody", "jörg", "Иван", "李雷"})
  void impersonation(String user) throws IOException {
    Cli.Result result = diagnose(server, "token: '" + token + "'", "--as", user);
    assertThat(result.exit()).isEqualTo(3);
    assertThat(result.out()).contains("User \"" + user + "\" cannot list");
  }

  @Test
  void aProxyThatWantsALogin() throws IOException {
    List<String> tunnels = new CopyOnWriteArrayList<>();
    try (ServerSocket proxy = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      Future<?> unused =
          Background.compute(
              "proxy",
              () -> {
                while (true) {
                  Socket client = proxy.accept();
                  Future<?> ignored = Background.compute("tunnel", () -> tunnel(client, tunnels));
                }
              });
      Path config =
          Kubeconfigs.write(
              home.resolve("config"),
              server + ", proxy-url: 'http://me:secret@127.0.0.1:" + proxy.getLocalPort() + "'",
              "token: '" + token + "'");
      try (ClusterApi cluster =
          new ClusterApi(
              ConnectionFlags.of(Map.of("KUBECONFIG", config.toString()), home), false)) {
        assertThat(cluster.list(Kinds.NAMESPACE, Scope.ALL)).isNotEmpty();
        cluster.send(
            WriteRequest.patch(
                    cluster.path(Kinds.NAMESPACE, "", "default"), "merge", Tree.mapping())
                .dryRun());
        cluster.send(
            WriteRequest.create(
                    cluster.path(Kinds.NAMESPACE, "", ""), Tree.of("new").under("metadata", "name"))
                .dryRun());
      }
    }
    assertThat(tunnels)
        .isNotEmpty()
        .allMatch(head -> head.startsWith("CONNECT " + address.replace("https://", "")));
  }

  /** Joins a client to the lab, whatever it asks for. */
  private long tunnel(Socket client, List<String> tunnels) throws IOException {
    try (client) {
      BufferedReader lines =
          new BufferedReader(new InputStreamReader(client.getInputStream(), US_ASCII));
      String head =
          lines.lines().takeWhile(line -> !line.isEmpty()).collect(Collectors.joining("\n"));
      if (!head.contains("Basic bWU6c2VjcmV0")) {
        client
            .getOutputStream()
            .write(
                "HTTP/1.1 407 Log in\r\nProxy-Authenticate: Basic realm=\"test\"\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"
                    .getBytes(US_ASCII));
        return 0;
      }
      tunnels.add(head);
      try (Socket api =
          new Socket(InetAddress.getLoopbackAddress(), URI.create(address).getPort())) {
        client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(US_ASCII));
        Future<?> unused =
            Background.compute(
                "down", () -> api.getInputStream().transferTo(client.getOutputStream()));
        return client.getInputStream().transferTo(api.getOutputStream());
      }
    }
  }

  private void shell(String commands) {
    Programs.output(
        Map.of("LAB", labFolder.toString()),
        "",
        List.of("sh", "-ec", "cd \"$1\"; " + commands, "sh", home.toString()));
  }

  private String plugin(String script) throws IOException {
    Files.writeString(home.resolve("plugin"), "#!/bin/sh\n" + script).toFile().setExecutable(true);
    return "exec: {apiVersion: client.authentication.k8s.io/v1, command: ./plugin, provideClusterInfo: true, env: [{name: TOKEN, value: '"
        + token
        + "'}]}";
  }

  private Cli.Result diagnose(String cluster, String user, String... flags) throws IOException {
    Path config = Kubeconfigs.write(home.resolve("config"), cluster, user);
    return new Cli(home)
        .run(
            Stream.concat(
                    Stream.of("diagnose", "--kubeconfig", config.toString()), Stream.of(flags))
                .toArray(String[]::new));
  }

  private static void assertCannotRun(Cli.Result result, String cause) {
    assertThat(result.err()).hasLineCount(1).contains(cause);
    assertThat(result.exit()).isEqualTo(4);
    assertThat(result.out()).isEmpty();
  }
}
