package dev.gpumedic.source.cluster.connect;

import dev.gpumedic.support.Failure;
import java.math.BigInteger;
import java.net.*;
import java.net.Proxy;
import java.net.URI;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.SSLSocketFactory;

/**
 * The way to the server: straight, or through the proxy that kubectl would take.
 *
 * @param proxy what to connect to, which for an {@code https://} proxy is a {@link Relay}
 * @param phrase for messages; it never shows the login
 * @param login {@code user:password} for the proxy, or empty
 */
record ProxyRoute(Proxy proxy, String phrase, String login) {
  static final ProxyRoute DIRECT = new ProxyRoute(Proxy.NO_PROXY, "", "");

  static {
    // The JDK will not log in to a proxy for a tunnel unless told so before its first request.
    System.setProperty("jdk.http.auth.tunneling.disabledSchemes", "");
  }

  /** {@code secure} is asked only for an {@code https://} proxy. */
  static ProxyRoute to(
      URI server, String proxyUrl, ConnectionFlags access, Supplier<SSLSocketFactory> secure) {
    if (!proxyUrl.isEmpty()) {
      return through(proxyUrl, secure);
    }
    String host = server.getHost().replace("[", "").replace("]", "").toLowerCase(Locale.ROOT);
    if (host.equals("localhost") || host.equals("::1") || inNetwork(host, "127.0.0.0/8")) {
      return DIRECT;
    }
    for (String exception : variable(access, "no_proxy").orElse("").split(",", -1)) {
      if (excepts(
          exception.strip().toLowerCase(Locale.ROOT),
          host,
          server.getPort() < 0 ? 443 : server.getPort())) {
        return DIRECT;
      }
    }
    return variable(access, server.getScheme() + "_proxy")
        .map(url -> through(url, secure))
        .orElse(DIRECT);
  }

  private static Optional<String> variable(ConnectionFlags access, String name) {
    return access.variable(name.toUpperCase(Locale.ROOT)).or(() -> access.variable(name));
  }

  private static ProxyRoute through(String url, Supplier<SSLSocketFactory> secure) {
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

      return new ProxyRoute(
          new Proxy(
              socks ? Proxy.Type.SOCKS : Proxy.Type.HTTP,
              tls ? Relay.toSecureProxy(address, secure.get()) : address),
          " through the proxy " + address.getHostString() + ":" + address.getPort(),
          Objects.requireNonNullElse(uri.getUserInfo(), ""));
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
