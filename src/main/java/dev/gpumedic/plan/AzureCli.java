package dev.gpumedic.plan;

import dev.gpumedic.support.Failure;
import dev.gpumedic.support.text.ShellWords;
import dev.gpumedic.support.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs the two {@code az} commands that a plan reads. Both only list. */
public final class AzureCli {
  private static final Duration LIMIT = Duration.ofMinutes(5);

  private final Map<String, String> environment;
  private final String region;

  public AzureCli(Map<String, String> environment, String region) {
    this.environment = environment;
    this.region = region;
  }

  static List<String> usageArguments(String region) {
    return List.of("vm", "list-usage", "-l", region, "-o", "json");
  }

  static List<String> skuArguments(String region) {
    return List.of(
        "vm",
        "list-skus",
        "-l",
        region,
        "--resource-type",
        "virtualMachines",
        "--all",
        "-o",
        "json");
  }

  public AzureOutput.Text usage() {
    return run(usageArguments(region));
  }

  public AzureOutput.Text skus() {
    return run(skuArguments(region));
  }

  private AzureOutput.Text run(List<String> arguments) {
    Path program =
        Stream.of(environment.getOrDefault("PATH", "").split(java.io.File.pathSeparator, -1))
            .filter(folder -> !folder.isEmpty())
            .flatMap(folder -> Stream.of(Path.of(folder, "az.cmd"), Path.of(folder, "az")))
            .filter(Files::isExecutable)
            .findFirst()
            .orElseThrow(() -> withoutAz("az is not installed"));
    ProcessBuilder builder =
        new ProcessBuilder(
            Stream.concat(Stream.of(program.toString()), arguments.stream()).toList());
    builder.environment().putAll(environment);
    try {
      Process process = builder.start();
      process.getOutputStream().close();
      CompletableFuture.delayedExecutor(LIMIT.toSeconds(), TimeUnit.SECONDS)
          .execute(process::destroy);
      CompletableFuture<String> errors =
          CompletableFuture.supplyAsync(
              () -> TextFile.read(process.getErrorStream(), "az's errors"));
      String output = TextFile.read(process.getInputStream(), "az's output");
      if (process.onExit().join().exitValue() != 0) {
        throw withoutAz(
            "az failed ("
                + errors.join().strip().lines().findFirst().orElse("with no message")
                + ")");
      }
      return new AzureOutput.Text("The output of az", output);
    } catch (IOException exception) {
      throw withoutAz("az cannot be run (" + TextFile.reason(exception) + ")");
    }
  }

  private Failure withoutAz(String cause) {
    return Failure.cannotRun(
        cause
            + ". Run these where az is logged in, such as Cloud Shell, then add --usage usage.json --skus skus.json:\n"
            + "  az "
            + ShellWords.command(usageArguments(region))
            + " > usage.json\n"
            + "  az "
            + ShellWords.command(skuArguments(region))
            + " > skus.json");
  }
}
