package dev.gpumedic.source.cluster.connect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gpumedic.support.Failure;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** The server of one context, and all that a request to it must carry. */
final class Endpoint {
  final Kubeconfig.Choice choice;
  final String server;
  final ProxyRoute route;
  final CredentialCache credentials;
  private final ConnectionFlags access;
  private final URI address;

  /** tls-server-name, or empty. Requests are addressed to it, and a {@link Relay} reroutes them. */
  private final String tlsName;

  Endpoint(Kubeconfig.Choice choice, ConnectionFlags access) {
    this.choice = choice;
    this.access = access;
    String written = choice.server().entry().server().strip().replaceFirst("/+$", "");
    server = written.contains("://") ? written : "https://" + written;
    address = parseAddress();
    tlsName = isSecure() ? choice.server().entry().serverName() : "";
    route =
        ProxyRoute.to(
            address,
            tlsName,
            choice.server().entry().proxyUrl(),
            access,
            // As in kubectl, a proxy's certificate is checked like the server's.
            () -> Tls.of(choice, Credential.NONE));
    credentials = new CredentialCache(choice, access);
  }

  Tls tls(Credential credential) {
    return isSecure() ? Tls.of(choice, credential) : Tls.NONE;
  }

  /** The name that the server's certificate must have. */
  String certifiedName() {
    return tlsName.isEmpty() ? address.getHost() : tlsName;
  }

  URI uri(String path) {
    try {
      URI origin =
          new URI(address.getScheme(), null, certifiedName(), address.getPort(), null, null, null);
      return new URI(origin + address.getRawPath() + path);
    } catch (URISyntaxException exception) {
      throw new ApiError(400, "\"" + exception.getInput() + "\" is not a valid address");
    }
  }

  /** Java's client sends only ASCII in the headers of HTTP/1.1, and any byte in those of HTTP/2. */
  boolean needsHttp2() {
    return isSecure() && impersonation().stream().anyMatch(header -> !isAscii(header.getValue()));
  }

  void addHeaders(Credential credential, BiConsumer<String, String> headers) {
    BiConsumer<String, String> ifSet =
        (name, value) -> {
          if (value.chars().anyMatch(Character::isISOControl)
              || !(isAscii(value) || needsHttp2())) {
            throw Failure.cannotRun(
                "The "
                    + name
                    + " of context "
                    + choice.name()
                    + " contains a line break or a character outside ASCII; check the kubeconfig and --as.");
          }
          if (!value.isEmpty()) {
            // The client sends each character as one byte.
            headers.accept(name, new String(value.getBytes(UTF_8), ISO_8859_1));
          }
        };
    headers.accept("User-Agent", "gpumedic");
    // As in kubectl, a credential never travels in the clear.
    ifSet.accept("Authorization", isSecure() ? credential.authorization() : "");
    ifSet.accept(
        "Host", tlsName.isEmpty() ? "" : address.getRawAuthority().replaceFirst(".*@", ""));
    impersonation().forEach(header -> ifSet.accept(header.getKey(), header.getValue()));
  }

  private List<Map.Entry<String, String>> impersonation() {
    KubeconfigFile.User user = choice.user().entry();
    String impersonated = access.impersonate().orElse(user.as());
    List<Map.Entry<String, String>> headers = new ArrayList<>();
    headers.add(Map.entry("Impersonate-User", impersonated));
    headers.add(Map.entry("Impersonate-Uid", user.asUid()));
    user.asGroups().forEach(group -> headers.add(Map.entry("Impersonate-Group", group)));
    if (!impersonated.isEmpty()) {
      user.asExtra()
          .forEach(
              (key, values) ->
                  values.forEach(value -> headers.add(Map.entry(extraHeader(key), value))));
    }
    return headers;
  }

  private static boolean isAscii(String text) {
    return text.chars().allMatch(each -> each <= '~');
  }

  /** A key such as example.com/team is no header name until it is escaped. */
  private static String extraHeader(String key) {
    return "Impersonate-Extra-" + URLEncoder.encode(key, UTF_8).replace("+", "%20");
  }

  private boolean isSecure() {
    return server.startsWith("https:");
  }

  private URI parseAddress() {
    Failure unusable =
        Failure.cannotRun(
            "The server of context %s, \"%s\", is not an address such as https://HOST:6443; fix %s."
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
