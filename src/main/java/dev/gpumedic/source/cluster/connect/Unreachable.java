package dev.gpumedic.source.cluster.connect;

import dev.gpumedic.support.Failure;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.util.Objects;
import javax.net.ssl.SSLException;

/** Puts into one sentence why a cluster cannot be used at all. */
final class Unreachable {
  private Unreachable() {}

  static Failure because(IOException exception, Endpoint endpoint) {
    String where = where(endpoint);
    Throwable root = exception;
    boolean untrusted = false;
    for (Throwable cause = exception; cause != null; cause = cause.getCause()) {
      untrusted |= cause instanceof CertificateException;
      root = cause;
    }
    String detail = Objects.requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
    if (untrusted) {
      if (root.getClass() == CertificateException.class && detail.startsWith("No ")) {
        detail = "it was not issued for " + endpoint.certifiedName();
      }
      return Failure.cannotRun(
          "The certificate of "
              + where
              + " is not one that the kubeconfig trusts ("
              + detail
              + "); if the cluster was rebuilt, get its kubeconfig again.");
    }
    if (exception instanceof SocketTimeoutException) {
      return Failure.cannotRun(
          "No answer came from "
              + where
              + "; check the VPN and the firewall, or wait longer with --request-timeout.");
    }
    if (root instanceof UnknownHostException || root instanceof UnresolvedAddressException) {
      return Failure.cannotRun(
          "The name of "
              + where
              + " does not resolve; check the VPN, and that the cluster still exists.");
    }
    if (exception instanceof SSLException) {
      return Failure.cannotRun(
          "TLS failed with "
              + where
              + " ("
              + detail
              + "); check the address and the client certificate in the kubeconfig.");
    }
    return Failure.cannotRun(
        "Cannot reach "
            + where
            + " ("
            + detail
            + "); check that it is running, or choose another with --context.");
  }

  static Failure refusedCredentials(Endpoint endpoint) {
    return Failure.cannotRun(
        "Not logged in to "
            + where(endpoint)
            + ": the credentials are missing, wrong or expired; log in again or get a new kubeconfig.");
  }

  static Failure refusedByProxy(Endpoint endpoint) {
    return Failure.cannotRun(
        "Cannot reach "
            + where(endpoint)
            + ", which wants a login; write the proxy as http://USER:PASSWORD@HOST:PORT.");
  }

  static String where(Endpoint endpoint) {
    return "the API server "
        + endpoint.server
        + " (context "
        + endpoint.choice.name()
        + ")"
        + endpoint.route.phrase();
  }
}
