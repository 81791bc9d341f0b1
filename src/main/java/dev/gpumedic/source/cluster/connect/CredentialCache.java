package dev.gpumedic.source.cluster.connect;

import dev.gpumedic.support.Failure;
import io.fabric8.kubernetes.client.utils.HttpClientUtils;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps a user's credential fresh. */
final class CredentialCache {
  /** The kubelet rotates a projected token well within its lifetime. */
  private static final Duration TOKEN_FILE_LIFE = Duration.ofMinutes(1);

  private final Kubeconfig.Choice choice;
  private final ConnectionFlags access;
  private @Nullable Credential current;
  private @Nullable Failure failure;
  private Instant retryAt = Instant.MIN;

  CredentialCache(Kubeconfig.Choice choice, ConnectionFlags access) {
    this.choice = choice;
    this.access = access;
  }

  synchronized Credential get() {
    if (current == null || current.expires().isBefore(Instant.now())) {
      current = load();
    }
    return current;
  }

  synchronized void login() {
    current = read(true);
    failure = null;
  }

  /** After the server refused {@code refused}: whether there is another credential to try. */
  synchronized boolean renew(Credential refused) {
    if (get().isSameAs(refused)) {
      current = load();
    }
    return !get().isSameAs(refused);
  }

  /** Requests run side by side: a plugin that failed for one is not run again for each. */
  private Credential load() {
    if (failure != null && Instant.now().isBefore(retryAt)) {
      throw failure;
    }
    try {
      // Later on the screen may own the terminal, so only the first run can ask.
      return read(access.interactive() && current == null);
    } catch (Failure failed) {
      failure = failed;
      retryAt = Instant.now().plusSeconds(10);
      throw failed;
    }
  }

  private Credential read(boolean attended) {
    Sourced<KubeconfigFile.User> source = choice.user();
    KubeconfigFile.User user = source.entry();
    String certificate = source.pem(user.certificateData(), user.certificateFile());
    String key = source.pem(user.keyData(), user.keyFile());
    if (!user.tokenFile().isEmpty()
        && (user.token().isEmpty() || Files.isReadable(source.resolve(user.tokenFile())))) {
      return new Credential(
          Credential.bearer(source.read(user.tokenFile())),
          certificate,
          key,
          Instant.now().plus(TOKEN_FILE_LIFE));
    }
    String authorization =
        current != null && user.token().isEmpty() && user.provider().name().equals("oidc")
            ? Credential.bearer(OidcLogin.renew(choice, access, current))
            : written(user);
    if (authorization.isEmpty() && certificate.isEmpty() && user.exec().isPresent()) {
      return new CredentialPlugin(user.exec().get(), choice, access).run(attended);
    }
    return new Credential(authorization, certificate, key, Instant.MAX);
  }

  private static String written(KubeconfigFile.User user) {
    if (!user.token().isEmpty()) {
      return Credential.bearer(user.token());
    }
    if (!user.username().isEmpty()) {
      return HttpClientUtils.basicCredentials(user.username(), user.password());
    }
    Map<String, String> cached = user.provider().config();
    return Credential.bearer(
        cached.getOrDefault("id-token", cached.getOrDefault("access-token", "")));
  }
}
