package dev.gpumedic.lab;

import dev.gpumedic.cli.Main;
import dev.gpumedic.support.text.TextFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** gpumedic in a process of its own, for a test that interrupts it. Closing it kills it. */
public final class Spawned implements AutoCloseable {
  private final Process process;
  private final Path output;

  /** {@code state} is its XDG_STATE_HOME. */
  public Spawned(Lab lab, Path state, List<String> arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    command.addAll(arguments);
    output = state.resolve("output");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
    builder.environment().putAll(lab.environment());
    builder.environment().put("XDG_STATE_HOME", state.toString());
    try {
      process = builder.start();
    } catch (IOException exception) {
      throw new UncheckedIOException(exception);
    }
  }

  public boolean hasEnded() {
    return !process.isAlive();
  }

  public String output() {
    return TextFile.read(output);
  }

  /** With a signal that lets it clean up, as Ctrl-C does. */
  public void interrupt() {
    process.destroy();
    process.onExit().join();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
