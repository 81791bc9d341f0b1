package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Container;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.JobKinds.JobKind;
import dev.gpumedic.support.Lazy;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The pods of one job that depend on each other, in the order of their ranks. */
public final class JobPods extends Analysed {
  private static final String PADDING = "0000000000";

  /** What a pod's own labels and owner say of its job. */
  private record Key(JobKind kind, Ref ref, String group) {}

  private static final class Index {
    final Map<String, Map<Key, JobPods>> byNamespace = new ConcurrentHashMap<>();
  }

  private final ClusterFacts cluster;
  private final Key key;
  private final List<Pod> members;
  private final boolean complete;
  private final Lazy<List<PodFacts>> pods = new Lazy<>(this::inOrder);
  private final Lazy<Optional<Ref>> owner = new Lazy<>(this::findOwner);
  private final Lazy<Boolean> together = new Lazy<>(this::dependOnEachOther);

  private JobPods(ClusterFacts cluster, Key key, List<Pod> members, boolean complete) {
    this.cluster = cluster;
    this.key = key;
    this.members = members;
    this.complete = complete;
  }

  /** Empty for a pod that works by itself, as those of a parameter sweep do. */
  public static Optional<JobPods> of(PodFacts pod) {
    return containing(pod.cluster(), pod.object()).filter(job -> job.together.get());
  }

  /** The pod's job, whether or not its pods depend on each other. */
  public static Optional<JobPods> containing(ClusterFacts cluster, Pod pod) {
    return key(cluster, pod).map(key -> inNamespace(cluster, pod.namespace()).get(key));
  }

  /** The job that the pod's labels or owner name. It needs no read. */
  public static Optional<Ref> named(ClusterFacts cluster, Pod pod) {
    return key(cluster, pod).map(Key::ref);
  }

  /** That job, or the object that made it if that is known already. */
  static Optional<Ref> madeByUser(ClusterFacts cluster, Pod pod) {
    return key(cluster, pod)
        .map(
            key ->
                Unknown.ifKnown(() -> ownerOf(cluster, key)).flatMap(it -> it).orElse(key.ref()));
  }

  /** Whether its labels make it the leader or the launcher of a job. It needs no read. */
  public static boolean mayLead(ClusterFacts cluster, Pod pod) {
    return key(cluster, pod)
        .map(Key::kind)
        .filter(kind -> selects(kind.leader(), pod) || selects(kind.launcher(), pod))
        .isPresent();
  }

  /** The object that its user made: the TrainJob, not the JobSet. */
  public Ref ref() {
    return owner.get().orElse(key.ref());
  }

  public boolean answersTo(Ref target) {
    return key.ref().equals(target) || ref().equals(target);
  }

  public List<PodFacts> pods() {
    return pods.get();
  }

  /** Whether every pod of its namespace is known, so that a rank without one has none. */
  public boolean isComplete() {
    return complete;
  }

  /** The same for a pod and the pods that replace it, such as "worker 2". */
  public String rank(PodFacts pod) {
    String rank = String.join(" ", rankLabels(pod.object()));
    return rank.isEmpty() ? pod.name() : rank;
  }

  public PodFacts leader() {
    String rank = rank(pods().get(0));
    return pods().stream()
        .takeWhile(pod -> rank(pod).equals(rank))
        .reduce((older, newer) -> newer)
        .orElseThrow();
  }

  public boolean isLauncher(PodFacts pod) {
    return selects(key.kind().launcher(), pod.object());
  }

  /** The labels that all of its pods have, and that name it. */
  public Map<String, String> labels() {
    Map<String, String> shared = new LinkedHashMap<>(members.get(0).labels());
    members.forEach(pod -> shared.entrySet().retainAll(pod.labels().entrySet()));
    Map<String, String> naming = new LinkedHashMap<>(shared);
    naming.values().removeIf(value -> !value.equals(key.ref().name()));
    if (!key.group().isEmpty()) {
      naming.put(key.kind().groupLabel(), key.group());
    }
    return naming.isEmpty() ? shared : naming;
  }

  /** The host at which its pods are told to meet. */
  public Optional<String> rendezvousHost() {
    JobKinds kinds = kinds(cluster);
    return settings().flatMap(text -> kinds.rendezvous().first(text).stream()).findFirst();
  }

  /** The proxy of a service mesh that stands between its pods. */
  public Optional<String> sidecar() {
    return Stream.of(leader(), pods().get(pods().size() - 1))
        .flatMap(pod -> pod.spec().allContainers().stream())
        .map(Container::name)
        .filter(kinds(cluster).sidecar()::matches)
        .findFirst();
  }

  /** How many pods its launcher is told to wait for. */
  public Optional<Integer> declaredSize() {
    JobKinds kinds = kinds(cluster);
    return settings()
        .flatMap(text -> kinds.size().first(text).stream())
        .filter(number -> number.matches("\\d{1,6}"))
        .map(Integer::valueOf)
        .findFirst();
  }

