package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.declaration.Declarations;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.PartialMap;
import dev.gpumedic.support.text.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a node's host evidence, telling what is absent from what was not looked for. */
public final class HostFacts {
  /** A watched path that exists. */
  public record Entry(
      @Fact("Its absolute path") String path,
      @Fact("When it last changed") Instant modified,
      @Fact("Its type and mode, such as -rwxr-xr-x") String mode) {}

  /** The kubelet, a container runtime or a vendor's daemon. */
  public record Daemon(
      long pid,
      @Fact("When it started") Instant started,
      @Fact("Its command line") String commandLine) {
    @Fact("Its program, without the folder")
    public String program() {
      String first = commandLine.split(" ", 2)[0];
      return first.substring(first.lastIndexOf('/') + 1);
    }

    /** The value of {@code --name=value} or {@code --name value}. */
    public Optional<String> flag(String name) {
      Matcher flag =
          Pattern.compile("\\s" + Pattern.quote(name) + "[= ](\\S+)").matcher(commandLine);
      return flag.find() ? Optional.of(flag.group(1)) : Optional.empty();
    }
  }

  /** A path on the host, which may not exist. */
  public record File(HostFacts host, @Fact("Its absolute path") String path) {
    @Fact("Whether it exists")
    public boolean exists() {
      return host.exists(path);
    }

    @Fact("Its content; empty if it does not exist")
    public String text() {
      return host.configFile(path).orElse("");
    }

    @Fact("Its content, as evidence to show")
    public Quote quote() {
      return new Quote(host.source(path), exists() ? text().strip() : "it does not exist");
    }
  }

  /** What evidence that names no globs has looked for. */
  private static final Lazy<List<String>> FORMAT_1_WATCHED =
      new Lazy<>(() -> Resources.text("format-1-watched.txt").lines().toList());

  private static final Pattern ENTRY = Pattern.compile("(?m)^(\\d{1,12}) (\\S{10,11}) (/.*)$");
  private static final Pattern PROCESS = Pattern.compile("(?m)^(\\d{1,12}) (\\d{1,12}) (.+)$");

  private static final Pattern UPTIME = Pattern.compile("\\d{1,12}");

  private static final String KERNEL_LOG = "kernel-log";

  private final HostEvidence host;
  private final Lazy<CommandOutput> kernelLog = new Lazy<>(this::readKernelLog);
  private final Lazy<List<PciDevice>> pci = new Lazy<>(this::readPci);
  private final Lazy<List<Entry>> listed = new Lazy<>(this::readListed);
  private final Lazy<List<Entry>> listing = new Lazy<>(this::readListing);

  HostFacts(HostEvidence host) {
    this.host = host;
  }

  public HostEvidence evidence() {
    return host;
  }

  /** Unknown if the command was not run. Its exit status tells whether it is installed. */
  public CommandOutput command(String name) {
    CommandOutput output = host.commands().get(name);
    if (output == null) {
      throw Unknown.because(
          name + " on " + Ref.node(host.node()), "the host evidence does not include it");
    }
    return name.equals(KERNEL_LOG) ? kernelLog.get() : output;
  }

  private CommandOutput readKernelLog() {
    CommandOutput raw = Objects.requireNonNull(host.commands().get(KERNEL_LOG));
    return new CommandOutput(KernelMessages.joined(raw.text()), raw.exit());
  }

  @Fact("What a declared command printed; unknown if it was not run")
  public CommandOutput output(String name) {
    if (!host.commands().containsKey(name) && !Declarations.builtIn().hasHostOutput(name)) {
      throw Unknown.because(
          name + " on " + Ref.node(host.node()),
          "the host evidence does not include it; " + Declarations.howToAllow(name));
    }
    return command(name);
  }

  @Fact("A declared path; unknown if the host script did not look for it")
  public File file(String path) {
    if (!host.files().containsKey(path) && entry(path).isEmpty()) {
      requireDeclared(path);
    }
    return new File(this, path);
  }

  @Fact("The paths that exist and match a declared glob; unknown if it was not looked for")
  public List<File> glob(String glob) {
    requireDeclared(glob);
    return matching(patternOf(glob)).stream().map(entry -> new File(this, entry.path())).toList();
  }

  /**
   * Empty only when the file is known not to exist. It is for a path of the bundle format, or one
   * that a daemon's configuration names, which the host script has always followed.
   */
  public Optional<String> configFile(String path) {
    String content = host.files().get(path);
    if (content != null) {
      return Optional.of(content);
    }
    String problem = host.unreadable().get(path);
    if (problem != null || entry(path).isPresent()) {
      throw Unknown.because(
          source(path),
          problem == null ? "it exists, and the host evidence has no copy of it" : problem);
    }
    requireWatched(path);
    return Optional.empty();
  }

  /** Unknown for a path that was not looked for. */
  public boolean exists(String path) {
    if (host.files().containsKey(path) || entry(path).isPresent()) {
      return true;
    }
    requireWatched(path);
    return false;
  }

  /** Whether the path was looked for. Evidence that names no globs follows the bundle format. */
  public boolean watches(String path) {
    return host.watched().isEmpty()
        || host.watched().stream().anyMatch(glob -> path.matches(patternOf(glob)));
  }

  /** The listed paths that match the pattern as a whole. */
  public List<Entry> matching(String pattern) {
    Pattern compiled = Pattern.compile(pattern);
    return listing().stream().filter(entry -> compiled.matcher(entry.path()).matches()).toList();
  }

