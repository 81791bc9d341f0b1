package dev.gpumedic.source.archive.layout;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.source.archive.input.SavedFile;
import dev.gpumedic.source.archive.merge.KubectlOutput;
import dev.gpumedic.source.archive.merge.MergedInputs;
import dev.gpumedic.source.archive.merge.SavedDocument;
import dev.gpumedic.support.document.Malformed;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code kubectl cluster-info dump}, as a folder or as one stream. */
public final class ClusterInfoLayout implements DumpLayout {
  static final String NAME = "a cluster-info dump";

  private static final List<Kind<?>> KINDS =
      List.of(
          Kinds.EVENT,
          Kinds.SERVICE,
          Kinds.DAEMON_SET,
          Kinds.DEPLOYMENT,
          Kinds.REPLICA_SET,
          Kinds.POD);

  /** Nobody asks for these by name, so a dump that has them was made with {@code -A}. */
  private static final Set<String> UNUSED_NAMESPACES = Set.of("kube-public", "kube-node-lease");

  private static final Pattern LIST =
      Pattern.compile(
          "(.*/|)([a-z0-9-]+)/(nodes|events|replication-controllers|services|daemonsets|deployments"
              + "|replicasets|pods)\\.(?:json|yaml|txt)");
  private static final Pattern NODES = Pattern.compile("(.*/|)nodes\\.(?:json|yaml|txt)");

  private final MergedInputs inputs;
  private final KubectlLayout others;
  private final Map<String, Set<Kind<?>>> listed = new TreeMap<>();
  private boolean seen;

  /** People give the same names to what they save from {@code kubectl get}: that goes to others. */
  public ClusterInfoLayout(MergedInputs inputs, KubectlLayout others) {
    this.inputs = inputs;
    this.others = others;
  }

  /** Records what a stream covers. An empty list names no namespace, but its neighbours may. */
  static void coverStream(List<SavedDocument> documents, MergedInputs inputs) {
    Map<String, Set<Kind<?>>> listed = new TreeMap<>();
    Set<String> namespaces = new TreeSet<>();
    int unused = 0;
    for (SavedDocument document : documents) {
      namespaces.addAll(document.allNamespaces());
      if (document.kindName().equals("PodList")) {
        unused += namespaces.isEmpty() ? 1 : 0;
        namespaces.forEach(namespace -> listed.put(namespace, Set.copyOf(KINDS)));
        namespaces.clear();
      }
    }
    if (!documents.get(documents.size() - 1).kindName().equals("PodList")) {
      throw new Malformed(1, "this cluster-info dump ends inside a namespace, so it is cut short");
    }
    inputs.shelf(Kinds.NODE).cover(Scope.ALL);
    cover(listed, unused >= UNUSED_NAMESPACES.size(), inputs);
  }

  static boolean isStream(List<SavedDocument> documents) {
    return documents.size() > 1
        && documents.get(0).kindName().equals("NodeList")
        && documents.get(1).kindName().equals("EventList");
  }

  @Override
  public boolean read(SavedFile entry) throws IOException {
    Matcher list = LIST.matcher(entry.path());
    boolean nodes = NODES.matcher(entry.path()).matches();
    if (!list.matches() && !nodes && !entry.fileName().equals("logs.txt")) {
      return false;
    }
    KubectlOutput transcript = KubectlOutput.read(entry.lines(), Optional.empty(), inputs);
    List<SavedDocument> documents = transcript.documents();
    Optional<SavedDocument> typed =
        documents.stream()
            .filter(each -> documents.size() == 1 && each.list())
            .filter(each -> each.kindName().matches(".+List"))
            .findFirst();
    if (documents.isEmpty() && transcript.logs() > 0) {
      seen = true;
    } else if (typed.isPresent() && nodes) {
      inputs.shelf(Kinds.NODE).cover(Scope.ALL);
      seen = true;
    } else if (typed.isPresent()
        && list.matches()
        && Set.of(list.group(2)).containsAll(typed.get().allNamespaces())) {
      Set<Kind<?>> kinds = listed.computeIfAbsent(list.group(2), unused -> new HashSet<>());
      typed.get().listed().ifPresent(kinds::add);
      seen = true;
    } else {
      others.take(entry, transcript);
    }
    return true;
  }

  @Override
  public List<String> finish() {
    // The first list that fails ends the dump, and later namespaces are then missing.
    boolean complete = listed.values().stream().allMatch(kinds -> kinds.containsAll(KINDS));
    cover(listed, complete && listed.keySet().containsAll(UNUSED_NAMESPACES), inputs);
    if (!complete && listed.size() > 1) {
      inputs.warn(
          "The cluster-info dump is missing some of its lists; it may have been cut short.");
    }
    return seen ? List.of(NAME) : List.of();
  }

  private static void cover(Map<String, Set<Kind<?>>> listed, boolean all, MergedInputs inputs) {
    listed.forEach(
        (namespace, kinds) ->
            kinds.forEach(kind -> inputs.shelf(kind).cover(new Scope.InNamespace(namespace))));
    if (all) {
      KINDS.forEach(kind -> inputs.shelf(kind).presume(Scope.ALL));
    }
  }
}
