package dev.gpumedic.source.cluster.connect;

import dev.gpumedic.support.Failure;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.utils.HttpClientUtils;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The way to the server: straight, or through the proxy that kubectl would take.
 *
 * @param proxy what to connect to, which may be the last of the {@code relays}
 * @param phrase for messages; it never shows the login
 * @param login {@code user:password} for the proxy, or empty
 */
record ProxyRoute(Proxy proxy, String phrase, String login, List<Relay> relays) {
  private static final ProxyRoute DIRECT = new ProxyRoute(Proxy.NO_PROXY, "", "", List.of());

  /**
   * @param tlsName what requests call the server, if not by its own name
   * @param tls asked only for an {@code https://} proxy
   */
  static ProxyRoute to(
      URI server, String tlsName, String proxyUrl, ConnectionFlags access, Supplier<Tls> tls) {
    ProxyRoute route =
        Optional.of(proxyUrl)
            .filter(url -> !url.isEmpty())
            .or(() -> fromEnvironment(server, access))
            .map(url -> through(url, tlsName, tls))
            .orElse(DIRECT);
    return tlsName.isEmpty() && route.proxy.type() != Proxy.Type.SOCKS
        ? route
        : route.behind(Relay.toServer(server.getHost(), port(server), route.proxy));
  }

  HttpClient.Builder applyTo(HttpClient.Builder client) {
    if (!(proxy.address() instanceof InetSocketAddress address)) {
      return client.proxyType(HttpClient.ProxyType.DIRECT);
    }
    if (!login.isEmpty()) {
      client.proxyAuthorization(HttpClientUtils.basicCredentials(login));
    }
    return client.proxyAddress(address).proxyType(HttpClient.ProxyType.HTTP);
  }

  /** Why a relay could not get through just now. The client sees only that it did not. */
  Optional<IOException> relayFailure() {
    return relays.stream().flatMap(relay -> relay.lastFailure().stream()).findFirst();
  }

  private ProxyRoute behind(Relay relay) {
    return new ProxyRoute(
        new Proxy(Proxy.Type.HTTP, relay.address()),
        phrase,
        proxy.type() == Proxy.Type.SOCKS ? "" : login,
        Stream.concat(relays.stream(), Stream.of(relay)).toList());
  }

  private static int port(URI server) {
    return server.getPort() >= 0 ? server.getPort() : server.getScheme().equals("http") ? 80 : 443;
  }

  private static Optional<String> fromEnvironment(URI server, ConnectionFlags access) {
    String host = server.getHost().replace("[", "").replace("]", "").toLowerCase(Locale.ROOT);
    if (host.equals("localhost") || host.equals("::1") || inNetwork(host, "127.0.0.0/8")) {
      return Optional.empty();
    }
    for (String exception : variable(access, "no_proxy").orElse("").split(",", -1)) {
      if (excepts(exception.strip().toLowerCase(Locale.ROOT), host, port(server))) {
        return Optional.empty();
      }
    }
    return variable(access, server.getScheme() + "_proxy");
  }

  private static Optional<String> variable(ConnectionFlags access, String name) {
    return access.variable(name.toUpperCase(Locale.ROOT)).or(() -> access.variable(name));
  }

  private static ProxyRoute through(String url, String tlsName, Supplier<Tls> secure) {
    Failure unusable =
        Failure.cannotRun(
            "The proxy in proxy-url or HTTPS_PROXY cannot be used; write it as http://HOST:PORT, https://HOST:PORT or socks5://HOST:PORT.");
    try {
      URI uri = new URI(url.contains("://") ? url : "http://" + url).parseServerAuthority();
      boolean socks = uri.getScheme().startsWith("socks5");
      boolean tls = uri.getScheme().equals("https");
      if (uri.getHost() == null || !(socks || tls || uri.getScheme().equals("http"))) {
        throw unusable;
      }
      int usualPort = socks ? 1080 : tls ? 443 : 80;
      InetSocketAddress address =
          new InetSocketAddress(uri.getHost(), uri.getPort() < 0 ? usualPort : uri.getPort());
      ProxyRoute route =
          new ProxyRoute(
              new Proxy(socks ? Proxy.Type.SOCKS : Proxy.Type.HTTP, address),
              " through the proxy " + address.getHostString() + ":" + address.getPort(),
              Objects.requireNonNullElse(uri.getUserInfo(), ""),
              List.of());
      String name = tlsName.isEmpty() ? address.getHostString() : tlsName;
      return tls ? route.behind(Relay.toSecureProxy(address, name, secure.get())) : route;
    } catch (URISyntaxException | IllegalArgumentException exception) {
      throw unusable;
    }
  }

  private static boolean excepts(String entry, String host, int port) {
    if (entry.contains("/")) {
      return inNetwork(host, entry);
    }
    String name = entry.replaceFirst(":" + port + "$", "").replaceFirst("^\\*\\.", ".");
    return name.equals("*")
        || name.equals(host)
        || (!name.isEmpty() && host.endsWith(name.startsWith(".") ? name : "." + name));
  }

  private static boolean inNetwork(String host, String network) {
    String address = "(\\d{1,3}(\\.\\d{1,3}){3}|[0-9a-f]*:[0-9a-f:]+)";
    if (!host.matches(address) || !network.matches(address + "/\\d{1,3}")) {
      return false;
    }
    String[] parts = network.split("/", 2);
    try {
      byte[] own = InetAddress.getByName(host).getAddress();
      byte[] base = InetAddress.getByName(parts[0]).getAddress();
      int differing = new BigInteger(1, own).xor(new BigInteger(1, base)).bitLength();
      return own.length == base.length && differing <= own.length * 8 - Integer.parseInt(parts[1]);
    } catch (UnknownHostException notAnAddress) {
      return false;
    }
  }
}