  /**
   * How long the host has been up. Without /proc/uptime it is a lower bound, from what is oldest.
   */
  public Duration upFor(Instant now) {
    Matcher seconds = UPTIME.matcher(host.files().getOrDefault("/proc/uptime", ""));
    if (seconds.lookingAt()) {
      return Duration.ofSeconds(Long.parseLong(seconds.group()));
    }
    return Unknown.ifKnown(() -> matching("/(proc|sys|dev)/.*")).orElse(List.of()).stream()
        .map(entry -> Duration.between(entry.modified(), now))
        .max(Comparator.naturalOrder())
        .orElse(Duration.ZERO);
  }

  @Fact("Every function on its PCI bus")
  public List<PciDevice> pci() {
    return pci.get();
  }

  /**
   * Empty when the listing lacks the path, which proves its absence only if it is a watched one.
   */
  public Optional<Entry> entry(String path) {
    Optional<Entry> found =
        listed.get().stream().filter(entry -> entry.path().equals(path)).findFirst();
    if (found.isEmpty()) {
      listing(); // Only a whole listing shows that something is absent.
    }
    return found;
  }

  @Fact("The watched paths that exist")
  public List<Entry> listing() {
    return listing.get();
  }

  @Fact("The copied files, by absolute path. A path that was not read is unknown")
  public Map<String, String> files() {
    return new PartialMap(host.files(), path -> file(path).text());
  }

  @Fact("The kubelet, the container runtimes and the vendors' daemons")
  public List<Daemon> processes() {
    String text = whole("processes");
    if (text.isBlank() && listed.get().stream().anyMatch(HostFacts::isKubeletSocket)) {
      throw Unknown.because(source("processes"), "it lists no process, not even the kubelet")
          .basic();
    }
    return PROCESS
        .matcher(text)
        .results()
        .map(
            line ->
                new Daemon(
                    Long.parseLong(line.group(1)),
                    Instant.ofEpochSecond(Long.parseLong(line.group(2))),
                    line.group(3)))
        .toList();
  }

  /** Names a path or a command as the source of a {@link Quote}. */
  public String source(String pathOrCommand) {
    return host.node() + ":" + pathOrCommand;
  }

  private List<PciDevice> readPci() {
    String text = whole("pci");
    List<PciDevice> devices = PciDevice.parse(text);
    if (devices.isEmpty()) {
      // Jetson and some virtual machines have no bus, so this fails no diagnosis by itself.
      throw Unknown.because(source("pci"), "it lists no device, so the bus is unknown").basic();
    }
    if (devices.size() < text.lines().filter(line -> !line.isBlank()).count()) {
      throw damaged("pci", "some of its lines are damaged");
    }
    return devices;
  }

  /** The listing's whole lines, which show what exists even where it is cut short. */
  private List<Entry> readListed() {
    String text = host.commands().getOrDefault("listing", new CommandOutput("", 0)).text();
    return ENTRY
        .matcher(text.substring(0, text.lastIndexOf('\n') + 1))
        .results()
        .map(
            line ->
                new Entry(
                    line.group(3),
                    Instant.ofEpochSecond(Long.parseLong(line.group(1))),
                    line.group(2)))
        .toList();
  }

  private List<Entry> readListing() {
    whole("listing");
    Set<String> paths = listed.get().stream().map(Entry::path).collect(Collectors.toSet());
    if (paths.isEmpty()) {
      throw damaged("listing", "it lists no path");
    }
    // This shows a cut that falls between two lines.
    if (!paths.containsAll(host.files().keySet())) {
      throw damaged("listing", "it is missing files that were copied, so it is cut short");
    }
    return listed.get();
  }

  /** The text of a list that the host script makes, each of whose lines it ends. */
  private String whole(String name) {
    CommandOutput output;
    try {
      output = command(name);
    } catch (Unknown missing) {
      throw missing.basic();
    }
    if (!output.text().isEmpty() && !output.text().endsWith("\n")) {
      throw damaged(name, "it ends within a line, so it is cut short");
    }
    if (output.exit() == CommandOutput.ABANDONED) {
      throw damaged(name, "it did not finish in time");
    }
    return output.text();
  }

  private static boolean isKubeletSocket(Entry entry) {
    return entry.path().endsWith("/kubelet.sock");
  }

  private Unknown damaged(String name, String how) {
    return Unknown.failed(source(name), how + "; collect it again").basic();
  }

  private void requireWatched(String path) {
    if (!watches(path)) {
      throw Unknown.because(source(path), "the host script did not look for it");
    }
  }

  /** A glob is covered by one that matches its text, since a star matches a star. */
  private void requireDeclared(String pathOrGlob) {
    List<String> globs = host.watched().isEmpty() ? FORMAT_1_WATCHED.get() : host.watched();
    if (pathOrGlob.contains("**")
        ? !globs.contains(pathOrGlob)
        : globs.stream().noneMatch(glob -> pathOrGlob.matches(patternOf(glob)))) {
      throw Unknown.because(
          source(pathOrGlob),
          "the host script did not look for it; declare it as a hostFile, and read the host again");
    }
  }

  /** A star stays within a folder; two cross folders. */
  private static String patternOf(String glob) {
    return Stream.of(glob.split("\\*\\*", -1))
        .map(
            part ->
                Stream.of(part.split("\\*", -1))
                    .map(Pattern::quote)
                    .collect(Collectors.joining("[^/]*")))
        .collect(Collectors.joining(".*"));
  }
}
