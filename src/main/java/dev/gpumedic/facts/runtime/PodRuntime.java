package dev.gpumedic.facts.runtime;

import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.declaration.PodCommand;
import dev.gpumedic.evidence.kube.Container;
import dev.gpumedic.evidence.kube.ContainerStatus;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.RuntimeClass;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.support.Fact;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** How the container runtime gives a pod its devices. */
public record PodRuntime(PodFacts pod) {
  private static final Set<Role> READ_THE_DRIVER =
      Set.of(
          Role.PLUGIN,
          Role.EXPORTER,
          Role.HOST_ENGINE,
          Role.FEATURE_DISCOVERY,
          Role.VALIDATOR,
          Role.MIG_MANAGER);
  private static final Set<Integer> STOPPED_FROM_OUTSIDE = Set.of(0, 137, 143, 255);

  @Fact("The RuntimeClass that it names, or empty")
  public String className() {
    return pod.spec().runtimeClassName().orElse("");
  }

  @Fact("That class's handler, or empty")
  public String handler() {
    return className().isEmpty()
        ? ""
        : classes(pod.cluster()).stream()
            .filter(each -> each.name().equals(className()))
            .map(RuntimeClass::handler)
            .findFirst()
            .orElse(className());
  }

  @Fact("The RuntimeClass that selects the vendor's handler on its node, if there is one")
  public Optional<String> vendorClass() {
    return pod.cluster().snapshot().list(Kinds.RUNTIME_CLASS).stream()
        .filter(each -> each.handler().equals(vendorHandler()))
        .map(RuntimeClass::name)
        .findFirst();
  }

  @Fact("The name of the vendor's handler on its node")
  public String vendorHandler() {
    return Unknown.ifKnown(() -> runtime().inForce().of(runtime().handler()))
        .flatMap(found -> found)
        .map(RuntimeHandler::name)
        .orElseGet(runtime()::handler);
  }

  @Fact("Whether it needs the runtime to put the vendor's driver into its containers")
  public boolean needsDriver() {
    if (pod.node().filter(node -> !ContainerRuntime.of(node).handler().isEmpty()).isEmpty()) {
      return false;
    }
    boolean ours = pod.vendor().equals(node().vendor());
    return pod.workload()
        ? ours || handler().startsWith(runtime().handler()) || sets(table().variable())
        : ours
            && READ_THE_DRIVER.contains(pod.role())
            && !(sets(table().remoteVariable()) && className().isEmpty());
  }

  @Fact(
      "Whether it may be its sandbox that fails: none of its containers was ever created, or a new sandbox has failed since they ended")
  public boolean lacksSandbox() {
    return neverHadSandbox() || lostSandbox();
  }

  /** As after a reboot. What its containers logged is then older than the fault. */
  private boolean lostSandbox() {
    Pod.Status status = pod.object().status();
    List<ContainerStatus> containers =
        Stream.concat(status.initContainerStatuses().stream(), status.containerStatuses().stream())
            .toList();
    if (pod.object().isFinished()
        || containers.stream().anyMatch(each -> each.state().running().isPresent())) {
      return false;
    }
    return containers.stream()
        .flatMap(each -> each.lastEnd().stream())
        .map(ContainerStatus.Terminated::finishedAt)
        .max(Comparator.naturalOrder())
        .filter(
            ended ->
                Unknown.ifKnown(pod::events).orElse(List.of()).stream()
                    .anyMatch(
                        event ->
                            event.reason().equals("FailedCreatePodSandBox")
                                && !event.lastSeen().isBefore(ended)))
        .isPresent();
  }

  private boolean neverHadSandbox() {
    Pod.Status status = pod.object().status();
    return pod.phase().equals("Pending")
        && !pod.trouble().failing()
        && Stream.concat(
                status.initContainerStatuses().stream(), status.containerStatuses().stream())
            .allMatch(each -> each.state().running().isEmpty() && each.lastEnd().isEmpty())
        && (pod.node().filter(NodeFacts::probed).isPresent()
            || Unknown.ifKnown(pod::events)
                .map(
                    events ->
                        events.stream()
                            .anyMatch(event -> event.reason().equals("FailedCreatePodSandBox")))
                .orElse(true));
  }

