package dev.gpumedic.source.cluster.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.*;
import java.time.Duration;
import javax.net.ssl.HttpsURLConnection;
import org.jspecify.annotations.Nullable;

/** Requests over the JDK's blocking client, which starts and ends far sooner than any other. */
final class PlainClient {
  private static final int MOST_ERROR_BYTES = 1 << 16;

  static {
    // Each connection sets its own. The JDK's default would first parse every system certificate.
    HttpsURLConnection.setDefaultSSLSocketFactory(Tls.trustingNobody().getSocketFactory());
  }

  private final Endpoint endpoint;
  private final Authenticator proxyLogin;

  PlainClient(Endpoint endpoint) {
    this.endpoint = endpoint;
    String[] login = endpoint.route.login().split(":", 2);
    proxyLogin =
        new Authenticator() {
          @Override
          protected @Nullable PasswordAuthentication getPasswordAuthentication() {
            return getRequestorType() == RequestorType.PROXY && login.length == 2
                ? new PasswordAuthentication(login[0], login[1].toCharArray())
                : null;
          }
        };
  }

  Body exchange(Request request, Credential credential, Duration silence) throws IOException {
    HttpURLConnection http = send(request, credential, silence, "gzip");
    try (InputStream in = http.getInputStream()) {
      byte[] bytes = in.readNBytes(Body.MOST_BYTES);
      if (bytes.length < http.getContentLengthLong() || in.read() >= 0) {
        throw new ApiError(ApiError.BROKEN, "the reply was cut short");
      }
      return new Body(bytes, isGzipped(http));
    }
  }

  InputStream stream(Request request, Credential credential, Duration silence) throws IOException {
    return send(request, credential, silence, "identity").getInputStream();
  }

  private HttpURLConnection send(
      Request request, Credential credential, Duration silence, String encoding)
      throws IOException {
    HttpURLConnection http =
        (HttpURLConnection)
            new URL(endpoint.server + request.path()).openConnection(endpoint.route.proxy());
    if (http instanceof HttpsURLConnection https) {
      https.setSSLSocketFactory(endpoint.tls(credential).sockets);
    }
    http.setAuthenticator(proxyLogin);
    http.setInstanceFollowRedirects(false);
    http.setConnectTimeout((int) Endpoint.CONNECT_LIMIT.toMillis());
    http.setReadTimeout((int) Math.min(silence.toMillis(), Integer.MAX_VALUE));
    http.setRequestMethod(request.method());
    http.setRequestProperty("Accept", request.accept());
    http.setRequestProperty("Accept-Encoding", encoding);
    endpoint.addHeaders(credential, http::addRequestProperty);
    if (!request.isRead()) {
      byte[] body = request.body().getBytes(UTF_8);
      http.setRequestProperty("Content-Type", request.contentType());
      http.setDoOutput(true);
      http.setFixedLengthStreamingMode(body.length); // Otherwise the JDK may send it twice.
      try (OutputStream out = http.getOutputStream()) {
        out.write(body);
      }
    }
    int status = http.getResponseCode();
    if (status < 0) {
      throw new ProtocolException("its answer is not HTTP");
    }
    if (status >= 300) {
      throw ApiError.of(status, errorText(http), http.getHeaderField("Retry-After"));
    }
    return http;
  }

  private static String errorText(HttpURLConnection http) throws IOException {
    try (InputStream in = http.getErrorStream()) {
      return in == null ? "" : new Body(in.readNBytes(MOST_ERROR_BYTES), isGzipped(http)).text();
    }
  }

  private static boolean isGzipped(HttpURLConnection http) {
    return "gzip".equals(http.getContentEncoding());
  }
}
