package dev.gpumedic.source.cluster.connect;

import dev.gpumedic.support.Failure;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The server of one context, and all that a request to it must carry. */
final class Endpoint {
  static final Duration CONNECT_LIMIT = Duration.ofSeconds(5);

  final Kubeconfig.Choice choice;
  final String server;
  final ProxyRoute route;
  final CredentialCache credentials;
  private final ConnectionFlags access;
  private @Nullable Tls tls;
  private String tlsCertificate = "";

  Endpoint(Kubeconfig.Choice choice, ConnectionFlags access) {
    this.choice = choice;
    this.access = access;
    String written = choice.server().entry().server().strip().replaceFirst("/+$", "");
    server = written.contains("://") ? written : "https://" + written;
    route =
        ProxyRoute.to(
            address(),
            choice.server().entry().proxyUrl(),
            access,
            // As in kubectl, a proxy's certificate is checked like the server's.
            () -> new Tls(choice, new Credential("", "", "", Instant.MAX)).sockets);
    credentials = new CredentialCache(choice, access);
  }

  /** The same for as long as the client certificate is, so that connections are used again. */
  synchronized Tls tls(Credential credential) {
    if (tls == null || !tlsCertificate.equals(credential.certificate())) {
      tls = new Tls(choice, credential);
      tlsCertificate = credential.certificate();
    }
    return tls;
  }

  void addHeaders(Credential credential, BiConsumer<String, String> headers) {
    KubeconfigFile.User user = choice.user().entry();
    BiConsumer<String, String> ifSet =
        (name, value) -> {
          if (value.chars().anyMatch(Character::isISOControl)) {
            throw Failure.cannotRun(
                "The "
                    + name
                    + " of context "
                    + choice.name()
                    + " holds a line break; check the kubeconfig and --as.");
          }
          if (!value.isEmpty()) {
            headers.accept(name, value);
          }
        };
    headers.accept("User-Agent", "gpumedic");
    // As in kubectl, a credential never travels in the clear.
    ifSet.accept("Authorization", server.startsWith("https:") ? credential.authorization() : "");
    ifSet.accept("Impersonate-User", access.impersonate().orElse(user.as()));
    ifSet.accept("Impersonate-Uid", user.asUid());
    user.asGroups().forEach(group -> ifSet.accept("Impersonate-Group", group));
  }

  private URI address() {
    Failure unusable =
        Failure.cannotRun(
            "The server of context %s, \"%s\", is not an address such as https://HOST:6443; mend %s."
                .formatted(
                    choice.name(), choice.server().entry().server(), choice.server().file()));
    try {
      URI uri = new URI(server).parseServerAuthority();
      if (uri.getHost() == null
          || uri.getPort() > 0xffff
          || !List.of("https", "http").contains(uri.getScheme())) {
        throw unusable;
      }
      return uri;
    } catch (URISyntaxException exception) {
      throw unusable;
    }
  }
}
