package dev.gpumedic.cli.command;

import dev.gpumedic.assistant.PlaybookWalker;
import dev.gpumedic.assistant.Walk;
import dev.gpumedic.cli.wiring.Dialogues;
import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Options;
import dev.gpumedic.cli.wiring.Reports;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.playbook.spec.Playbook;
import dev.gpumedic.support.Failure;
import dev.gpumedic.view.dialogue.Dialogue;
import dev.gpumedic.view.dialogue.SymptomMenu;
import dev.gpumedic.view.dialogue.WalkDialogue;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code gpumedic walk}. */
@Command(name = "walk", description = "Go through one playbook step by step, as a dialogue.")
public final class WalkCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "PLAYBOOK",
      description = "A playbook id, such as node-health. Without it, walk asks for the symptom.")
  Optional<String> playbook = Optional.empty();

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "TARGET",
      description = "The node or pod to check, such as gpu-1 or pod/ml/train-0.")
  Optional<String> target = Optional.empty();

  private final Session session;

  public WalkCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    if (session.options().format != Options.Format.TEXT) {
      throw Failure.usage(
          "walk is a dialogue, and has only -o text; \"gpumedic diagnose\" has the other formats.");
    }
    Optional<Playbook> named = playbook.map(session.knowledge()::requirePlaybook);
    PlaybookWalker walker = new PlaybookWalker(session.diagnostician(), session.source().start());
    Optional<Walk> done;
    try (Dialogue dialogue = Dialogues.open(session)) {
      done =
          begin(dialogue, walker, named)
              .flatMap(
                  walk ->
                      new WalkDialogue(dialogue, walker, session::sheet, walk)
                          .run(session.console().isInteractive()));
    }
    return done.map(walk -> conclude(walk, walker)).orElse(ExitCode.DONE);
  }

  private Optional<Walk> begin(Dialogue dialogue, PlaybookWalker walker, Optional<Playbook> named) {
    SymptomMenu triage = new SymptomMenu(dialogue, walker, session::sheet);
    Optional<String> namespace = session.options().namespace;
    Optional<Walk> walk =
        named
            .map(SymptomMenu.Start::of)
            .or(() -> triage.start(session.focus(List.of())))
            .flatMap(
                start ->
                    start
                        .target()
                        .or(
                            () ->
                                target.map(
                                    word -> walker.target(start.playbook(), word, namespace)))
                        .or(() -> triage.target(start.playbook(), namespace))
                        .map(ref -> walker.walk(start.playbook(), ref)));
    if (walk.isEmpty() && !session.console().isInteractive()) {
      throw Failure.usage(
          "Nobody answered; name a playbook and a target, as in \"gpumedic walk node-health NODE\".");
    }
    return walk;
  }

  private int conclude(Walk walk, PlaybookWalker walker) {
    session.console().out().println();
    if (!walk.diagnosis().findings().isEmpty()) {
      return Reports.print(session, walk.diagnosis());
    }
    Optional<Diagnosis> beyond = walker.beyond(walk);
    if (beyond.isPresent()) {
      session
          .console()
          .out()
          .println(
              session
                  .sheet()
                  .paragraph(
                      0,
                      "This playbook finds no cause. A full diagnosis of "
                          + walk.target()
                          + " says:"));
      return Reports.print(session, beyond.get());
    }
    session.console().out().print(session.sheet().paragraph(0, walk.withoutCause()));
    return walk.diagnosis().isIncomplete() ? ExitCode.INCOMPLETE : ExitCode.DONE;
  }
}
