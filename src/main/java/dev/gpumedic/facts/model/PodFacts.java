package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.declaration.PodCommand;
import dev.gpumedic.evidence.kube.Container;
import dev.gpumedic.evidence.kube.Event;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A pod: a workload's, or one of the stack's. */
public final class PodFacts extends Analysed implements Subject {
  private static final Set<Role> NEEDS_DEVICE =
      Set.of(Role.PLUGIN, Role.DRA_DRIVER, Role.FEATURE_DISCOVERY, Role.EXPORTER);

  private final ClusterFacts cluster;
  private final Pod pod;
  private final Lazy<PodTrouble> trouble = new Lazy<>(() -> new PodTrouble(this));

  /**
   * A pod of the snapshot comes from {@link ClusterFacts#pod}; this also serves one that is only
   * planned.
   */
  public PodFacts(ClusterFacts cluster, Pod pod) {
    this.cluster = cluster;
    this.pod = pod;
  }

  /** The top-level owner, or the pod itself. It needs no read. */
  public static Ref ownerOf(Pod pod) {
    Optional<Meta.Owner> owner = pod.metadata().controller().filter(each -> !each.is(Kinds.NODE));
    if (owner.isEmpty()) {
      return Kinds.POD.ref(pod);
    }
    String name = owner.get().name();
    String hash = "-" + pod.labels().getOrDefault("pod-template-hash", "");
    return owner.get().is(Kinds.REPLICA_SET) && name.endsWith(hash)
        ? Kinds.DEPLOYMENT.ref(pod.namespace(), name.substring(0, name.length() - hash.length()))
        : owner.get().in(pod.namespace());
  }

  public ClusterFacts cluster() {
    return cluster;
  }

  public Pod object() {
    return pod;
  }

  public PodSpec spec() {
    return pod.spec();
  }

  @Fact("What a declared command printed inside it, in its first container that is given devices")
  public CommandOutput output(String name) {
    Container container =
        spec().containers().stream()
            .filter(
                each ->
                    each.resources().limits().keySet().stream().anyMatch(devices()::containsKey))
            .findFirst()
            .orElse(spec().containers().get(0));
    PodCommand command =
        cluster()
            .declarations()
            .podCommand(name)
            .orElseThrow(() -> Unknown.because("the command " + name, "no playbook declares it"));
    return cluster().snapshot().exec(new Need.Exec(namespace(), name(), container.name(), command));
  }

  @Override
  @Fact("pod/NAMESPACE/NAME")
  public Ref ref() {
    return Kinds.POD.ref(pod);
  }

  @Override
  public boolean canBeAffected() {
    return true;
  }

  @Override
  public String kin() {
    return JobPods.named(cluster, pod).orElseGet(this::owner).toString();
  }

  @Fact("Its name")
  public String name() {
    return pod.name();
  }

  @Fact("Its namespace")
  public String namespace() {
    return pod.namespace();
  }

  @Fact("Its labels")
  public Map<String, String> labels() {
    return pod.labels();
  }

  @Fact("Its annotations")
  public Map<String, String> annotations() {
    return pod.metadata().annotations();
  }

  @Fact("Its node selector")
  public Map<String, String> nodeSelector() {
    return spec().nodeSelector();
  }

  @Fact("The images of its containers")
  public List<String> images() {
    return spec().containers().stream().map(Container::image).toList();
  }

  @Fact("Pending, Running, Succeeded, Failed or Unknown")
  public String phase() {
    return pod.status().phase();
  }

  @Fact("How long ago it was created")
  public Duration age() {
    return Duration.between(pod.metadata().creationTimestamp(), cluster.now());
  }

  @Fact("Whether it is Ready")
  public boolean ready() {
    return pod.isReady();
  }

  @Fact("Whether it is being deleted")
  public boolean terminating() {
    return pod.metadata().deletionTimestamp().isPresent();
  }

  @Fact("Whether it waits for the scheduler to give it a node")
  public boolean waiting() {
    return nodeName().isEmpty() && !pod.isFinished() && !terminating();
  }

  @Fact("Whether it has a node and does not work there: not Ready, rejected, crashing or stuck")
  public boolean stalled() {
    return !nodeName().isEmpty() && !ready() && !terminating() && !phase().equals("Succeeded");
  }

  @Fact("Its node's name, or empty")
  public String nodeName() {
    return spec().nodeName();
  }

  @Fact("Its node")
  public Optional<NodeFacts> node() {
    return nodeName().isEmpty() ? Optional.empty() : cluster.node(nodeName());
  }

  @Fact("Its top-level owner (the Deployment, not the ReplicaSet), or the pod itself")
  public Ref owner() {
    return ownerOf(pod);
  }

  @Fact("The object that its user made, for a headline: the JobSet or TrainJob, not its child Job")
  public Ref topOwner() {
    return JobPods.madeByUser(cluster, pod).orElseGet(this::owner);
  }

  @Fact("Its owner, if that is a DaemonSet, Deployment, ReplicaSet, StatefulSet or Job")
  public Optional<ControllerFacts> controller() {
    return cluster.controller(owner());
  }

  @Fact("What it does in the accelerator stack")
  public Role role() {
    return cluster.vendors().recognise(spec()).role();
  }

  @Fact("Whether it is part of the accelerator stack, and not a workload")
  public boolean inStack() {
    return role() != Role.NONE;
  }

  @Fact("Whether it is a user's workload")
  public boolean workload() {
    return !inStack();
  }

  @Fact("The devices that it asks for, by resource name")
  public Map<String, Long> devices() {
    return PodRequests.devices(spec(), cluster);
  }

  @Fact("The vendor of its devices, or of the component")
  public Optional<Vendor> vendor() {
    return cluster
        .vendors()
        .recognise(spec())
        .vendor()
        .or(
            () ->
                devices().keySet().stream()
                    .flatMap(name -> cluster.vendors().ofResource(name).stream())
                    .findFirst());
  }

  @Fact("Whether it is a part of the stack on a node that shows only another vendor's devices")
  public boolean onOtherVendorsNode() {
    Optional<Vendor> own = vendor();
    return own.isPresent()
        && NEEDS_DEVICE.contains(role())
        && node().filter(node -> node.isOnlyOfAnotherVendor(own.get())).isPresent();
  }

  public List<Event> events() {
    return cluster.events().about(ref(), pod.metadata());
  }

  @Fact("How it fails, with its statuses, events and logs")
  public PodTrouble trouble() {
    return trouble.get();
  }
}
