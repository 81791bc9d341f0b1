package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.Session;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code gpumedic demo}. */
@Command(
    name = "demo",
    description = "Open the screen on a recording of a broken cluster. It needs no cluster.")
public final class DemoCommand implements Callable<Integer> {
  private final Session session;

  public DemoCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    return ScreenLauncher.openRecording(session);
  }
}
