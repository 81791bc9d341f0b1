package dev.gpumedic.source.cluster.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gpumedic.support.Failure;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.Comparator;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;

/** Whom to trust, and which client certificate to show. */
public final class Tls {
  /** For a server that speaks plain HTTP. It reads no key store. */
  static final Tls NONE = new Tls(new KeyManager[0], new TrustManager[0]);

  final KeyManager[] keys;
  final TrustManager[] trust;

  private Tls(KeyManager[] keys, TrustManager[] trust) {
    this.keys = keys;
    this.trust = trust;
  }

  static Tls of(Kubeconfig.Choice choice, Credential credential) {
    try {
      return new Tls(
          credential.certificate().isEmpty() ? NONE.keys : keys(credential),
          trust(choice.server()));
    } catch (GeneralSecurityException | IOException | IllegalArgumentException exception) {
      throw Failure.cannotRun(
          "A certificate or key of context %s cannot be used (%s); get the kubeconfig again."
              .formatted(choice.name(), exception.getMessage()));
    }
  }

  /** The JDK's defaults, with ChaCha20 first: AES is slow under the launcher's quick compiler. */
  static SSLParameters parameters() {
    SSLParameters parameters = SSLUtils.sslContext(NONE.keys, NONE.trust).getDefaultSSLParameters();
    String[] suites = parameters.getCipherSuites();
    Arrays.sort(suites, Comparator.comparing(suite -> !suite.contains("CHACHA20")));
    parameters.setCipherSuites(suites);
    return parameters;
  }

  /**
   * Writes the first message of a handshake into a buffer, which loads the providers and curves.
   */
  public static void warmUp() {
    SSLEngine engine = SSLUtils.sslContext(NONE.keys, NONE.trust).createSSLEngine();
    engine.setUseClientMode(true);
    try {
      engine.wrap(
          ByteBuffer.allocate(0), ByteBuffer.allocate(engine.getSession().getPacketBufferSize()));
    } catch (IOException exception) {
      // The real connection meets the same fault, and reports it.
    }
  }

  private static KeyManager[] keys(Credential credential)
      throws GeneralSecurityException, IOException {
    X509Certificate[] chain = certificates(credential.certificate());
    return new KeyManager[] {
      new ClientCertificate(chain, PrivateKeys.read(credential.key(), chain[0]))
    };
  }

  private static TrustManager[] trust(Sourced<KubeconfigFile.Server> source)
      throws GeneralSecurityException, IOException {
    KubeconfigFile.Server server = source.entry();
    String authority =
        server.insecure() ? "" : source.pem(server.authorityData(), server.authorityFile());
    if (authority.isEmpty()) {
      return SSLUtils.trustManagers(null, null, server.insecure(), null, null);
    }
    // fabric8 would trust every public authority too, which kubectl does not.
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    for (X509Certificate certificate : certificates(authority)) {
      store.setCertificateEntry(Integer.toString(store.size()), certificate);
    }
    TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
    factory.init(store);
    return factory.getTrustManagers();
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
