package dev.gpumedic.evidence.declaration;

import dev.gpumedic.support.document.Key;
import java.util.Optional;

/**
 * A {@code podCommand} document: a command that {@code --probe} may run inside a user's pod.
 *
 * @param name its name under {@code exec/} in a bundle
 * @param run for {@code sh -c}
 * @param check whether its failure makes the pod unwell
 */
public record PodCommand(@Key("podCommand") String name, String run, boolean check) {
  /** A built-in one, for Java that reads its output. */
  public static PodCommand named(String name) {
    return Declarations.builtIn().podCommand(name).orElseThrow();
  }

  public Optional<String> problem() {
    return HostCommand.isName(name) && !run.isBlank()
        ? Optional.empty()
        : Optional.of("write a name such as acme-smi, and the shell command under run");
  }
}
