package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.Console;
import dev.gpumedic.cli.wiring.Dialogues;
import dev.gpumedic.cli.wiring.DurationFlag;
import dev.gpumedic.cli.wiring.EvidenceSources;
import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Options;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.diagnosis.ProbePolicy;
import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.onboard.Onboarding;
import dev.gpumedic.onboard.OnboardingOptions;
import dev.gpumedic.onboard.OnboardingSummary;
import dev.gpumedic.onboard.TestEnvironment;
import dev.gpumedic.source.cluster.pod.PodSettings;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import dev.gpumedic.view.dialogue.Dialogue;
import dev.gpumedic.view.dialogue.StreamDialogue;
import dev.gpumedic.view.onboarding.OnboardingDialogue;
import dev.gpumedic.view.onboarding.SummaryJson;
import dev.gpumedic.view.onboarding.SummaryMarkdown;
import dev.gpumedic.view.onboarding.SummaryText;
import dev.gpumedic.view.text.AnsiStyle;
import dev.gpumedic.view.text.ReportLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code gpumedic onboard}. */
@Command(
    name = "onboard",
    description = "Set up a new node, from its driver to a verified accelerator workload.")
public final class OnboardCommand implements Callable<Integer> {
  private static final int MOST_DEVICES = 1024;

  @Parameters(
      index = "0",
      paramLabel = "NODE",
      description = "The node. With --host-evidence, it does not have to be in the cluster yet.")
  String node = "";

  @Option(
      names = "--devices",
      paramLabel = "N",
      description = "How many devices the test workload requests. Default 1.")
  int devices = 1;

  @Option(
      names = "--taint",
      arity = "0",
      description = "Also taint the node, to keep ordinary pods off it.")
  Optional<Boolean> taint = Optional.empty();

  @Option(
      names = "--monitoring",
      arity = "0",
      description = "Also set up the exporter, and check that Prometheus scrapes it.")
  Optional<Boolean> monitoring = Optional.empty();

  @Option(
      names = "--test-image",
      paramLabel = "IMAGE",
      description = "The test workload's image. It needs a shell.")
  Optional<String> testImage = Optional.empty();

  @Option(
      names = "--plugin-image",
      paramLabel = "IMAGE",
      description = "The device plugin's image, for a private registry.")
  Optional<String> pluginImage = Optional.empty();

  @Option(
      names = "--exporter-image",
      paramLabel = "IMAGE",
      description = "dcgm-exporter's image, for a private registry.")
  Optional<String> exporterImage = Optional.empty();

  @Option(
      names = "--wait",
      paramLabel = "DURATION",
      converter = DurationFlag.class,
      description = "How long an installation or a pod's start may take. Default 30m.")
  Duration wait = Duration.ofMinutes(30);

  @Option(
      names = "--save",
      paramLabel = "FILE",
      description = "Write the summary to this file, as Markdown.")
  Optional<Path> save = Optional.empty();

  @Mixin final ConfirmationFlags consent = new ConfirmationFlags();

  private final Session session;

  public OnboardCommand(Session session) {
    this.session = session;
  }

  /**
   * For the screen, which has handed the terminal over. Where nothing may change, it shows the
   * plan.
   */
  static void fromScreen(Session session, String node) {
    OnboardCommand command = new OnboardCommand(session);
    command.node = node;
    command.consent.dryRun = !command.mayWrite();
    command.call();
  }

  @Override
  public Integer call() {
    String name = node.replaceFirst("^(nodes?|no)/", "");
    check(name);
    Console console = session.console();
    boolean text = session.options().format == Options.Format.TEXT;
    OnboardingOptions options =
        new OnboardingOptions(
            leave(),
            consent.allowDisruption,
            devices,
            taint,
            monitoring,
            new OnboardingOptions.Images(testImage, pluginImage, exporterImage),
            wait,
            session.gate());
    boolean asks = options.leave() == OnboardingOptions.Leave.ASK;
    EvidenceSource source = EvidenceSources.open(session, name);
    try (Dialogue dialogue =
        asks
            ? Dialogues.open(session)
            : new StreamDialogue(console.in(), text ? console.out() : console.err())) {
      OnboardingDialogue guide =
          new OnboardingDialogue(
              dialogue,
              text || asks
                  ? session::sheet
                  : () -> new ReportLayout(AnsiStyle.NONE, ReportLayout.UNWRAPPED),
              consent.dryRun);
      Onboarding onboarding =
          new Onboarding(
              session.diagnostician(source),
              refusal(),
              consent.remedy(session),
              () -> testBed(session),
              name,
              options,
              guide);
      if (!consent.dryRun && onboarding.hasJoined()) {
        session.requireWritable("onboarding (--dry-run shows the plan)");
        new PendingRestores(session)
            .settleBeforeChange(consent, pending -> pending.node().equals(name));
      }
      OnboardingSummary summary = onboarding.run();
      print(summary);
      save.ifPresentOrElse(
          file -> write(file, summary),
          () -> {
            if (asks && text) {
              offerToSave(guide, summary);
            }
          });
      return switch (summary.ending()) {
        case READY, PLANNED -> ExitCode.DONE;
        case STOPPED -> ExitCode.NOT_WELL;
        case UNCONFIRMED -> ExitCode.USAGE;
      };
    }
  }

