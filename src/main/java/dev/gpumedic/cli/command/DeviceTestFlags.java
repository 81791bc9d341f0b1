package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.DurationFlag;
import dev.gpumedic.fleet.exercise.DeviceTest;
import dev.gpumedic.support.Failure;
import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine.Option;

/** How {@code test} and {@code release} exercise the devices. */
final class DeviceTestFlags {
  @Option(
      names = "--long",
      description = "Run the vendor's diagnostic, which takes minutes and needs every device free.")
  boolean thorough;

  @Option(
      names = "--test-image",
      paramLabel = "IMAGE",
      description = "The test's image, for a private registry. --dry-run shows the default.")
  Optional<String> image = Optional.empty();

  @Option(
      names = "--wait",
      paramLabel = "DURATION",
      converter = DurationFlag.class,
      description =
          "How long the image pull and the test may take. Default 30m, or 2h with --long.")
  Optional<Duration> wait = Optional.empty();

  DeviceTest.Settings settings() {
    if (image.filter(name -> !name.matches("\\S+")).isPresent()) {
      throw Failure.usage("An image is one word, such as registry.example.com/python:3.12-slim.");
    }
    return new DeviceTest.Settings(
        thorough, image, wait.orElse(Duration.ofMinutes(thorough ? 120 : 30)));
  }
}
