package dev.gpumedic.source.cluster.connect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.gpumedic.source.cluster.Kubeconfigs;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.Failure;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a kubeconfig makes gpumedic send, seen by a server on loopback. */
class ConnectionTest {
  @TempDir Path home;
  private final List<Headers> seen = new CopyOnWriteArrayList<>();
  private HttpServer server;
  private String address;
  private Path config;

  @BeforeEach
  void serve() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", exchange -> reply(exchange, 200, "{}"));
    server.start();
    address = "http://127.0.0.1:" + server.getAddress().getPort();
    config = home.resolve(".kube/config");
    configure("");
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void eachExtraValueOfAnImpersonatedUserIsAHeader() throws IOException {
    configure("as: jane, as-uid: '7', as-user-extra: {scopes: [a, b], example.com/team: [ml]}");
    Headers sent = get();
    assertThat(sent.get("Impersonate-Uid")).containsExactly("7");
    assertThat(sent.get("Impersonate-Extra-scopes")).containsExactly("a", "b");
    assertThat(sent.get("Impersonate-Extra-example.com%2Fteam")).containsExactly("ml");

    configure("as-user-extra: {scopes: [a]}");
    assertThat(get().get("Impersonate-Extra-scopes")).isNull();
  }

  @Test
  void aContextWithAnUndefinedUserCarriesOn() throws IOException {
    configure("as: jane");
    Files.writeString(config, Files.readString(config).replace("user: test", "user: gone"));
    assertThat(get().get("Impersonate-User")).isNull();
  }

  @Test
  void yamlAliasesAreResolved() throws IOException {
    Files.writeString(
        config,
        """
        clusters:
        - {name: a, cluster: &id001 {server: '%s'}}
        - {name: &second b, cluster: *id001}
        users:
        - {name: a, user: &id002 {as: jane}}
        - name: b
          user:
            <<: *id002
            as-groups: [ml]
        contexts: [{name: b, context: {cluster: *second, user: *second}}]
        current-context: *second
        """
            .formatted(address));
    Headers sent = get();
    assertThat(sent.get("Impersonate-User")).containsExactly("jane");
    assertThat(sent.get("Impersonate-Group")).containsExactly("ml");
  }

  @Test
  void theTokenStandsInForAMissingTokenFile() throws IOException {
    configure("token: written, tokenFile: token");
    assertThat(credentials().get().authorization()).isEqualTo("Bearer written");
    Files.writeString(config.resolveSibling("token"), "filed");
    assertThat(credentials().get().authorization()).isEqualTo("Bearer filed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"id_token": "new", "refresh_token": "second"} | second
          {"id_token": "new"}                            | first
          """)
  void aRefusedOidcTokenIsRenewedAndSaved(String answer, String refreshToken) throws IOException {
    issuer(200, answer);
    CredentialCache credentials = credentials();
    CredentialCache another = credentials();
    Credential old = another.get();

    assertThat(credentials.renew(credentials.get())).isTrue();

    assertThat(credentials.get().authorization()).isEqualTo("Bearer new");
    assertThat(new Kubeconfig(access()).choose().user().entry().provider().config())
        .containsEntry("id-token", "new")
        .containsEntry("refresh-token", refreshToken)
        .containsEntry("client-id", "me");
    seen.clear();
    assertThat(another.renew(old)).isTrue();
    assertThat(seen).as("the saved token is used, with no new one asked for").isEmpty();
  }

  @Test
  void anOidcTokenThatCannotBeRenewedLeavesTheKubeconfigAlone() throws IOException {
    issuer(400, "{\"error\": \"invalid_grant\"}");
    String before = Files.readString(config);
    CredentialCache credentials = credentials();
    assertThat(credentials.renew(credentials.get())).isFalse();
    server.stop(0);
    assertThatThrownBy(() -> credentials.renew(credentials.get()))
        .isInstanceOf(Failure.class)
        .hasMessageContainingAll("has expired", address);
    assertThat(config).hasContent(before);
  }

  @Test
  void aReplyThatDripsEndsAtTheRequestTimeout() {
    server.createContext(
        "/drip",
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          for (int drop = 0; drop < 300; drop++) {
            exchange.getResponseBody().write(' ');
            exchange.getResponseBody().flush();
            Background.pause(Duration.ofMillis(100));
          }
          exchange.close();
        });
    ConnectionFlags hurried =
        new ConnectionFlags(
            Map.of(),
            home,
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.of(Duration.ofSeconds(1)),
            false);
    try (Connection connection = new Connection(hurried)) {
      assertThatThrownBy(() -> connection.exchange(Request.get("/drip")))
          .hasMessageContaining("--request-timeout");
    }
  }

  @Test
  void aWriteThatFailsIsNotSentAgain() {
    server.createContext("/sick", exchange -> reply(exchange, 503, ""));
    Request write =
        new Request("POST", "/sick", Request.JSON, Request.JSON, "{}", Optional.empty());
    try (Connection connection = new Connection(access())) {
      assertThatThrownBy(() -> connection.exchange(write)).hasMessage("HTTP 503");
    }
    assertThat(seen).hasSize(1);
  }

  private void issuer(int status, String answer) throws IOException {
    server.createContext(
        "/.well-known/openid-configuration",
        exchange -> reply(exchange, 200, "{\"token_endpoint\": \"" + address + "/token\"}"));
    server.createContext(
        "/token",
        exchange -> {
          String form = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
          reply(exchange, form.contains("refresh_token=first") ? status : 400, answer);
        });
    configure(
        "auth-provider: {name: oidc, config: {client-id: me, id-token: old, refresh-token: first, idp-issuer-url: '%s'}}"
            .formatted(address));
  }

  private void reply(HttpExchange exchange, int status, String body) throws IOException {
    seen.add(exchange.getRequestHeaders());
    exchange.sendResponseHeaders(status, 0);
    exchange.getResponseBody().write(body.getBytes(UTF_8));
    exchange.close();
  }

  private void configure(String user) throws IOException {
    Kubeconfigs.write(config, "server: '" + address + "'", user);
  }

  private ConnectionFlags access() {
    return ConnectionFlags.of(Map.of(), home);
  }

  private CredentialCache credentials() {
    return new CredentialCache(new Kubeconfig(access()).choose(), access());
  }

  private Headers get() {
    try (Connection connection = new Connection(access())) {
      connection.exchange(Request.get("/version"));
    }
    return seen.get(seen.size() - 1);
  }
}