  @Fact("Whether the running daemon has the handler of its RuntimeClass")
  public boolean handlerLoaded() {
    List<String> listed = runtime().listed();
    if (!listed.isEmpty()) {
      return listed.contains(handler());
    }
    boolean refused =
        Unknown.ifKnown(() -> pod.trouble().warnings()).orElse(List.of()).stream()
            .anyMatch(
                warning ->
                    warning.text().contains("no runtime for")
                        || warning.text().contains("find runtime handler"));
    return !refused && runtime().inForce().named(handler()).isPresent();
  }

  @Fact("Whether its RuntimeClass asks for a handler that this node lacks, and does not need")
  public boolean classUnsupported() {
    ContainerRuntime runtime = runtime();
    if (heldByOtherFault()) {
      return false;
    }
    if (runtime.name().equals("docker")) {
      // Most releases of cri-dockerd accept no handler. Those that do, list theirs.
      return runtime.listed().isEmpty() && !handler().equals("docker");
    }
    boolean usual = handler().equals(runtime.handler());
    if (Toolkit.of(node()).pending() || (usual && !runtime.defaultNeeded()) || handlerLoaded()) {
      return false;
    }
    return !runtime.otherWay().isEmpty()
        || (runtime.hasHandler() && (!usual || runtime.handlerIsDefault()));
  }

  @Fact("Whether its containers start under the vendor's handler")
  public boolean underHandler() {
    return className().isEmpty()
        ? runtime().handlerIsDefault()
        : handler().startsWith(runtime().handler())
            || runtime()
                .inForce()
                .named(handler())
                .filter(each -> each.belongsTo(runtime().handler()))
                .isPresent();
  }

  @Fact("Whether anything gives it the driver: the handler, CDI, a hook, or its own mounts")
  public boolean served() {
    DeviceRoute route = new DeviceRoute(node());
    String otherWay = runtime().otherWay();
    boolean withoutHandler =
        DeviceRoute.mountsDriver(pod.spec()) && (pod.role() != Role.PLUGIN || route.usesCdi());
    boolean byCdi = pod.workload() && !pod.devices().isEmpty() && route.usesCdi();
    return withoutHandler
        || byCdi
        || (!otherWay.isEmpty() && !otherWay.equals("CDI"))
        || underHandler();
  }

  @Fact("Whether the toolkit and the runtime accept the way in which its devices are listed")
  public boolean deviceListAccepted() {
    if (new DeviceRoute(node()).plugin().isEmpty()) {
      return true; // A plugin that the host runs, as on Bottlerocket, does not show its way.
    }
    Toolkit toolkit = Toolkit.of(node());
    List<String> ways =
        pod.workload() && !pod.devices().isEmpty() ? toolkit.deviceLists() : List.of("envvar");
    return ways.stream()
        .anyMatch(
            way ->
                switch (way) {
                  case "envvar" -> privileged() || toolkit.acceptsEnvironment();
                  case "volume-mounts" -> toolkit.acceptsMounts();
                  default -> runtime().inForce().cdi() || underHandler();
                });
  }

  @Fact("Whether the runtime itself opens the device cgroup for it, so that the toolkit need not")
  public boolean devicesOpened() {
    DeviceRoute route = new DeviceRoute(node());
    boolean passed =
        route.plugin().stream()
            .flatMap(spec -> spec.containers().stream())
            .anyMatch(
                each ->
                    each.variable("PASS_DEVICE_SPECS").filter("true"::equals).isPresent()
                        || each.args().stream()
                            .anyMatch(flag -> flag.matches("--pass-device-specs(=true)?")));
    return pod.spec().containers().stream().anyMatch(each -> each.securityContext().privileged())
        || (pod.workload() && (passed || route.usesCdi()));
  }

  @Fact("Whether it restarts because something stops it, and not because it fails")
  public boolean stoppedFromOutside() {
    return pod.trouble().restarts() > 0
        && STOPPED_FROM_OUTSIDE.contains(pod.trouble().exitCode())
        && !pod.trouble().endReason().equals("OOMKilled");
  }

  @Fact("The kubelet's notices that it replaced the pod's sandbox")
  public List<Quote> sandboxChanges() {
    return Unknown.ifKnown(pod::events).orElse(List.of()).stream()
        .filter(event -> event.reason().equals("SandboxChanged"))
        .map(event -> new Quote(pod.ref() + " event SandboxChanged", event.message()))
        .limit(1)
        .toList();
  }