  private boolean dependOnEachOther() {
    boolean configured =
        switch (key.kind().together()) {
          case ALWAYS -> true;
          case WHEN_OWNED -> owner.get().isPresent();
          case WHEN_NAMED -> namesAnotherHost();
          case WHEN_CONFIGURED ->
              !members.get(0).spec().subdomain().isEmpty() || namesAnotherHost();
        };
    return configured
        && (pods().stream().map(this::rank).distinct().limit(2).count() > 1
            || declaredSize().orElse(1) > 1);
  }

  private boolean namesAnotherHost() {
    return rendezvousHost().filter(host -> !kinds(cluster).ownHost().matches(host)).isPresent()
        || declaredSize().orElse(1) > 1;
  }

  /** The last pod is a worker, which has to be told where its leader is. */
  private Stream<String> settings() {
    return pods().get(pods().size() - 1).spec().containers().stream()
        .flatMap(
            container ->
                Stream.concat(
                    container.env().stream().map(each -> each.name() + "=" + each.value()),
                    Stream.of(
                        String.join(" ", container.command())
                            + " "
                            + String.join(" ", container.args()))));
  }

  private Optional<Ref> findOwner() {
    return ownerOf(cluster, key);
  }

  private static Optional<Ref> ownerOf(ClusterFacts cluster, Key key) {
    Ref ref = key.ref();
    return key.kind().owners().isEmpty()
        ? Optional.empty()
        : controllerOf(cluster, key.kind().kind(), ref.namespace(), ref.name())
            .filter(above -> key.kind().owners().contains(above.kind()))
            .map(above -> new Ref(above.kind(), ref.namespace(), above.name()));
  }

  /** What controls a job of this kind, if the job can be read. */
  public static Optional<Meta.Owner> controllerOf(
      ClusterFacts cluster, String kind, String namespace, String name) {
    return Kinds.all().stream()
        .filter(each -> each.name().equals(kind))
        .findFirst()
        .flatMap(each -> cluster.askFor(() -> cluster.snapshot().find(each, namespace, name)))
        .flatMap(found -> found)
        .flatMap(job -> job.metadata().controller());
  }

  private List<PodFacts> inOrder() {
    Map<String, String> places = new HashMap<>();
    LabelSelector leader = LabelSelector.parse(key.kind().leader());
    for (Pod pod : members) {
      String rank = rankLabels(pod).stream().map(JobPods::padded).collect(Collectors.joining(" "));
      places.put(
          pod.name(),
          (leader.matches(pod.labels()) ? "0" : "1")
              + (rank.isEmpty() ? padded(pod.name()) : rank));
    }
    return members.stream()
        .sorted(
            Comparator.comparing((Pod pod) -> places.getOrDefault(pod.name(), ""))
                .thenComparing(pod -> pod.metadata().creationTimestamp()))
        .map(cluster::pod)
        .toList();
  }

  /** So that 9 comes before 10. */
  private static String padded(String value) {
    return value.chars().allMatch(Character::isDigit)
        ? PADDING.substring(Math.min(PADDING.length(), value.length())) + value
        : value;
  }

  /** Before Kubernetes 1.28 a Job gave its pods their index only as an annotation. */
  private List<String> rankLabels(Pod pod) {
    return key.kind().rankLabels().stream()
        .map(
            label ->
                pod.labels()
                    .getOrDefault(label, pod.metadata().annotations().getOrDefault(label, "")))
        .filter(value -> !value.isEmpty())
        .toList();
  }

  private static boolean selects(String selector, Pod pod) {
    return !selector.isEmpty() && LabelSelector.parse(selector).matches(pod.labels());
  }

  private static Map<Key, JobPods> inNamespace(ClusterFacts cluster, String namespace) {
    return cluster
        .analysis(Index.class, Index::new)
        .byNamespace
        .computeIfAbsent(namespace, unused -> group(cluster, new Scope.InNamespace(namespace)));
  }

  private static Map<Key, JobPods> group(ClusterFacts cluster, Scope scope) {
    Optional<List<Pod>> all = cluster.askFor(() -> cluster.snapshot().list(Kinds.POD, scope));
    return all.orElseGet(() -> cluster.snapshot().inventory(Kinds.POD).within(scope)).stream()
        .flatMap(pod -> key(cluster, pod).map(key -> Map.entry(key, pod)).stream())
        .collect(
            Collectors.groupingBy(
                Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())))
        .entrySet()
        .stream()
        .map(each -> new JobPods(cluster, each.getKey(), each.getValue(), all.isPresent()))
        .collect(Collectors.toMap(job -> job.key, Function.identity()));
  }

  private static Optional<Key> key(ClusterFacts cluster, Pod pod) {
    for (JobKind kind : kinds(cluster).kinds()) {
      Optional<String> name = kind.nameFor(pod);
      if (name.isPresent()) {
        return Optional.of(
            new Key(
                kind,
                new Ref(kind.kind(), pod.namespace(), name.get()),
                pod.labels().getOrDefault(kind.groupLabel(), "")));
      }
    }
    return Optional.empty();
  }

  private static JobKinds kinds(ClusterFacts cluster) {
    return cluster.analysis(JobKinds.class, () -> cluster.vendors().tables().get(JobKinds.class));
  }
}
