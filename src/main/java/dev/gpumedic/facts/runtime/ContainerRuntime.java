package dev.gpumedic.facts.runtime;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.facts.driver.DeviceSupply;
import dev.gpumedic.facts.model.Distribution;
import dev.gpumedic.facts.model.HostFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.facts.stack.ComponentPlacement;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The container runtime that a node's kubelet uses, whatever others its host has. */
public final class ContainerRuntime {
  private final NodeFacts node;
  private final Lazy<RuntimeHost> host = new Lazy<>(() -> new RuntimeHost(this, node().host()));

  private ContainerRuntime(NodeFacts node) {
    this.node = node;
  }

  public static ContainerRuntime of(NodeFacts node) {
    return node.analysis(ContainerRuntime.class, () -> new ContainerRuntime(node));
  }

  public NodeFacts node() {
    return node;
  }

  public RuntimeHost host() {
    return host.get();
  }

  @Fact("containerd, cri-o or docker")
  public String name() {
    String name = reported().replaceFirst("://.*", "");
    return name.isEmpty() ? "containerd" : name;
  }

  @Fact("Its version, as the kubelet reports it")
  public String version() {
    return reported().replaceFirst(".*://", "");
  }

  @Fact("The name of the handler that the node's vendor uses, or empty")
  public String handler() {
    return node.vendor().map(Vendor::handler).orElse("");
  }

  @Fact("The systemd unit that restarts it")
  public String service() {
    return bundledWith()
        .map(
            each ->
                each.runtimeUnit().isEmpty() ? each.kubeletUnit(isServer()) : each.runtimeUnit())
        .orElse(name().replace("-", ""));
  }

  @Fact("Whether its distribution, as k0s does, reloads it by itself when a drop-in changes")
  public boolean watchesDropIns() {
    return node.probed()
        ? Unknown.ifKnown(() -> host().dropIns().isPresent()).orElse(false)
        : bundledWith().flatMap(Distribution::dropIns).isPresent();
  }

  /** The distribution that runs this containerd. k0s can also be pointed at the host's. */
  Optional<Distribution> bundledWith() {
    return Distribution.of(node.object())
        .filter(each -> name().equals("containerd") && !each.socket().isEmpty())
        .filter(
            each ->
                each.dropIns().isEmpty()
                    || !node.probed()
                    || host()
                        .daemon()
                        .map(daemon -> daemon.commandLine().contains(each.name()))
                        .orElse(true));
  }

  @Fact("When its daemon started")
  public Optional<Instant> started() {
    return host().daemon().map(HostFacts.Daemon::started);
  }

  @Fact("Its handlers and its default, in one line")
  public String settings() {
    return inForce().summary();
  }

  @Fact("The file to change: the one whose handlers count, or its template")
  public String file() {
    return host().onDisk().place().path();
  }

  @Fact("Whether all of its configuration could be read: no file is huge, binary or left out")
  public boolean filesRead() {
    RuntimeHost probed = host();
    return Unknown.ifKnown(probed::onDisk).isPresent();
  }

  @Fact("Whether it is k3s's or RKE2's, and registers the toolkit by itself when it starts")
  public boolean detectsToolkit() {
    return host().generated().filter(GeneratedConfig::detectsRuntimes).isPresent();
  }

  @Fact("How devices reach containers here without the vendor's handler; empty if they need it")
  public String otherWay() {
    return new DeviceRoute(node).withoutHandler();
  }

  @Fact("Whether the vendor's handler is needed here, and nothing is still installing it")
  public boolean handlerNeeded() {
    return !handler().isEmpty() && otherWay().isEmpty() && !Toolkit.of(node).pending();
  }

