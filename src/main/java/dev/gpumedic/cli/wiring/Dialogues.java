package dev.gpumedic.cli.wiring;

import dev.gpumedic.view.dialogue.Dialogue;
import dev.gpumedic.view.dialogue.LineDialogue;
import dev.gpumedic.view.dialogue.StreamDialogue;

/** Opens a dialogue with whoever is at standard input. */
public final class Dialogues {
  private Dialogues() {}

  public static Dialogue open(Session session) {
    Console console = session.console();
    return console.isInteractive()
        ? new LineDialogue(console.stateFolder().resolve("answers"), session.paint())
        : new StreamDialogue(console.in(), console.out());
  }
}
