package dev.gpumedic.cli;

import dev.gpumedic.cli.wiring.Console;
import java.util.List;

/** The program's entry point. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    WarmUp.start(List.of(arguments));
    System.exit(Gpumedic.run(List.of(arguments), Console.ofProcess()));
  }
}
