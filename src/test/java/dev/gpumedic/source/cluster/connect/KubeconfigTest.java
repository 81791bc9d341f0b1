package dev.gpumedic.source.cluster.connect;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.source.cluster.Kubeconfigs;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KubeconfigTest {
  @TempDir Path home;

  @Test
  void theFirstFileToDefineANameWins() throws IOException {
    Path first =
        Files.writeString(
            home.resolve("first"),
            """
        current-context: prod
        contexts: [{name: prod, context: {cluster: test, user: test, namespace: ml}}]
        clusters: [{name: test, cluster: {server: first}}]
        users: null
        """
                .replace("\n", "\r\n"),
            UTF_16);
    Path second =
        Kubeconfigs.write(home.resolve("other/second"), "server: second", "tokenFile: token");
    Files.writeString(home.resolve("other/token"), "abc\n");
    Path empty = Files.createFile(home.resolve("empty"));
    ConnectionFlags access =
        ConnectionFlags.of(
            Map.of(
                "KUBECONFIG", home.resolve("absent") + "::" + empty + ":" + first + ":" + second),
            home);

    Kubeconfig merged = new Kubeconfig(access);

    assertThat(merged.contexts()).containsExactly("prod", "test");
    assertThat(merged.choose().namespace()).isEqualTo("ml");
    assertThat(merged.choose().server().entry().server()).isEqualTo("first");
    assertThat(new CredentialCache(merged.choose(), access).get().authorization())
        .isEqualTo("Bearer abc");
  }

  @Test
  void insideAPodTheServiceAccountIsUsedAndItsTokenRotates() throws IOException {
    Files.writeString(home.resolve("token"), "old");
    Files.writeString(home.resolve("namespace"), "tools");
    ConnectionFlags access =
        ConnectionFlags.of(
            Map.of("KUBERNETES_SERVICE_HOST", "::1", "KUBERNETES_SERVICE_PORT", "8443"), home);
    Kubeconfig.Choice choice = new Kubeconfig(access, home).choose();
    CredentialCache credentials = new CredentialCache(choice, access);
    Credential old = credentials.get();
    assertThat(credentials.renew(old)).isFalse();

    Files.writeString(home.resolve("token"), "new");

    assertThat(credentials.renew(old)).isTrue();
    assertThat(credentials.get().authorization()).isEqualTo("Bearer new");
    assertThat(choice.namespace()).isEqualTo("tools");
    assertThat(choice.server().entry().server()).isEqualTo("https://[::1]:8443");
  }

  /** Only the route is worked out; nothing is contacted. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      api.corp.invalid | ''                     | true
      api.corp.invalid | corp.invalid           | false
      api.corp.invalid | other, .corp.invalid   | false
      api.corp.invalid | orp.invalid            | true
      api.corp.invalid | api.corp.invalid:6443  | false
      api.corp.invalid | api.corp.invalid:443   | true
      api.corp.invalid | *                      | false
      192.0.2.130      | 192.0.2.128/25         | false
      192.0.2.127      | 192.0.2.128/25         | true
      127.0.0.1        | ''                     | false
      """)
  void proxyVariables(String host, String exceptions, boolean proxied) {
    ConnectionFlags access =
        ConnectionFlags.of(
            Map.of("https_proxy", "me:secret@127.0.0.1:3128", "NO_PROXY", exceptions), home);
    assertThat(
            ProxyRoute.to(
                    URI.create("https://" + host + ":6443"),
                    "",
                    "",
                    access,
                    () -> {
                      throw new AssertionError("no TLS is needed");
                    })
                .phrase())
        .isEqualTo(proxied ? " through the proxy 127.0.0.1:3128" : "");
  }
}
