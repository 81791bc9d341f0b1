package dev.gpumedic.facts.runtime;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.model.Distribution;
import dev.gpumedic.facts.model.HostFacts;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.document.Tree;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The runtime as its host shows it: the daemon, its files, and what it has loaded of them. */
public final class RuntimeHost {
  /** A process's start and a file's time are each known to a second. */
  private static final Duration CLOCK_SLACK = Duration.ofSeconds(1);

  /** k3s and RKE2 look in an operator's toolkit folder and on systemd's default PATH. */
  private static final Pattern SEARCHED_AT_START =
      Pattern.compile("(/usr(/local)?)?/s?bin/[^/]+|/usr/local/[^/]+/toolkit/[^/]+");

  private final ContainerRuntime runtime;
  private final HostFacts host;
  private final ConfigFiles files;
  private final Lazy<RuntimeConfig> onDisk = new Lazy<>(this::load);
  private final Lazy<Optional<RuntimeSettings>> reported = new Lazy<>(this::ask);

  RuntimeHost(ContainerRuntime runtime, HostFacts host) {
    this.runtime = runtime;
    this.host = host;
    this.files = ConfigFiles.of(host);
  }

  /** The configuration that it would have if it started now. */
  public RuntimeConfig onDisk() {
    return onDisk.get();
  }

  /** The configuration that the daemon has, if it says so or its files are as it read them. */
  Optional<RuntimeSettings> running() {
    if (reported.get().isPresent()) {
      return reported.get();
    }
    host.processes(); // Without its start, nothing says which files it has read.
    Optional<GeneratedConfig> generated =
        generated().filter(each -> files.paths().contains(each.path()));
    if (generated.isPresent()) {
      if (!changedSinceStart(generated.get().path())) {
        return Optional.of(generated.get().rendered().settings());
      } else if (generated.get().rancher()) {
        return Optional.empty(); // What it detected at its start is in no other file.
      }
    }
    return newerFile().isPresent() ? Optional.empty() : Optional.of(onDisk().settings());
  }

  boolean answers() {
    return reported.get().isPresent();
  }

  public Optional<GeneratedConfig> generated() {
    return runtime.name().equals("containerd")
        ? GeneratedConfig.of(files, runtime.node().platform().distribution(), runtime.release())
        : Optional.empty();
  }

  /** A file of its configuration that changed after it started. */
  Optional<HostFacts.Entry> newerFile() {
    return onDisk().files().stream()
        .filter(this::changedSinceStart)
        .flatMap(path -> host.entry(path).stream())
        .findFirst();
  }

  /** Of several containerds, Docker's own and Talos's system one do not serve the kubelet. */
  Optional<HostFacts.Daemon> daemon() {
    String program =
        switch (runtime.name()) {
          case "docker" -> "dockerd";
          case "cri-o" -> "crio";
          default -> runtime.name();
        };
    String distribution = runtime.node().platform().distribution();
    Predicate<HostFacts.Daemon> surely =
        each ->
            each.commandLine().contains("/cri/")
                || (!distribution.isEmpty()
                    && (each.commandLine().contains(distribution)
                        || each.commandLine().strip().equals(program)));
    return processes().stream()
        .filter(each -> each.program().equals(program))
        .filter(
            each ->
                program.equals("dockerd") || !each.commandLine().contains("/docker/containerd/"))
        .min(Comparator.comparing(each -> !surely.test(each)));
  }

  /** Whether the host's process list is known and lacks the daemon. */
  boolean down() {
    return !host.processes().isEmpty() && daemon().isEmpty();
  }

  List<HostFacts.Daemon> processes() {
    return Unknown.ifKnown(host::processes).orElse(List.of());
  }

  /** Whether a program exists. A bare name is looked for in the usual folders of the PATH. */
  public boolean has(String program) {
    return host.listing().stream()
        .map(HostFacts.Entry::path)
        .anyMatch(
            path ->
                program.startsWith("/")
                    ? withoutUsr(path).equals(withoutUsr(program))
                    : path.matches(".*/s?bin/" + Pattern.quote(program)));
  }

  /** /bin is a link to /usr/bin on most hosts. */
  private static String withoutUsr(String path) {
    return path.replaceFirst("^/usr(/s?bin/)", "$1");
  }

  private boolean changedSinceStart(String path) {
    return daemon()
        .flatMap(
            daemon ->
                host.entry(path)
                    .filter(entry -> entry.modified().isAfter(daemon.started().plus(CLOCK_SLACK))))
        .isPresent();
  }

  private Optional<RuntimeSettings> ask() {
    return switch (runtime.name()) {
      case "containerd" -> RunningSettings.ofContainerd(host);
      case "docker" -> RunningSettings.ofDocker(host);
      default -> Optional.empty();
    };
  }

  private RuntimeConfig load() {
    return switch (runtime.name()) {
      case "containerd" ->
          generated()
              .map(each -> each.next(changedSinceStart(each.path()), detectable()))
              .orElseGet(this::loadContainerd);
      case "docker" -> DockerConfig.load(files, daemon());
      case "cri-o" -> CrioConfig.load(files, runtime.release(), runtime.handler());
      default ->
          throw Unknown.because(
              "the container runtime of " + runtime.node().ref(),
              "it is none of containerd, CRI-O and Docker");
    };
  }

  /** The watched folder, unless someone has taken the distribution's own file over. */
  Optional<Distribution.DropIns> dropIns() {
    return runtime
        .bundledWith()
        .flatMap(Distribution::dropIns)
        .filter(
            each ->
                files
                    .read(each.root())
                    .map(text -> text.lines().findFirst().orElse("").equals(each.marker()))
                    .orElse(true));
  }

  /** CRI-O's handlers by name, each as the last file that has it writes it. */
  public Tree crioHandlers() {
    return CrioConfig.handlers(files, onDisk().files());
  }

  private RuntimeConfig loadContainerd() {
    Optional<Distribution.DropIns> dropIns = dropIns();
    if (dropIns.isPresent()) {
      return ContainerdConfig.load(files, dropIns.get(), runtime.release(), runtime.handler());
    }
    String root =
        daemon()
            .flatMap(each -> each.flag("--config").or(() -> each.flag("-c")))
            .or(
                () ->
                    runtime
                        .bundledWith()
                        .flatMap(Distribution::dropIns)
                        .map(Distribution.DropIns::root))
            .orElse(ContainerdConfig.USUAL_PATH);
    boolean usual =
        root.equals(ContainerdConfig.USUAL_PATH)
            && runtime.node().platform().distribution().isEmpty();
    if (!usual && files.read(root).isEmpty()) {
      throw Unknown.because(
          "containerd's configuration on " + runtime.node().ref(),
          "the host evidence has no copy of it");
    }
    return ContainerdConfig.load(files, root, runtime.release());
  }

  private List<RuntimeHandler> detectable() {
    return Toolkit.of(runtime.node()).program().stream()
        .filter(program -> SEARCHED_AT_START.matcher(program).matches())
        .map(program -> RuntimeHandler.of(runtime.handler(), program, false))
        .toList();
  }
}
