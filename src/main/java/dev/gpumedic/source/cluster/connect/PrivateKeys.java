package dev.gpumedic.source.cluster.connect;

import java.io.ByteArrayOutputStream;
import java.security.*;
import java.security.cert.X509Certificate;
import java.security.spec.*;
import java.util.Arrays;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a PEM private key. The JDK knows only PKCS #8, while kubeadm writes PKCS #1 and k3s SEC 1.
 */
final class PrivateKeys {
  private static final Pattern BLOCK =
      Pattern.compile("-----BEGIN (RSA |EC |)PRIVATE KEY-----([^-]+)-----END");
  private static final int SEQUENCE = 0x30;
  private static final int OCTET_STRING = 0x04;
  private static final byte[] VERSION_ZERO = {0x02, 0x01, 0x00};

  private PrivateKeys() {}

  static PrivateKey read(String pem, X509Certificate certificate) throws GeneralSecurityException {
    Matcher block = BLOCK.matcher(pem);
    if (!block.find()) {
      throw new InvalidKeySpecException("there is no unencrypted private key");
    }
    byte[] key = Base64.getMimeDecoder().decode(block.group(2));
    PublicKey publicKey = certificate.getPublicKey();
    if (!block.group(1).isEmpty()) {
      key =
          element(
              SEQUENCE,
              VERSION_ZERO,
              algorithm(publicKey.getEncoded()),
              element(OCTET_STRING, key));
    }
    return KeyFactory.getInstance(publicKey.getAlgorithm())
        .generatePrivate(new PKCS8EncodedKeySpec(key));
  }

  /** PKCS #8 wraps the older forms with the algorithm identifier that opens the public key too. */
  private static byte[] algorithm(byte[] publicKey) {
    int start = publicKey[1] < 0 ? 2 + (publicKey[1] & 0x7f) : 2;
    return Arrays.copyOfRange(publicKey, start, start + 2 + publicKey[start + 1]);
  }

  private static byte[] element(int tag, byte[]... parts) {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(content::writeBytes);
    int length = content.size();
    ByteArrayOutputStream element = new ByteArrayOutputStream();
    element.write(tag);
    if (length > 0xff) {
      element.write(0x82);
      element.write(length >> 8);
    } else if (length > 0x7f) {
      element.write(0x81);
    }
    element.write(length);
    element.writeBytes(content.toByteArray());
    return element.toByteArray();
  }
}
