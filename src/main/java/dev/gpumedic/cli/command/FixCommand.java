package dev.gpumedic.cli.command;

import dev.gpumedic.change.Risk;
import dev.gpumedic.cli.wiring.DurationFlag;
import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Options;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.remedy.PreviewOnlyRemedy;
import dev.gpumedic.remedy.Remedy;
import dev.gpumedic.remedy.apply.PendingRestore;
import dev.gpumedic.remedy.preview.FixExport;
import dev.gpumedic.remedy.select.FindingSearch;
import dev.gpumedic.remedy.select.FixChoice;
import dev.gpumedic.remedy.select.NoFinding;
import dev.gpumedic.remedy.verify.Rediagnosis;
import dev.gpumedic.remedy.verify.Verification;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.view.fix.FixJson;
import dev.gpumedic.view.text.ReportLayout;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code gpumedic fix}. */
@Command(name = "fix", description = "Show, confirm, apply and verify a proposed fix.")
public final class FixCommand implements Callable<Integer> {
  /** Enough to say why a cause is only likely, such as a probe that was refused. */
  private static final int MOST_UNCHECKED = 3;

  private static final Duration STARTS_WITHIN = Duration.ofSeconds(20);

  @Parameters(
      index = "0",
      paramLabel = "CAUSE",
      description = "A finding's cause, such as runtime.not-configured.")
  String cause = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "SUBJECT",
      description = "Fix it only on this object, such as node/gpu-1.")
  Optional<String> subject = Optional.empty();

  @Option(
      names = "--fix",
      paramLabel = "ID",
      description = "The id of the fix to apply; by default the first.")
  Optional<String> fixId = Optional.empty();

  @Option(
      names = "--export",
      paramLabel = "DIR",
      description = "Write the fix as files to commit, and apply nothing.")
  Optional<Path> export = Optional.empty();

  @Option(
      names = "--wait",
      paramLabel = "DURATION",
      converter = DurationFlag.class,
      description = "How long to wait for the symptom to clear. Default 3m.")
  Optional<Duration> wait = Optional.empty();

  @Mixin final ConfirmationFlags consent = new ConfirmationFlags();

  private final Session session;

  public FixCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    consent.check(session);
    session.knowledge().requireCause(cause);
    if (export.isPresent() && consent.dryRun) {
      throw Failure.usage("--export writes files and --dry-run writes nothing; give one of them.");
    } else if (export.isEmpty() && !consent.dryRun) {
      session.requireWritable(
          "applying a fix (--dry-run shows it, and --export writes it as files)");
      new PendingRestores(session).settleBeforeChange(consent, this::concerns);
    }
    Diagnostician diagnostician = session.diagnostician();
    FindingSearch search = search(diagnostician);
    return search instanceof FixChoice choice
        ? carryOut(diagnostician, choice)
        : report((NoFinding) search);
  }

  private boolean concerns(PendingRestore pending) {
    return subject
        .filter(named -> named.matches("(nodes?|no)/.*"))
        .map(node -> node.endsWith("/" + pending.node()))
        .orElse(pending.purpose().equals(cause));
  }

  /** A plugin that has just been recreated shows its fault only once its container has run. */
  private FindingSearch search(Diagnostician diagnostician) {
    Instant end =
        Instant.now().plus(session.options().from.isEmpty() ? STARTS_WITHIN : Duration.ZERO);
    while (true) {
      FindingSearch search =
          FixChoice.of(diagnostician, session.focus(List.of()), cause, subject, fixId);
      boolean early =
          search instanceof NoFinding none && none.reason() == NoFinding.Reason.STARTING;
      if (!early || !Instant.now().isBefore(end)) {
        return search;
      }
      Background.pause(Duration.ofSeconds(2));
    }
  }

  private int report(NoFinding none) {
    boolean gone = none.reason() == NoFinding.Reason.GONE;
    session.print(
        () -> FixJson.noFinding(none),
        () -> gone ? session.sheet().paragraph(0, none.sentence()).toString() : "");
    if (!gone) {
      session.tell("gpumedic: " + none.sentence());
    }
    return switch (none.reason()) {
      case GONE -> ExitCode.DONE;
      case OTHER_CAUSE, STARTING -> ExitCode.NOT_WELL;
      case UNDECIDED -> ExitCode.USAGE;
      case UNREAD -> ExitCode.INCOMPLETE;
    };
  }

  private int carryOut(Diagnostician diagnostician, FixChoice choice) {
    if (export.isPresent()) {
      return export(choice, export.get());
    }
    if (session.options().format == Options.Format.TEXT) {
      session.console().out().println(introduction(choice));
    }
    Remedy remedy = remedy(choice);
    Verification verification =
        new Rediagnosis(diagnostician, choice.diagnosis(), choice.finding(), choice.fix());
    return consent.carryOut(
        session,
        remedy,
        remedy.preview(fixId.isPresent() ? choice.proposal().askedForByName() : choice.proposal()),
        wait.map(verification::waiting).orElse(verification),
        FixJson.about(choice));
  }

  private Remedy remedy(FixChoice choice) {
    Options options = session.options();
    boolean probes = options.probe.filter(reach -> !reach.equals("false")).isPresent();
    return choice.fix().risk() == Risk.NODE
            && !probes
            && options.from.isEmpty()
            && !options.readOnly
        ? new PreviewOnlyRemedy(
            choice.diagnosis().origin().name(),
            "A change to a host needs a privileged pod there; add --probe to allow it.")
        : consent.remedy(session);
  }

  private ReportLayout introduction(FixChoice choice) {
    Finding finding = choice.finding();
    return session
        .sheet()
        .paragraph(0, finding.id() + " (" + finding.confidence() + "): " + finding.summary())
        .rows(
            "Not read",
            finding.isConfirmed()
                ? List.of()
                : choice.diagnosis().unchecked().stream()
                    .limit(MOST_UNCHECKED)
                    .map(each -> each.what() + ": " + each.why())
                    .toList())
        .rows(
            "Or",
            finding.fixes().stream()
                .filter(fix -> !fix.id().equals(choice.fix().id()))
                .map(fix -> "--fix " + fix.id() + ": " + fix.title())
                .toList());
  }

  private int export(FixChoice choice, Path folder) {
    Optional<ClusterApi> cluster =
        session.options().from.isEmpty() ? Optional.of(session.cluster().api()) : Optional.empty();
    List<Path> files = FixExport.write(choice.fix(), cluster, folder);
    session.print(
        () -> FixJson.about(choice).with("files", Tree.texts(files)),
        () ->
            session
                .sheet()
                .heading(choice.fix().title())
                .rows("Note", choice.fix().notes())
                .rows("Wrote", files.stream().map(Path::toString).toList())
                .paragraph(0, "Nothing was applied.")
                .toString());
    return ExitCode.DONE;
  }
}