  @Fact("Whether the running daemon has a handler of the vendor's")
  public boolean hasHandler() {
    if (!node.probed() && listsHandler()) {
      return true;
    }
    return host()
        .running()
        .map(
            running ->
                running
                    .of(handler())
                    .filter(
                        found ->
                            host().answers()
                                || listed().isEmpty()
                                || listed().contains(found.name()))
                    .isPresent())
        .orElseGet(() -> listed().isEmpty() ? new DeviceRoute(node).pluginWorks() : listsHandler());
  }

  @Fact("Whether the node's status lists its handlers, and none is the vendor's")
  public boolean statusLacksHandler() {
    return !listed().isEmpty() && !listsHandler();
  }

  @Fact("Whether the vendor's handler must be the default, since the plugin names no RuntimeClass")
  public boolean defaultNeeded() {
    return name().equals("docker") || !new DeviceRoute(node).pluginNamesClass();
  }

  @Fact("Whether pods that name no RuntimeClass get the vendor's handler")
  public boolean handlerIsDefault() {
    if (!node.probed()
        && handlerNeeded()
        && defaultNeeded()
        && new DeviceRoute(node).pluginWorks()) {
      return true;
    }
    return host()
        .running()
        .map(running -> running.defaultsTo(handler()))
        .orElseGet(
            () ->
                host().onDisk().settings().defaultsTo(handler())
                    && new DeviceRoute(node).pluginWorks());
  }

  @Fact("Whether a restart would give it the vendor's handler, or change that handler")
  public boolean handlerAwaitsRestart() {
    Optional<RuntimeHandler> next = host().onDisk().settings().of(handler());
    if (next.isEmpty() || !mayBeStale()) {
      return false;
    }
    return !hasHandler() || (missingProgram().isPresent() && host().has(next.get().program()));
  }

  @Fact("Whether a restart would make the vendor's handler the default")
  public boolean defaultAwaitsRestart() {
    return !handlerIsDefault() && host().onDisk().settings().defaultsTo(handler()) && mayBeStale();
  }

  @Fact("Where the vendor's handler is written to no effect, and why")
  public List<Quote> ignoredHandlers() {
    List<Quote> ignored = ignored(settings -> settings.of(handler()).isPresent());
    RuntimeSettings onDisk = host().onDisk().settings();
    return ignored.isEmpty() && onDisk.of(handler()).isPresent() && !hasHandler()
        ? List.of(
            new Quote(
                node.host().source(onDisk.source()),
                "it has the "
                    + handler()
                    + " runtime and is older than the daemon, which therefore reads another file"))
        : ignored;
  }

  @Fact("Where the vendor's handler is made the default to no effect, and why")
  public List<Quote> ignoredDefaults() {
    return ignored(settings -> settings.defaultName().equals(handler()));
  }

  @Fact("What is wrong with the configuration on disk")
  public RuntimeErrors errors() {
    return new RuntimeErrors(this);
  }

  @Fact("The program that the vendor's handler names, if it does not exist")
  public Optional<String> missingProgram() {
    return inForce()
        .of(handler())
        .map(RuntimeHandler::program)
        .filter(program -> !host().has(program));
  }

  @Fact("Whether the vendor's handler lacks its runtime_type, so that it can start nothing")
  public boolean handlerLacksType() {
    return inForce().of(handler()).filter(each -> each.type().isEmpty()).isPresent();
  }

  @Fact("Whether the kubelet uses systemd for cgroups")
  public boolean kubeletUsesSystemd() {
    return new KubeletCgroups(this).systemd();
  }

  @Fact(
      "Whether the vendor's handler is the default and lacks the SystemdCgroup that runc and the kubelet have")
  public boolean defaultLacksSystemdCgroup() {
    return Unknown.ifKnown(
            () ->
                inForce()
                        .byDefault()
                        .filter(each -> each.belongsTo(handler()) && !each.systemdCgroup())
                        .isPresent()
                    && inForce().named("runc").filter(RuntimeHandler::systemdCgroup).isPresent()
                    && kubeletUsesSystemd())
        .orElse(false);
  }

