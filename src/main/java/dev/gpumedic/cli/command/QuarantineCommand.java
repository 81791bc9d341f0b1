package dev.gpumedic.cli.command;

import dev.gpumedic.change.Reach;
import dev.gpumedic.cli.wiring.DurationFlag;
import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Remedies;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.fleet.drain.Drain;
import dev.gpumedic.fleet.drain.DrainPlan;
import dev.gpumedic.fleet.service.NodeQuarantine;
import dev.gpumedic.fleet.service.VendorTicket;
import dev.gpumedic.remedy.journal.JournalEntry;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.text.TextFile;
import dev.gpumedic.view.fleet.CareJson;
import dev.gpumedic.view.fleet.CareText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jline.utils.Signals;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code gpumedic quarantine}. */
@Command(name = "quarantine", description = "Take a node out of service, and record why.")
public final class QuarantineCommand implements Callable<Integer> {
  private static final int LONGEST_REASON = 500;

  @Mixin NodeCareFlags flags = new NodeCareFlags();

  @Option(
      names = "--reason",
      paramLabel = "TEXT",
      required = true,
      description = "The reason, which is recorded on the node for your colleagues.")
  String reason = "";

  @Option(
      names = "--drain",
      description = "Also evict its pods, as far as their disruption budgets allow.")
  boolean drain;

  @Option(
      names = "--force",
      description =
          "With --drain, also evict pods that have no controller, have data in an emptyDir, or whose Job would fail.")
  boolean force;

  @Option(
      names = "--wait",
      paramLabel = "DURATION",
      converter = DurationFlag.class,
      description = "How long the drain may take. Default 2m.")
  Duration wait = Duration.ofMinutes(2);

  @Option(
      names = "--ticket",
      paramLabel = "FILE",
      description =
          "Write a support ticket for the vendor to this new file, even if no hardware fault is found.")
  Optional<Path> ticket = Optional.empty();

  /** Ctrl-C then ends the drain, and not the program with its screen. */
  boolean onScreen;

  private final Session session;

  public QuarantineCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    check();
    NodeCareRun run = new NodeCareRun(session, flags, "quarantine");
    NodeQuarantine quarantine =
        new NodeQuarantine(run.cluster(), Remedies.open(session), run.reader());
    NodeQuarantine.Plan plan = quarantine.plan(reason.strip(), drain, force);
    String effect =
        "takes "
            + plan.node()
            + " out of service"
            + plan.drain()
                .map(DrainPlan::reach)
                .filter(Reach::isDisruptive)
                .map(reach -> " and " + reach.phrase())
                .orElse("");
    if (!run.show(
        CareJson.plan(plan),
        CareText.plan(plan, run.cluster().context(), session.sheet()),
        plan.cordon(),
        effect)) {
      return ExitCode.DONE;
    }
    quarantine.cordon(plan);
    session.tell(plan.node() + " is cordoned, and stays cordoned if you interrupt this.");
    // Before the drain, which takes the failing pods' evidence with it.
    Optional<String> written = writeTicket(run, plan);
    Optional<Drain.Result> drained = plan.drain().map(each -> runDrain(run, each));
    run.print(
        CareJson.quarantined(written, drained),
        CareText.quarantined(plan.node(), written, drained, session.sheet()));
    if (drained.filter(result -> !result.left().isEmpty()).isPresent()) {
      return ExitCode.NOT_WELL;
    }
    return ticket.isPresent() && written.isEmpty() ? ExitCode.USAGE : ExitCode.DONE;
  }

  private Drain.Result runDrain(NodeCareRun run, DrainPlan plan) {
    Drain running = new Drain(run.cluster(), run.journal(), session::tell);
    if (!onScreen) {
      return running.run(plan, wait);
    }
    Object earlier = Signals.register("INT", running::stop);
    try {
      return running.run(plan, wait);
    } finally {
      Signals.unregister("INT", earlier);
    }
  }

  private void check() {
    if (reason.isBlank() || reason.length() > LONGEST_REASON) {
      throw Failure.usage(
          "A quarantine needs a reason, of at most " + LONGEST_REASON + " characters.");
    } else if (force && !drain) {
      throw Failure.usage("--force needs --drain.");
    } else if (ticket
        .filter(file -> Files.isDirectory(file) || !Files.isDirectory(file.resolveSibling(".")))
        .isPresent()) {
      throw Failure.usage("--ticket takes a file in a folder that exists.");
    } else if (ticket.filter(file -> file.toFile().length() > 0).isPresent()) {
      throw Failure.usage(
          ticket.get() + " exists already; name a new file, or leave --ticket out.");
    }
  }

  /** A ticket that cannot be written must not keep the node from being drained. */
  private Optional<String> writeTicket(NodeCareRun run, NodeQuarantine.Plan plan) {
    session.tell("Looking for a hardware fault");
    Path file =
        ticket.orElse(
            session
                .console()
                .stateFolder()
                .resolve("tickets")
                .resolve(plan.node() + "-" + JournalEntry.newId(Instant.now()) + ".txt"));
    try {
      VendorTicket found = VendorTicket.of(run.prober(), plan);
      found.hostUnread().ifPresent(why -> session.tell("The host could not be read: " + why + "."));
      if (!found.hasFault() && ticket.isEmpty()) {
        session.tell(
            "No hardware fault was seen; quarantine --ticket FILE writes a ticket anyway.");
        return Optional.empty();
      }
      Files.createDirectories(file.toAbsolutePath().resolveSibling("."));
      Files.writeString(file, CareText.ticket(found));
      return Optional.of(file.toString());
    } catch (IOException unwritable) {
      session.tell("Cannot write the ticket to " + file + ": " + TextFile.reason(unwritable) + ".");
    } catch (Failure failure) {
      session.tell("No ticket was written. " + failure.sentence());
    }
    return Optional.empty();
  }
}
