package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.Options;
import dev.gpumedic.cli.wiring.Remedies;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.diagnosis.ProbePolicy;
import dev.gpumedic.fleet.CareAction;
import dev.gpumedic.fleet.CareJournal;
import dev.gpumedic.fleet.exercise.DeviceTest;
import dev.gpumedic.onboard.NodeInspector;
import dev.gpumedic.remedy.preview.Preview;
import dev.gpumedic.remedy.step.FixObstacle;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Tree;
import java.util.Optional;

/** One run of {@code quarantine}, {@code test} or {@code release}: its parts, and its dialogue. */
final class NodeCareRun {
  private final Session session;
  private final NodeCareFlags flags;
  private final String node;
  private Tree plan = Tree.none();

  /** Refuses wrong flags before any work is done. */
  NodeCareRun(Session session, NodeCareFlags flags, String command) {
    this.session = session;
    this.flags = flags;
    this.node = flags.node.replaceFirst("^(nodes?|no)/", "");
    new ConfirmationFlags().check(session);
    if (node.isBlank() || node.contains("/")) {
      throw Failure.usage(command + " takes the name of a node; \"kubectl get nodes\" lists them.");
    } else if (!session.options().from.isEmpty()) {
      throw Failure.usage("--from contacts no cluster, and " + command + " needs one.");
    } else if (!flags.dryRun) {
      session.requireWritable(command + " (--dry-run shows the plan)");
    }
  }

  /** For the screen, which has handed the terminal over. */
  static void fromScreen(Session session, String node, CareAction action) {
    NodeCareFlags flags = new NodeCareFlags();
    flags.node = node;
    switch (action) {
      case QUARANTINE, QUARANTINE_AND_DRAIN, QUARANTINE_AND_FORCE -> {
        QuarantineCommand command = new QuarantineCommand(session);
        command.flags = flags;
        command.onScreen = true;
        command.drain = action != CareAction.QUARANTINE;
        command.force = action == CareAction.QUARANTINE_AND_FORCE;
        command.reason =
            ConfirmationFlags.ask(session.console(), "Why is " + node + " taken out of service?");
        command.call();
      }
      case TEST, LONG_TEST -> {
        TestCommand command = new TestCommand(session);
        command.flags = flags;
        command.test.thorough = action == CareAction.LONG_TEST;
        command.test.image = askImage(session);
        command.call();
      }
      case RELEASE -> {
        ReleaseCommand command = new ReleaseCommand(session);
        command.flags = flags;
        command.test.image = askImage(session);
        command.call();
      }
    }
  }

  private static Optional<String> askImage(Session session) {
    return Optional.of(
            ConfirmationFlags.ask(session.console(), "The test's image, or Enter for the default:"))
        .filter(image -> !image.isEmpty());
  }

  ClusterApi cluster() {
    return session.cluster().api();
  }

  CareJournal journal() {
    return new CareJournal(Remedies.journal(session), cluster());
  }

  /** It starts no diagnostic pod, so it serves before the confirmation. */
  NodeInspector reader() {
    return new NodeInspector(session.diagnostician(), node, Optional.of(ProbePolicy.NONE));
  }

  NodeInspector prober() {
    return new NodeInspector(session.diagnostician(), node, Optional.empty());
  }

  DeviceTest test(NodeInspector inspector, DeviceTest.Settings settings) {
    return new DeviceTest(
        cluster(),
        inspector,
        () -> OnboardCommand.testBed(session),
        journal(),
        settings,
        session::tell);
  }

  /**
   * Shows the plan, and has it confirmed.
   *
   * @param effect what it does, to follow "This"
   * @return false for a dry run, which has then been printed whole
   * @throws Failure if the change is refused or not confirmed
   */
  boolean show(Tree data, String text, Optional<Preview> change, String effect) {
    plan = data;
    boolean asks = !flags.yes && !flags.dryRun && session.console().isInteractive();
    if (session.options().format == Options.Format.TEXT) {
      session.console().out().print(text);
    } else if (asks) {
      session.console().err().print(text);
    }
    if (flags.dryRun) {
      print(Tree.none(), "This was a dry run: nothing was changed.\n");
      return false;
    }
    Optional<FixObstacle> obstacle =
        change.flatMap(preview -> preview.obstacles().stream().findFirst());
    if (obstacle.isPresent()) {
      throw Failure.notDone("Nothing was changed. " + obstacle.get().sentence());
    } else if (!flags.yes && !asks) {
      throw Failure.usage(ConfirmationFlags.NO_TERMINAL);
    }
    if (asks) {
      String sentence = "This " + effect + ", in context " + cluster().context() + ".";
      session.console().err().print("\n" + session.sheet().paragraph(0, sentence));
      if (!ConfirmationFlags.ask(session.console(), "Type \"" + node + "\" to go on:")
          .equals(node)) {
        throw Failure.usage(ConfirmationFlags.NOT_CONFIRMED);
      }
    }
    return true;
  }

  /** For a plan that is not worth showing or confirming. */
  void planned(Tree data) {
    plan = data;
  }

  void print(Tree outcome, String text) {
    session.print(
        () ->
            Tree.mapping()
                .with("schemaVersion", Tree.of(1))
                .with("node", node)
                .with("context", cluster().context())
                .with("plan", plan)
                .with("outcome", outcome),
        () -> "\n" + text);
  }
}
