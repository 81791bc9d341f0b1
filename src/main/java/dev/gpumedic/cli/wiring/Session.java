package dev.gpumedic.cli.wiring;

import dev.gpumedic.change.Workstation;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.FailOnPolicy;
import dev.gpumedic.diagnosis.ProbePolicy;
import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.declaration.Declarations;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.playbook.PlaybookFolder;
import dev.gpumedic.source.cluster.connect.ConnectionFlags;
import dev.gpumedic.source.cluster.connect.Kubeconfig;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.view.text.AnsiStyle;
import dev.gpumedic.view.text.ReportLayout;
import dev.gpumedic.view.text.TerminalText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Wires one run together from its flags. Each part is made when a command first asks for it. */
public final class Session implements AutoCloseable {
  private final Options options;
  private final Console console;
  private final Lazy<Options> settings = new Lazy<>(this::readConfig);
  private final LiveCluster cluster = new LiveCluster(this);
  private final Lazy<PlaybookFolder> playbooks = new Lazy<>(this::playbookFolder);
  private final Lazy<Knowledge> knowledge = new Lazy<>(() -> Knowledge.with(playbooks.get()));
  private final Lazy<EvidenceSource> source = new Lazy<>(() -> EvidenceSources.open(this));

  private boolean onlyReports;

  public Session(Options options, Console console) {
    this.options = options;
    this.console = console;
  }

  /** The flags, with the config file's defaults for those that were not given. */
  public Options options() {
    return settings.get();
  }

  /**
   * The flags alone, for the parser to fill and for finding the context that the config file is
   * read for.
   */
  public Options flags() {
    return options;
  }

  /** The same flags on another context, with that context's own defaults. The caller closes it. */
  public Session inContext(String name) {
    Options other = options.copy();
    other.context = Optional.of(name);
    return new Session(other, console);
  }

  private Options readConfig() {
    Options filled = options.copy();
    ConfigFile.apply(console.configFolder().resolve("config.yaml"), filled, this::contextName);
    return filled;
  }

  private Optional<String> contextName() {
    return options.from.isEmpty()
        ? new Kubeconfig(connection(options, false)).currentContext()
        : options.context;
  }

  /** {@code interactive} is whether a credential plugin may use the terminal. */
  ConnectionFlags connection(Options given, boolean interactive) {
    return new ConnectionFlags(
        console.environment(),
        console.home(),
        given.kubeconfig,
        given.context,
        given.impersonate,
        given.requestTimeout,
        interactive);
  }

  public Console console() {
    return console;
  }

  public LiveCluster cluster() {
    return cluster;
  }

  public Knowledge knowledge() {
    return knowledge.get();
  }

  /** What may be read and run. Without a user's files, it loads no playbook. */
  public Declarations declarations() {
    return playbooks.get().isEmpty()
        ? Declarations.builtIn()
        : knowledge().declarations().allowing(options().allowCommands);
  }

  /** Where a new playbook goes: the first folder of {@code --playbooks}, or else the user's own. */
  public Path ownPlaybooks() {
    return options().playbooks.stream()
        .filter(Files::isDirectory)
        .findFirst()
        .orElseGet(() -> console.configFolder().resolve("playbooks"));
  }

  public PlaybookFolder playbookFolder() {
    Stream<Path> configured =
        Stream.of(console.configFolder().resolve("playbooks")).filter(Files::isDirectory);
    return PlaybookFolder.read(Stream.concat(options().playbooks.stream(), configured).toList());
  }

  /**
   * Says that this run changes, follows and saves nothing, so that evidence may come the quickest
   * way. Call it before the source is first used.
   */
  public void reportOnly() {
    onlyReports = true;
  }

  boolean onlyReports() {
    return onlyReports;
  }

  /** The live cluster, or what {@code --from} names. */
  public EvidenceSource source() {
    return source.get();
  }

  public Diagnostician diagnostician() {

    return diagnostician(source());
  }

  public Diagnostician diagnostician(EvidenceSource from) {
    // Saved evidence answers a probe's need itself, with how to get what it lacks.
    ProbePolicy probing =
        from.origin().sort() == EvidenceSource.Origin.Sort.SAVED ? ProbePolicy.SUSPECTS : probing();
    return new Diagnostician(knowledge(), from, workstation(), probing);
  }

  public Focus focus(List<Ref> targets) {
    return new Focus(targets, options.namespace, LabelSelector.parse(options.selector));
  }

  Workstation workstation() {
    List<String> flags = new ArrayList<>();
    options.kubeconfig.ifPresent(file -> flags.add("--kubeconfig=" + file));
    options.context.ifPresent(name -> flags.add("--context=" + name));
    options.impersonate.ifPresent(user -> flags.add("--as=" + user));
    return new Workstation(
        "kubectl",
        flags,
        options().probeImage.orElse(Workstation.DEFAULT_PROBE_IMAGE),
        options().probeNamespace.orElse(""),
        options().probePullSecret.orElse(""));
  }

  public FailOnPolicy gate() {
    return FailOnPolicy.parse(options().failOn.orElse("error"), options().ignore, knowledge());
  }

  /** A new sheet for standard output. */
  public ReportLayout sheet() {
    return new ReportLayout(
        paint(), console.outIsTerminal() ? console.columns() : ReportLayout.UNWRAPPED);
  }

  /** Progress or a remark, on standard error. */
  public void tell(String line) {
    console.err().println(TerminalText.text(line));
  }

  public AnsiStyle paint() {
    return new AnsiStyle(console.outIsTerminal() && usesColor());
  }

  public boolean usesColor() {
    return !options.noColor && console.variable("NO_COLOR").isEmpty() && !console.isDumb();
  }

  /** Prints a result that has a form for programs and one for people, as {@code -o} asks. */
  public void print(Supplier<Tree> data, Supplier<String> text) {
    console
        .out()
        .print(
            switch (options.format) {
              case TEXT -> text.get();
              case JSON -> data.get().prettyJson() + "\n";
              case YAML -> data.get().yaml();
              case MARKDOWN, JUNIT, PROMETHEUS ->
                  throw Failure.usage(
                      "This command has no -o "
                          + Words.of(options.format)
                          + "; use text, json or yaml.");
            });
  }

  /** Refuses what would change the cluster or start a pod in it, where the flags forbid that. */
  public void requireWritable(String what) {
    if (options().readOnly) {
      throw Failure.usage("--read-only forbids " + what + ".");
    }
    if (!options.from.isEmpty()) {
      throw Failure.usage("--from contacts no cluster, and " + what + " needs one.");
    }
  }

  private ProbePolicy probing() {
    ProbePolicy asked =
        switch (options.probe.orElse("false")) {
          case "false" -> ProbePolicy.NONE;
          case ProbeFlag.SUSPECTS -> ProbePolicy.SUSPECTS;
          case "all" -> ProbePolicy.ALL;
          default ->
              throw Failure.usage(
                  "Write --probe for suspect nodes, or --probe=all for every accelerator node.");
        };
    return options().readOnly
        ? ProbePolicy.refused(
            "--read-only forbids diagnostic pods; \"gpumedic host-script\" needs none")
        : asked;
  }

  @Override
  public void close() {
    cluster.close();
  }
}
