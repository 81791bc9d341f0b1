package dev.gpumedic.cli.wiring;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The flags that every command takes, before or after its name. */
public final class Options {
  /** What {@code -o} can ask for. Each command says which it has. */
  public enum Format {
    TEXT,
    JSON,
    YAML,
    MARKDOWN,
    JUNIT,
    PROMETHEUS
  }

  @Option(
      names = "--kubeconfig",
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      description = "The kubeconfig, as in kubectl.")
  Optional<Path> kubeconfig = Optional.empty();

  @Option(
      names = "--context",
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      description = "The kubeconfig context.")
  Optional<String> context = Optional.empty();

  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      description = "Only the workloads of this namespace.")
  public Optional<String> namespace = Optional.empty();

  @Option(
      names = "--as",
      paramLabel = "USER",
      scope = ScopeType.INHERIT,
      description = "Impersonate this user.")
  Optional<String> impersonate = Optional.empty();

  @Option(
      names = "--request-timeout",
      paramLabel = "DURATION",
      scope = ScopeType.INHERIT,
      converter = DurationFlag.class,
      description = "Give up on a request after this long, such as 30s.")
  public Optional<Duration> requestTimeout = Optional.empty();

  @Option(
      names = {"-l", "--selector"},
      paramLabel = "LABELS",
      scope = ScopeType.INHERIT,
      description = "Only nodes with these labels.")
  String selector = "";

  @Option(
      names = "--from",
      paramLabel = "PATH",
      scope = ScopeType.INHERIT,
      description = "Read saved evidence (- is standard input) and contact no cluster. Repeatable.")
  public List<String> from = new ArrayList<>();

  @Option(
      names = "--host-evidence",
      paramLabel = "PATH",
      scope = ScopeType.INHERIT,
      description = "Add the host script's output. Repeatable.")
  public List<String> hostEvidence = new ArrayList<>();

  @Option(
      names = "--probe",
      paramLabel = "all",
      arity = "0..1",
      scope = ScopeType.INHERIT,
      preprocessor = ProbeFlag.class,
      description =
          "Allow diagnostic pods on suspect nodes, or with =all on every accelerator node. They run as"
              + " root on the node and only read.")
  public Optional<String> probe = Optional.empty();

  @Option(
      names = "--probe-image",
      paramLabel = "IMAGE",
      scope = ScopeType.INHERIT,
      description = "The diagnostic pods' image. It needs only busybox.")
  Optional<String> probeImage = Optional.empty();

  @Option(
      names = "--probe-namespace",
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      description = "Where diagnostic pods run; by default the context's namespace.")
  Optional<String> probeNamespace = Optional.empty();

  @Option(
      names = "--probe-pull-secret",
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      description = "The pull secret for that image.")
  Optional<String> probePullSecret = Optional.empty();

  @Option(
      names = "--probe-timeout",
      paramLabel = "DURATION",
      scope = ScopeType.INHERIT,
      converter = DurationFlag.class,
      description = "Give up on a diagnostic pod after this long.")
  Optional<Duration> probeTimeout = Optional.empty();

  @Option(
      names = "--playbooks",
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      description = "A folder of your own playbooks, added to the built-in ones. Repeatable.")
  public List<Path> playbooks = new ArrayList<>();

  /** No flag sets it, so that a pasted command line cannot run a stranger's command as root. */
  List<String> allowCommands = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      scope = ScopeType.INHERIT,
      converter = FormatFlag.class,
      description = FormatFlag.FORMATS + ".")
  public Format format = Format.TEXT;

  @Option(
      names = "--fail-on",
      paramLabel = "LEVEL",
      scope = ScopeType.INHERIT,
      description =
          "Exit with 1 on a finding of this severity or worse: error (default), warning, advice or never.")
  public Optional<String> failOn = Optional.empty();

  @Option(
      names = "--ignore",
      paramLabel = "CAUSE[:SUBJECT]",
      scope = ScopeType.INHERIT,
      description = "Still list this finding, but do not fail because of it. Repeatable.")
  List<String> ignore = new ArrayList<>();

  @Option(
      names = "--read-only",
      scope = ScopeType.INHERIT,
      description = "Refuse every change and every diagnostic pod.")
  public boolean readOnly;

  @Option(
      names = "--no-color",
      scope = ScopeType.INHERIT,
      description = "No colour; NO_COLOR does the same.")
  boolean noColor;

  Options copy() {
    Options copy = new Options();
    copy.kubeconfig = kubeconfig;
    copy.context = context;
    copy.namespace = namespace;
    copy.impersonate = impersonate;
    copy.requestTimeout = requestTimeout;
    copy.selector = selector;
    copy.from = new ArrayList<>(from);
    copy.hostEvidence = new ArrayList<>(hostEvidence);
    copy.probe = probe;
    copy.probeImage = probeImage;
    copy.probeNamespace = probeNamespace;
    copy.probePullSecret = probePullSecret;
    copy.probeTimeout = probeTimeout;
    copy.playbooks = new ArrayList<>(playbooks);
    copy.allowCommands = new ArrayList<>(allowCommands);
    copy.format = format;
    copy.failOn = failOn;
    copy.ignore = new ArrayList<>(ignore);
    copy.readOnly = readOnly;
    copy.noColor = noColor;
    return copy;
  }
}
