package dev.gpumedic.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.support.Background;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.*;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Runs other programs for a test. */
public final class Programs {
  private static final int LIMIT_MINUTES = 15;

  private Programs() {}

  public static Cli.Result run(
      Map<String, String> environment, String input, List<String> command) {
    try {
      ProcessBuilder builder = new ProcessBuilder(command);
      builder.environment().putAll(environment);
      Process process = builder.start();
      Future<byte[]> out = Background.compute("out", process.getInputStream()::readAllBytes);
      Future<byte[]> err = Background.compute("err", process.getErrorStream()::readAllBytes);
      try (OutputStream in = process.getOutputStream()) {
        in.write(input.getBytes(UTF_8));
      }
      if (!process.waitFor(LIMIT_MINUTES, TimeUnit.MINUTES)) {
        process.destroyForcibly();
        throw new AssertionError(command + " did not end");
      }
      return new Cli.Result(
          process.exitValue(),
          new String(Background.await(out), UTF_8),
          new String(Background.await(err), UTF_8));
    } catch (IOException | InterruptedException exception) {
      throw new AssertionError("Cannot run " + command, exception);
    }
  }

  /** Standard output of a command that must succeed. */
  public static String output(Map<String, String> environment, String input, List<String> command) {
    Cli.Result result = run(environment, input, command);
    if (result.exit() != 0) {
      throw new AssertionError(
          command + " ended with " + result.exit() + ":\n" + result.out() + result.err());
    }
    return result.out();
  }
}
