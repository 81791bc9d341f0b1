package dev.gpumedic.source.cluster.connect;

import dev.gpumedic.support.Background;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.TextFile;
import io.fabric8.kubernetes.api.model.AuthProviderConfig;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.utils.OpenIDConnectionUtils;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Renews the id-token of {@code auth-provider: oidc}, and saves it in the kubeconfig. */
final class OidcLogin {
  private static final Duration LIMIT = Duration.ofSeconds(30);
  private static final String ID_TOKEN = "id-token";
  private static final String REFRESH_TOKEN = "refresh-token";

  private OidcLogin() {}

  /** An id-token to try in place of the {@code refused} one. */
  static String renew(Kubeconfig.Choice choice, ConnectionFlags access, Credential refused) {
    // Read again, since kubectl may have spent the refresh token meanwhile.
    Kubeconfig.Choice now = new Kubeconfig(access).choose(choice.name());
    Map<String, String> saved = now.user().entry().provider().config();
    String token = saved.getOrDefault(ID_TOKEN, "");
    if (!Credential.bearer(token).equals(refused.authorization())
        || !saved.containsKey(REFRESH_TOKEN)) {
      return token;
    }
    try {
      Map<String, String> renewed = ask(saved, choice, access);
      String fresh = Objects.requireNonNullElse(renewed.get(ID_TOKEN), token);
      if (!fresh.equals(token)) {
        // An issuer need not send a new refresh token. fabric8's own saving then erases the old.
        renewed.computeIfAbsent(REFRESH_TOKEN, saved::get);
        save(now.user().file(), now.userName(), renewed);
      }
      return fresh;
    } catch (InterruptedException exception) {
      throw Background.interrupted();
    } catch (ExecutionException | TimeoutException | IllegalArgumentException exception) {
      throw Failure.cannotRun(
          "The id-token of context %s has expired, and its issuer \"%s\" cannot be reached; check with \"kubectl get nodes\"."
              .formatted(choice.name(), saved.getOrDefault("idp-issuer-url", "")));
    }
  }

  private static Map<String, String> ask(
      Map<String, String> saved, Kubeconfig.Choice choice, ConnectionFlags access)
      throws InterruptedException, ExecutionException, TimeoutException {
    URI issuer = URI.create(saved.getOrDefault("idp-issuer-url", ""));
    if (issuer.getHost() == null) {
      throw new IllegalArgumentException("no issuer");
    }
    Map<String, String> settings = new HashMap<>(saved);
    settings.putIfAbsent(
        "idp-certificate-authority-data",
        choice.user().base64(saved.getOrDefault("idp-certificate-authority", "")));
    Config config = Config.empty();
    config.setAuthProvider(new AuthProviderConfig(settings, "oidc"));
    ProxyRoute route = ProxyRoute.to(issuer, "", "", access, () -> Tls.of(choice, Credential.NONE));
    Duration limit = access.requestTimeout().filter(asked -> !asked.isZero()).orElse(LIMIT);
    OpenIDConnectionUtils.resolveOIDCTokenFromAuthConfig(
            config, settings, route.applyTo(Transport.builder().preferHttp11()))
        .get(limit.toMillis(), TimeUnit.MILLISECONDS);
    return config.getAuthProvider().getConfig();
  }

  /** In place, as kubectl does, which keeps the file's owner, mode and links. */
  private static void save(Path file, String userName, Map<String, String> renewed) {
    try {
      Tree content = Documents.readWithAliases(TextFile.read(file), Tree.class);
      Tree users =
          Tree.list(
              content.at("users").items(),
              user -> user.at("name").text().equals(userName) ? withTokens(user, renewed) : user);
      Files.writeString(file, content.with("users", users).yaml());
    } catch (IOException | Malformed exception) {
      throw Failure.cannotRun(
          "The renewed id-token cannot be saved in %s (%s); make the file writable and log in again."
              .formatted(file, TextFile.reason(exception)));
    }
  }

  private static Tree withTokens(Tree named, Map<String, String> renewed) {
    Tree provider = named.at("user", "auth-provider");
    Tree config = provider.at("config");
    for (String key : List.of(ID_TOKEN, REFRESH_TOKEN)) {
      config = config.with(key, renewed.getOrDefault(key, ""));
    }
    return named.with(
        "user", named.at("user").with("auth-provider", provider.with("config", config)));
  }
}
