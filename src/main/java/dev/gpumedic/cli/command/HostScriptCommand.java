package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.source.cluster.pod.HostScript;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code gpumedic host-script}. */
@Command(
    name = "host-script",
    description = "Print the script that reads a node, to run there as root when no pod can start.")
public final class HostScriptCommand implements Callable<Integer> {
  @Parameters(
      arity = "0..1",
      paramLabel = "NODE",
      description = "The node's name, if it differs from the hostname.")
  Optional<String> node = Optional.empty();

  private final Session session;

  public HostScriptCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    HostScript script = new HostScript(session.declarations());
    session
        .console()
        .out()
        .print(
            node.map(name -> script.forNode(name.replaceFirst("^nodes?/", "")))
                .orElseGet(script::text));
    return ExitCode.DONE;
  }
}
