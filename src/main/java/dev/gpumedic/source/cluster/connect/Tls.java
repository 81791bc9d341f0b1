package dev.gpumedic.source.cluster.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gpumedic.support.Failure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.*;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import javax.net.ssl.*;
import javax.net.ssl.SSLEngine;

/** Whom to trust, and which client certificate to show. */
public final class Tls {
  final KeyManager[] keys;
  final TrustManager[] trust;
  final SSLSocketFactory sockets;

  Tls(Kubeconfig.Choice choice, Credential credential) {
    try {
      keys = credential.certificate().isEmpty() ? new KeyManager[0] : keys(credential);
      trust = new TrustManager[] {trust(choice.server())};
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys, trust, null);
      String name = choice.server().entry().serverName();
      sockets =
          name.isEmpty()
              ? context.getSocketFactory()
              : new NamedSockets(context.getSocketFactory(), name);
    } catch (GeneralSecurityException | IOException | IllegalArgumentException exception) {
      throw Failure.cannotRun(
          "A certificate or key of context %s cannot be used (%s); get the kubeconfig again."
              .formatted(choice.name(), exception.getMessage()));
    }
  }

  /** A context with no keys and no authorities, which reads no key store. */
  static SSLContext trustingNobody() {
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(new KeyManager[0], new TrustManager[0], null);
      return context;
    } catch (GeneralSecurityException exception) {
      throw new IllegalStateException(exception);
    }
  }

  /**
   * Writes the first message of a handshake into a buffer, which loads the providers and curves.
   */
  public static void warmUp() {
    SSLEngine engine = trustingNobody().createSSLEngine();
    engine.setUseClientMode(true);
    try {
      engine.wrap(
          ByteBuffer.allocate(0), ByteBuffer.allocate(engine.getSession().getPacketBufferSize()));
    } catch (IOException exception) {
      // The real connection meets the same fault, and reports it.
    }
  }

  private static KeyManager[] keys(Credential credential) throws GeneralSecurityException {
    X509Certificate[] chain = certificates(credential.certificate());
    return new KeyManager[] {
      new ClientCertificate(chain, PrivateKeys.read(credential.key(), chain[0]))
    };
  }

  private static TrustManager trust(Sourced<KubeconfigFile.Server> source)
      throws GeneralSecurityException, IOException {
    KubeconfigFile.Server server = source.entry();
    if (server.insecure()) {
      return new ServerCheck((chain, type) -> {});
    }
    String authority = source.pem(server.authorityData(), server.authorityFile());
    KeyStore store = null;
    if (!authority.isEmpty()) {
      store = KeyStore.getInstance("JKS");
      store.load(null, null);
      for (X509Certificate certificate : certificates(authority)) {
        store.setCertificateEntry(Integer.toString(store.size()), certificate);
      }
    }
    TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
    factory.init(store);
    X509TrustManager standard = (X509TrustManager) factory.getTrustManagers()[0];
    return server.serverName().isEmpty()
        ? standard
        : ServerCheck.forName(server.serverName(), standard);
  }

  private static X509Certificate[] certificates(String pem) throws CertificateException {
    X509Certificate[] found =
        CertificateFactory.getInstance("X.509")
            .generateCertificates(new ByteArrayInputStream(pem.getBytes(UTF_8)))
            .toArray(new X509Certificate[0]);
    if (found.length == 0) {
      throw new CertificateException("there is no certificate in it");
    }
    return found;
  }
}