  /** Refuses wrong flags before any change. */
  private void check(String name) {
    Options.Format format = session.options().format;
    if (format == Options.Format.JUNIT || format == Options.Format.PROMETHEUS) {
      throw Failure.usage(
          "onboard has no -o " + Words.of(format) + "; use text, json, yaml or markdown.");
    }
    consent.checkWindow();
    if (name.isBlank() || name.contains("/")) {
      throw Failure.usage("onboard takes the name of a node; \"kubectl get nodes\" lists them.");
    } else if (devices < 1 || devices > MOST_DEVICES) {
      throw Failure.usage("--devices must be from 1 to " + MOST_DEVICES + ".");
    } else if (Stream.of(testImage, pluginImage, exporterImage)
        .flatMap(Optional::stream)
        .anyMatch(image -> !image.matches("\\S+"))) {
      throw Failure.usage("An image is one word, such as registry.example.com/cuda:12.4.1.");
    }
    save.filter(file -> Files.isDirectory(file) || !Files.isDirectory(file.resolveSibling(".")))
        .ifPresent(
            file -> {
              throw Failure.usage(
                  "--save takes a file in a folder that exists, and " + file + " is not one.");
            });
  }

  private OnboardingOptions.Leave leave() {
    if (consent.dryRun) {
      return OnboardingOptions.Leave.DRY_RUN;
    }
    return consent.yes
        ? OnboardingOptions.Leave.GIVEN
        : session.console().isInteractive()
            ? OnboardingOptions.Leave.ASK
            : OnboardingOptions.Leave.NOBODY;
  }

  private boolean mayWrite() {
    return !session.options().readOnly && session.options().from.isEmpty();
  }

  private Optional<ProbePolicy> refusal() {
    return mayWrite()
        ? Optional.empty()
        : Optional.of(
            ProbePolicy.refused(
                "no diagnostic pod may be started; \"gpumedic host-script\" needs none"));
  }

  static TestEnvironment testBed(Session session) {
    PodSettings settings = session.cluster().podSettings();
    return new TestEnvironment(
        session.cluster().api(),
        session.cluster().pods().ledger(),
        session.options().namespace.orElse(settings.namespace()),
        settings.pullSecret());
  }

  private void print(OnboardingSummary summary) {
    if (session.options().format == Options.Format.MARKDOWN) {
      session.console().out().print(SummaryMarkdown.of(summary));
    } else {
      session.print(() -> SummaryJson.of(summary), () -> SummaryText.of(summary, session.sheet()));
    }
  }

  /** Asks again after a file that cannot be written, so that the summary is not lost. */
  private void offerToSave(OnboardingDialogue guide, OnboardingSummary summary) {
    String suggestion = "onboard-" + summary.profile().node() + ".md";
    for (Optional<String> name = guide.fileToSave(suggestion);
        name.isPresent();
        name = guide.fileToSave(suggestion)) {
      try {
        Files.writeString(
            Path.of(name.get()), SummaryMarkdown.of(summary), StandardOpenOption.CREATE_NEW);
        session.tell("Saved " + name.get() + ".");
        return;
      } catch (IOException | InvalidPathException unwritable) {
        session.tell(
            "Cannot create "
                + name.get()
                + ": it exists already, or its folder cannot be written.");
      }
    }
  }

  private void write(Path file, OnboardingSummary summary) {
    try {
      Files.writeString(file, SummaryMarkdown.of(summary));
      session.tell("Saved " + file + ".");
    } catch (IOException unwritable) {
      throw Failure.usage(
          "Cannot write " + file + "; give --save another file, or use -o markdown.");
    }
  }
}
