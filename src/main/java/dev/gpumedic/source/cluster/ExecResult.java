package dev.gpumedic.source.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;

/** How a command in a pod ended, and what it printed. */
public final class ExecResult {
  private final int exit;
  private final byte[] out;
  private final String err;

  ExecResult(int exit, byte[] out, String err) {
    this.exit = exit;
    this.out = out;
    this.err = err;
  }

  public int exit() {
    return exit;
  }

  public String out() {
    return new String(out, UTF_8);
  }

  public InputStream outStream() {
    return new ByteArrayInputStream(out);
  }

  public String err() {
    return err;
  }
}
