package dev.gpumedic.source.cluster.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gpumedic.lab.Programs;
import dev.gpumedic.source.cluster.Kubeconfigs;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Map;
import javax.net.ssl.X509TrustManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Where fabric8 differs from kubectl, which is why this package does those things itself. When a
 * new fabric8 fails one of these, the code that it names can go. Nothing here is contacted.
 */
class Fabric8GapsTest {
  private static final String SERVER = "server: 'https://api.invalid'";
  @TempDir Path home;

  @Test
  void kubeconfigStaysSinceAMisspeltContextGivesAnotherCluster() throws IOException {
    assertThat(load(SERVER, "", "misspelt").getMasterUrl()).startsWith("https://api.invalid");
  }

  @Test
  void kubeconfigStaysSinceNoServerGivesADefaultOne() {
    Config config = Config.empty();
    KubeConfigUtils.merge(config, null);
    assertThat(config.getMasterUrl()).startsWith("https://kubernetes.default.svc");
  }

  @Test
  void credentialCacheStaysSinceATokenFileIsIgnored() throws IOException {
    Path token = Files.writeString(home.resolve("token"), "abc");
    assertThat(load(SERVER, "tokenFile: " + token, "test").getAutoOAuthToken()).isNull();
  }

  @Test
  void credentialPluginStaysSinceAWarningSpoilsTheCredential() throws IOException {
    String user = "exec: {apiVersion: v1, command: ./plugin}";
    String script = "#!/bin/sh\necho '{\"apiVersion\":\"v1\",\"status\":{\"token\":\"abc\"}}'";
    Path plugin = Files.writeString(home.resolve("plugin"), script);
    plugin.toFile().setExecutable(true);
    assertThat(load(SERVER, user, "test").getAutoOAuthToken()).isEqualTo("abc");
    Files.writeString(plugin, script.replace("\n", "\necho 'An update is available' >&2\n"));
    assertThat(load(SERVER, user, "test").getAutoOAuthToken()).isNull();
  }

  @Test
  void proxyRouteStaysSinceAnHttpProxyIsNotUsedForAnHttpsServer() throws IOException {
    Config config = load(SERVER + ", proxy-url: 'http://proxy.invalid:3128'", "", "test");
    assertThat(config.getHttpProxy()).contains("proxy.invalid");
    assertThat(config.getHttpsProxy()).isNull();
  }

  @Test
  void relayStaysSinceSocksIsRefused() {
    HttpClient.Builder builder = new JdkHttpClientFactory().newBuilder();
    builder.proxyAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 1080));
    assertThatThrownBy(builder.proxyType(HttpClient.ProxyType.SOCKS5)::build)
        .hasMessageContaining("only support HTTP proxies");
  }

  @Test
  void tlsStaysSincePublicAuthoritiesAreTrustedTooAndEd25519KeysAreRefused()
      throws IOException, GeneralSecurityException {
    String certificate = home.resolve("crt").toString();
    String key = home.resolve("key").toString();
    Programs.output(
        Map.of(),
        "",
        List.of(
            "openssl",
            "req",
            "-x509",
            "-newkey",
            "ed25519",
            "-nodes",
            "-subj",
            "/CN=a",
            "-keyout",
            key,
            "-out",
            certificate));
    Config config = Config.empty();
    config.setCaCertFile(certificate);
    config.setClientCertFile(certificate);
    config.setClientKeyFile(key);
    assertThat(((X509TrustManager) SSLUtils.trustManagers(config)[0]).getAcceptedIssuers())
        .hasSizeGreaterThan(1);
    assertThatThrownBy(() -> SSLUtils.keyManagers(config)).isInstanceOf(IOException.class);
  }

  private Config load(String cluster, String user, String context) throws IOException {
    Path file = Kubeconfigs.write(home.resolve("config"), cluster, user);
    Config config = Config.empty();
    KubeConfigUtils.merge(config, context, KubeConfigUtils.parseConfig(file.toFile()));
    return config;
  }
}
