package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.remedy.Remedy;
import dev.gpumedic.remedy.verify.Verification;
import dev.gpumedic.view.fix.FixJson;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code gpumedic undo}. */
@Command(name = "undo", description = "Reverse an applied fix.")
public final class UndoCommand implements Callable<Integer> {
  @Parameters(
      arity = "0..1",
      paramLabel = "ID",
      description = "The id that history lists; by default this cluster's latest fix.")
  Optional<String> id = Optional.empty();

  @Mixin final ConfirmationFlags consent = new ConfirmationFlags();

  private final Session session;

  public UndoCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    consent.check(session);
    session.requireWritable("an undo");
    Remedy remedy = consent.remedy(session);
    return consent.carryOut(
        session, remedy, remedy.previewUndo(id), Verification.NONE, FixJson.aboutUndo());
  }
}
