package dev.gpumedic.cli;

import dev.gpumedic.change.Workstation;
import dev.gpumedic.cluster.connect.Access;
import dev.gpumedic.cluster.connect.Kubeconfig;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.Gate;
import dev.gpumedic.diagnosis.Probing;
import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.Failure;
import dev.gpumedic.evidence.Lazy;
import dev.gpumedic.evidence.Ref;
import dev.gpumedic.evidence.Words;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.read.Tree;
import dev.gpumedic.facts.Focus;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.playbook.PlaybookFolder;
import dev.gpumedic.view.Paint;
import dev.gpumedic.view.Plain;
import dev.gpumedic.view.Sheet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Wires one run together from its flags. Each part is made when a command first asks for it. */
final class Session implements AutoCloseable {
  private final Options options;
  private final Console console;
  private final Lazy<Options> settings = new Lazy<>(this::readConfig);
  private final LiveCluster cluster = new LiveCluster(this);
  private final Lazy<Knowledge> knowledge = new Lazy<>(() -> Knowledge.with(playbookFolder()));
  private final Lazy<EvidenceSource> source = new Lazy<>(() -> Sources.open(this));

  Session(Options options, Console console) {
    this.options = options;
    this.console = console;
  }

  /** The flags, with the config file's defaults for those that were not given. */
  Options options() {
    return settings.get();
  }

  /**
   * The flags alone, for the parser to fill and for finding the context that the config file is
   * read for.
   */
  Options flags() {
    return options;
  }

  /** The same flags on another context, with that context's own defaults. The caller closes it. */
  Session inContext(String name) {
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
    Access access =
        new Access(
            console.environment(),
            console.home(),
            options.kubeconfig,
            options.context,
            Optional.empty(),
            Optional.empty(),
            false);
    return options.from.isEmpty() ? new Kubeconfig(access).currentContext() : options.context;
  }

  Console console() {
    return console;
  }

  LiveCluster cluster() {
    return cluster;
  }

  Knowledge knowledge() {
    return knowledge.get();
  }

  /** Where a new playbook goes: the first folder of {@code --playbooks}, or else the user's own. */
  Path ownPlaybooks() {
    return options().playbooks.stream()
        .filter(Files::isDirectory)
        .findFirst()
        .orElseGet(() -> console.configFolder().resolve("playbooks"));
  }

  PlaybookFolder playbookFolder() {
    Stream<Path> configured =
        Stream.of(console.configFolder().resolve("playbooks")).filter(Files::isDirectory);
    return PlaybookFolder.read(Stream.concat(options().playbooks.stream(), configured).toList());
  }

  /** The live cluster, or what {@code --from} names. */
  EvidenceSource source() {
    return source.get();
  }

  Diagnostician diagnostician() {

    return diagnostician(source());
  }

  Diagnostician diagnostician(EvidenceSource from) {
    // Saved evidence answers a probe's need itself, with how to get what it lacks.
    Probing probing =
        from.origin().sort() == EvidenceSource.Origin.Sort.SAVED ? Probing.SUSPECTS : probing();
    return new Diagnostician(knowledge(), from, workstation(), probing);
  }

  Focus focus(List<Ref> targets) {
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

  Gate gate() {
    return Gate.parse(options().failOn.orElse("error"), options().ignore, knowledge());
  }

  /** A new sheet for standard output. */
  Sheet sheet() {
    return new Sheet(paint(), console.outIsTerminal() ? console.columns() : Sheet.UNWRAPPED);
  }

  /** Progress or a remark, on standard error. */
  void tell(String line) {
    console.err().println(Plain.text(line));
  }

  Paint paint() {
    return new Paint(console.outIsTerminal() && usesColor());
  }

  boolean usesColor() {
    return !options.noColor && console.variable("NO_COLOR").isEmpty() && !console.isDumb();
  }

  /** Prints a result that has a form for programs and one for people, as {@code -o} asks. */
  void print(Supplier<Tree> data, Supplier<String> text) {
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
  void requireWritable(String what) {
    if (options().readOnly) {
      throw Failure.usage("--read-only forbids " + what + ".");
    }
    if (!options.from.isEmpty()) {
      throw Failure.usage("--from contacts no cluster, and " + what + " needs one.");
    }
  }

  private Probing probing() {
    Probing asked =
        switch (options.probe.orElse("false")) {
          case "false" -> Probing.NONE;
          case ProbeFlag.SUSPECTS -> Probing.SUSPECTS;
          case "all" -> Probing.ALL;
          default ->
              throw Failure.usage(
                  "Write --probe for suspect nodes, or --probe=all for every accelerator node.");
        };
    return options().readOnly
        ? Probing.refused(
            "--read-only forbids diagnostic pods; \"gpumedic host-script\" needs none")
        : asked;
  }

  @Override
  public void close() {
    cluster.close();
  }
}
