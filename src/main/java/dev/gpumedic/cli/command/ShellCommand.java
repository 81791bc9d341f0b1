package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code gpumedic shell}. */
@Command(
    name = "shell",
    description =
        "Open a root shell, or run one command, on a node. It starts a privileged pod there, and exits"
            + " with the command's status.")
public final class ShellCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "NODE", description = "The node's name.")
  String node = "";

  @Parameters(
      index = "1..*",
      paramLabel = "COMMAND",
      description = "After --, a command to run in place of a shell.")
  List<String> command = new ArrayList<>();

  @Option(
      names = {"-t", "--tty"},
      description = "Give the command a terminal, as top needs.")
  boolean tty;

  private final Session session;

  public ShellCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    session.requireWritable("a shell on a node");
    boolean interactive = session.console().isInteractive();
    if (tty && !interactive) {
      throw Failure.usage(
          "--tty needs a terminal; leave it out to pipe the command's input or output.");
    }
    String name = node.replaceFirst("^nodes?/", "");
    requireExists(name);
    session.cluster().showProgress();
    return session.cluster().shell(name, command, interactive && (tty || command.isEmpty()));
  }

  private void requireExists(String name) {
    ClusterApi api = session.cluster().api();
    try {
      if (api.find(Kinds.NODE, "", name).isEmpty()) {
        String hint =
            Spelling.hint(
                name, api.list(Kinds.NODE, Scope.ALL).stream().map(ApiObject::name).toList());
        throw Failure.usage(
            "There is no node "
                + name
                + " in "
                + api.context()
                + "."
                + (hint.isEmpty() ? " \"kubectl get nodes\" lists them." : hint));
      }
    } catch (ApiError unreadable) {
      // A role may allow the pod and not the reading of nodes.
    }
  }
}
