package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Remedies;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.remedy.journal.History;
import dev.gpumedic.view.fix.FixJson;
import dev.gpumedic.view.fix.FixText;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code gpumedic history}. */
@Command(name = "history", description = "List the fixes that were applied from this machine.")
public final class HistoryCommand implements Callable<Integer> {
  private final Session session;

  public HistoryCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    History history = Remedies.journal(session).history();
    session.print(() -> FixJson.history(history), () -> FixText.history(history, session.sheet()));
    history.problems().forEach(problem -> session.tell("gpumedic: " + problem));
    return history.problems().isEmpty() ? ExitCode.DONE : ExitCode.USAGE;
  }
}