  @Fact("Whether its handler uses the kubelet's cgroup driver")
  public boolean cgroupsAgree() {
    RuntimeSettings settings = runtime().inForce();
    return (className().isEmpty() ? settings.byDefault() : settings.named(handler()))
        .filter(handler -> handler.belongsTo(runtime().handler()))
        .map(handler -> handler.systemdCgroup() == runtime().kubeletUsesSystemd())
        .orElse(true);
  }

  @Fact("The first line in which it, or the kubelet, says that it lacks its driver or its handler")
  public List<Quote> complaint() {
    return Stream.<Supplier<List<Quote>>>of(
            pod.trouble()::messages, pod.trouble()::warnings, pod.trouble()::logs)
        .flatMap(read -> Unknown.ifKnown(read).orElse(List.of()).stream())
        .flatMap(
            quote ->
                quote
                    .text()
                    .lines()
                    .filter(line -> table().complaints().finds(line))
                    .map(line -> new Quote(quote.source(), line.strip())))
        .limit(1)
        .toList();
  }

  @Fact("What nvidia-smi -L says inside it")
  public Quote smi() {
    String container =
        pod.spec().containers().stream()
            .min(
                Comparator.comparing(
                    each ->
                        each.resources().limits().keySet().stream()
                            .noneMatch(pod.devices()::containsKey)))
            .map(Container::name)
            .orElse("");
    PodCommand command =
        pod.cluster()
            .vendors()
            .declarations()
            .podCommand(table().podCommand())
            .orElseThrow(
                () -> Unknown.because("the devices of " + pod.ref(), "no pod command lists them"));
    CommandOutput output =
        pod.cluster()
            .snapshot()
            .exec(new Need.Exec(pod.namespace(), pod.name(), container, command));
    return new Quote(pod.ref() + " " + command.run(), output.text().strip());
  }

  @Fact("Whether nvidia-smi lists a GPU inside it, if it has been run. It asks for no probe")
  public Optional<Boolean> listsGpus() {
    return Unknown.ifKnown(() -> table().listedDevice().finds(smi().text()));
  }

  @Fact(
      "Whether a look inside is at hand or in order: its node is being probed. It asks for no probe")
  public boolean inspected() {
    return Unknown.ifKnown(this::smi).isPresent()
        || pod.node().filter(NodeFacts::probed).isPresent();
  }

  @Fact("Whether it has warnings and none is about the runtime: a volume or the network holds it")
  public boolean heldByOtherFault() {
    List<Quote> warnings =
        Unknown.ifKnown(pod.trouble()::warnings).orElse(List.of()).stream()
            .filter(warning -> !warning.source().endsWith("FailedScheduling"))
            .toList();
    return !warnings.isEmpty()
        && warnings.stream()
            .noneMatch(warning -> warning.text().matches("(?is).*(runtime|cgroup).*"));
  }

  @Fact("Whether it is in the sample of Ready pods that lack the RuntimeClass that a plugin names")
  public boolean sampledWithoutClass() {
    return PodsWithoutClass.of(pod.cluster()).sample().contains(pod.ref());
  }

  @Fact("Its logs if they can be had; none are then listed as unchecked")
  public List<Quote> logsIfAny() {
    return pod.cluster().askFor(pod.trouble()::logs).orElse(List.of());
  }

  private ToolkitTable table() {
    return ToolkitTable.of(pod.cluster().vendors().tables(), pod.vendor());
  }

  private boolean sets(String variable) {
    return pod.spec().containers().stream().anyMatch(each -> each.variable(variable).isPresent());
  }

  @Fact("Whether one of its containers is privileged or has SYS_ADMIN")
  public boolean privileged() {
    return pod.spec().containers().stream()
        .map(Container::securityContext)
        .anyMatch(
            context ->
                context.privileged()
                    || context.capabilities().add().stream()
                        .anyMatch(each -> each.endsWith("SYS_ADMIN")));
  }

  private static List<RuntimeClass> classes(ClusterFacts cluster) {
    return Unknown.ifKnown(() -> cluster.snapshot().list(Kinds.RUNTIME_CLASS)).orElse(List.of());
  }

  private NodeFacts node() {
    return pod.node()
        .orElseThrow(() -> Unknown.because("the runtime of " + pod.ref(), "it has no node"));
  }

  private ContainerRuntime runtime() {
    return ContainerRuntime.of(node());
  }
}
