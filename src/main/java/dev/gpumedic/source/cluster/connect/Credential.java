package dev.gpumedic.source.cluster.connect;

import java.time.Instant;

/** What proves who the user is: a header, a client certificate with its key, or both. */
record Credential(String authorization, String certificate, String key, Instant expires) {
  static final Credential NONE = new Credential("", "", "", Instant.MAX);

  static String bearer(String token) {
    return token.isBlank() ? "" : "Bearer " + token.strip();
  }

  boolean isSameAs(Credential other) {
    return authorization.equals(other.authorization) && certificate.equals(other.certificate);
  }

  @Override
  public String toString() {
    return "a credential";
  }
}
