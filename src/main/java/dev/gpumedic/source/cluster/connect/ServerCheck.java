package dev.gpumedic.source.cluster.connect;

import java.net.Socket;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import javax.net.ssl.*;

/** Replaces the JDK's check of the server, for tls-server-name and insecure-skip-tls-verify. */
final class ServerCheck extends X509ExtendedTrustManager {
  interface Rule {
    void check(X509Certificate[] chain, String type) throws CertificateException;
  }

  private final Rule rule;

  ServerCheck(Rule rule) {
    this.rule = rule;
  }

  /** Trusts what {@code authority} trusts, if it was issued for this name. */
  static ServerCheck forName(String name, X509TrustManager authority) {
    String wildcard = name.replaceFirst("^[^.]+(?=\\.)", "*");
    return new ServerCheck(
        (chain, type) -> {
          authority.checkServerTrusted(chain, type);
          Collection<List<?>> names =
              Objects.requireNonNullElse(chain[0].getSubjectAlternativeNames(), List.of());
          if (names.stream()
              .map(entry -> String.valueOf(entry.get(1)))
              .noneMatch(
                  issued -> issued.equalsIgnoreCase(name) || issued.equalsIgnoreCase(wildcard))) {
            throw new CertificateException("it was not issued for " + name);
          }
        });
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
    rule.check(chain, type);
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket)
      throws CertificateException {
    rule.check(chain, type);
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine)
      throws CertificateException {
    rule.check(chain, type);
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
    throw new CertificateException("gpumedic accepts no connections");
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket)
      throws CertificateException {
    checkClientTrusted(chain, type);
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine)
      throws CertificateException {
    checkClientTrusted(chain, type);
  }

  @Override
  public X509Certificate[] getAcceptedIssuers() {
    return new X509Certificate[0];
  }
}
