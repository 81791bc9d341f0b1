package dev.gpumedic.evidence.declaration;

import dev.gpumedic.support.document.Key;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A {@code hostCommand} document: a command that the host script runs as root.
 *
 * @param name its name under {@code commands/} in a bundle
 * @param run the program and its arguments; no shell reads them
 * @param folders where else the program may be, each with its libraries in {@code ../lib64}
 * @param driverRoot the root of a driver container, used when the host lacks the program
 */
public record HostCommand(
    @Key("hostCommand") String name, List<String> run, List<String> folders, String driverRoot) {
  /** The outputs that the host script makes by itself. */
  public static final List<String> OF_THE_SCRIPT =
      List.of(
          "listing", "processes", "pci", "kernel-log", "cri-info", "docker-info", "runtime-log");

  static boolean isName(String name) {
    return name.matches("[a-z0-9][a-z0-9-]*");
  }

  public Optional<String> problem() {
    if (!isName(name) || run.isEmpty() || !run.get(0).matches("(/[\\w.+/-]*)?\\w[\\w.+-]*")) {
      return Optional.of("write a name such as acme-smi, and a list such as run: [acme-smi, -q]");
    }
    return OF_THE_SCRIPT.contains(name)
        ? Optional.of("the host script already uses this name; choose another")
        : HostFiles.problemOf(
            Stream.concat(folders.stream(), Stream.of(driverRoot).filter(root -> !root.isEmpty())));
  }
}