  @Fact("Its handlers on disk and, where they differ, in the running daemon")
  public List<Quote> seen() {
    if (!node.probed()) {
      return listed().isEmpty()
          ? List.of()
          : List.of(
              new Quote(node.ref().toString(), "runtimeHandlers: " + String.join(", ", listed())));
    }
    Map<String, Quote> bySummary = new LinkedHashMap<>();
    Stream.concat(
            Unknown.ifKnown(() -> host().onDisk().settings()).stream(), host().running().stream())
        .forEach(
            each ->
                bySummary.merge(
                    each.summary(),
                    new Quote(node.host().source(each.source()), each.summary()),
                    (first, same) -> first));
    return List.copyOf(bySummary.values());
  }

  @Fact("The file of its configuration that changed after it started")
  public List<Quote> newerFiles() {
    Instant now = node.cluster().now();
    return host().newerFile().stream()
        .map(
            entry ->
                new Quote(
                    node.host().source(entry.path()),
                    "changed "
                        + Words.age(Duration.between(entry.modified(), now))
                        + " ago; "
                        + name()
                        + " started "
                        + Words.age(Duration.between(started().orElseThrow(), now))
                        + " ago"))
        .toList();
  }

  @Fact(
      "The stack's pods here that get the driver from it, and keep their old runtime until recreated")
  public List<PodFacts> dependants() {
    return node.stackPods().stream()
        .filter(pod -> new PodRuntime(pod).needsDriver() && !pod.object().isFinished())
        .toList();
  }

  @Fact(
      "What its fault looks like from the cluster: the plugin's complaint, or the devices missing")
  public List<Quote> symptom() {
    return ComponentPlacement.plugin(node)
        .pod()
        .flatMap(pod -> new PodRuntime(pod).complaint().stream().findFirst())
        .or(
            () ->
                Optional.of(node)
                    .filter(DeviceSupply::lacksDevices)
                    .map(
                        each ->
                            new Quote(
                                each.ref().toString(),
                                each.allocatableDevices()
                                    + " of "
                                    + DeviceSupply.expected(each)
                                    + " in Allocatable")))
        .stream()
        .toList();
  }

  /** The running daemon's settings, or those on disk where it does not tell. */
  RuntimeSettings inForce() {
    return host().running().orElseGet(() -> host().onDisk().settings());
  }

  /** The handlers in the node's status. An empty list says nothing. */
  List<String> listed() {
    return node.object().status().runtimeHandlers().stream()
        .map(Node.Handler::name)
        .filter(each -> !each.isEmpty())
        .toList();
  }

  Optional<MinorVersion> release() {
    return MinorVersion.in(version());
  }

  private boolean listsHandler() {
    return listed().stream().anyMatch(each -> each.startsWith(handler()));
  }

  private boolean mayBeStale() {
    return host().generated().isPresent()
        || host().daemon().isEmpty()
        || host().newerFile().isPresent();
  }

  private List<Quote> ignored(Predicate<RuntimeSettings> matters) {
    return host().onDisk().strays().stream()
        .filter(stray -> matters.test(stray.settings()))
        .map(
            stray ->
                new Quote(
                    node.host().source(stray.settings().source()),
                    "the " + handler() + " settings have no effect: " + stray.why()))
        .distinct()
        .toList();
  }

  private boolean isServer() {
    List<HostFacts.Daemon> processes = node.probed() ? host().processes() : List.of();
    return processes.stream()
        .map(HostFacts.Daemon::commandLine)
        .filter(line -> line.matches("\\S*(k3s|rke2)[ -](server|agent)\\b.*"))
        .findFirst()
        .map(line -> line.matches("\\S*[ -]server\\b.*"))
        .orElseGet(() -> node.labels().containsKey("node-role.kubernetes.io/control-plane"));
  }

  private String reported() {
    return node.object().status().nodeInfo().containerRuntimeVersion();
  }
}
