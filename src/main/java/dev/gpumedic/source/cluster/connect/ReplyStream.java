package dev.gpumedic.source.cluster.connect;

import dev.gpumedic.support.Background;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.BufferUtil;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The body of a reply, within a time limit. fabric8's own limit ends with the headers. */
final class ReplyStream extends InputStream implements AsyncBody.Consumer<List<ByteBuffer>> {
  private record Chunk(ByteArrayInputStream bytes, boolean isLast, @Nullable Throwable failure) {}

  private final BlockingQueue<Chunk> arrived = new LinkedBlockingQueue<>();
  private final long sent = System.nanoTime();
  private final TimeLimit limit;
  private Chunk chunk = new Chunk(new ByteArrayInputStream(new byte[0]), false, null);
  private @Nullable AsyncBody body;
  private boolean gzipped;
  private boolean timedOut;

  ReplyStream(TimeLimit limit) {
    this.limit = limit;
  }

  void begin(HttpResponse<AsyncBody> response) {
    gzipped = "gzip".equals(response.header("Content-Encoding"));
    body = response.body();
    ByteArrayInputStream none = chunk.bytes();
    var unused = body.done().handle((done, failure) -> arrived.add(new Chunk(none, true, failure)));
  }

  boolean isGzipped() {
    return gzipped;
  }

  @Override
  public void consume(List<ByteBuffer> buffers, AsyncBody from) {
    arrived.add(new Chunk(new ByteArrayInputStream(BufferUtil.toArray(buffers)), false, null));
  }

  @Override
  public int read() throws IOException {
    return unread().read();
  }

  @Override
  public int read(byte[] into, int from, int length) throws IOException {
    return length == 0 ? 0 : unread().read(into, from, length);
  }

  private InputStream unread() throws IOException {
    while (body != null && chunk.bytes().available() == 0 && !chunk.isLast()) {
      body.consume();
      try {
        long left = limit.nanosLeft(sent);
        Chunk next = left > 0 ? arrived.poll(left, TimeUnit.NANOSECONDS) : null;
        if (next == null) {
          timedOut = true;
          break;
        }
        chunk = next;
      } catch (InterruptedException exception) {
        throw Background.interrupted();
      }
    }
    throwIfBroken();
    return chunk.bytes();
  }

  /** A parser hides why its input ended. */
  void throwIfBroken() throws IOException {
    if (timedOut) {
      throw new SocketTimeoutException();
    }
    if (chunk.failure() != null) {
      throw new IOException("the reply was cut short", chunk.failure());
    }
  }

  @Override
  public void close() {
    if (body != null && !chunk.isLast()) {
      body.cancel();
    }
  }
}
