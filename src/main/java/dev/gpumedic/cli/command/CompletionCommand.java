package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.text.Resources;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code gpumedic completion}. */
@Command(
    name = "completion",
    description = "Print a completion script, which also completes node, cause and playbook names.")
public final class CompletionCommand implements Callable<Integer> {
  public static final List<String> SHELLS = List.of("bash", "zsh", "fish", "kubectl");

  @Parameters(
      paramLabel = "SHELL",
      description = "bash, zsh or fish; or kubectl, for a kubectl_complete-gpumedic on your PATH.")
  String shell = "";

  private final Session session;

  public CompletionCommand(Session session) {
    this.session = session;
  }

  public static String script(String shell) {
    return Resources.text("completion/" + shell);
  }

  @Override
  public Integer call() {
    if (!SHELLS.contains(shell)) {
      throw Failure.usage(
          "There is no completion for \"" + shell + "\"; there is for " + Words.list(SHELLS) + ".");
    }
    session.console().out().print(script(shell));
    return ExitCode.DONE;
  }
}
