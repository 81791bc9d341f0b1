package dev.gpumedic.source.archive.bundle;

import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.Inventory;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.read.HostEntries;
import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.TextFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes a format 1 bundle, as a folder or a {@code .tar.gz}. */
public final class BundleWriter implements AutoCloseable {
  private final Path target;
  private final BundleStaging staging;
  private final Map<String, Tree> coverage = new LinkedHashMap<>();
  private final Map<Need, Unread> unread = new LinkedHashMap<>();

  /** Refuses at once a target that exists or cannot be written. */
  public BundleWriter(Path target) {
    this.target = target;
    if (target.toString().matches("-?|.*\\.(zip|tar|json|ya?ml)")) {
      throw Failure.usage("collect writes a folder or a .tar.gz; name one, such as bundle.tar.gz.");
    }
    try {
      staging = new BundleStaging(target);
    } catch (IOException exception) {
      throw unwritable(exception);
    }
  }

  /** Saves all that the snapshot covers, and returns the reads that did not succeed. */
  public Map<Need, Unread> write(Snapshot snapshot, WholeObjects objects) {
    snapshot
        .unread()
        .keySet()
        .forEach(need -> snapshot.whyUnread(need).ifPresent(why -> unread.put(need, why)));
    unread.values().removeIf(why -> why.reason() == Unread.Reason.NOT_ASKED);
    try {
      for (Kind<?> kind : snapshot.kinds()) {
        list(kind, snapshot.inventory(kind), objects);
      }
      for (Map.Entry<Need, CommandOutput> output : snapshot.outputs().entrySet()) {
        Need need = output.getKey();
        output(
            BundleManifest.pathOf(need),
            need instanceof Need.Log ? ".log" : ".txt",
            output.getValue());
      }
      for (HostEvidence host : snapshot.hosts().values()) {
        host(host);
      }
      staging.write("bundle.json", List.of(manifest(snapshot).prettyJson(), "\n"));
      staging.publish();
    } catch (IOException exception) {
      throw unwritable(exception);
    }
    return Collections.unmodifiableMap(unread);
  }

  @Override
  public void close() {
    staging.close();
  }

  /** Other controllers keep whole objects in revisions: KubeVirt, a machine with its user data. */
  private static Tree withoutForeignData(Kind<?> kind, Tree object) {
    return kind.equals(Kinds.CONTROLLER_REVISION)
            && object.at("data", "spec", "template", "spec", "containers").isNull()
        ? object.without("data")
        : object;
  }

  private void list(Kind<?> kind, Inventory<?> inventory, WholeObjects objects) throws IOException {
    boolean everywhere = inventory.covers(Scope.ALL);
    Set<Scope> wanted = new LinkedHashSet<>(everywhere ? Set.of(Scope.ALL) : inventory.coverage());
    for (ApiObject item : everywhere ? List.<ApiObject>of() : inventory.items()) {
      boolean included =
          wanted.contains(new Scope.InNamespace(item.namespace()))
              || (item instanceof Pod pod
                  && wanted.contains(new Scope.OnNode(pod.spec().nodeName())));
      if (!included) {
        wanted.add(new Scope.Named(item.namespace(), item.name()));
      }
    }
    // Reading it again would cost a request for each kind that is not installed.
    boolean isUnused = kind.custom() && inventory.items().isEmpty();
    Map<String, String> lines = new LinkedHashMap<>();
    List<Scope> covered = new ArrayList<>();
    for (Scope scope : wanted) {
      try {
        List<Map.Entry<String, String>> read =
            kind.equals(Kinds.CUSTOM_RESOURCE_DEFINITION) || isUnused
                ? inventory.within(scope).stream().map(each -> line(nameOnly(kind, each))).toList()
                : objects.list(kind, scope, object -> line(withoutForeignData(kind, object)));
        read.forEach(each -> lines.put(each.getKey(), each.getValue()));
        covered.add(scope);
      } catch (WholeObjects.NotRead failure) {
        unread.put(new Need.Listing(kind, scope), failure.why());
      }
    }
    if (covered.isEmpty()) {
      return;
    }
    String file = kind.resource() + ".json";
    List<String> pieces =
        new ArrayList<>(List.of("{\"apiVersion\":\"v1\",\"kind\":\"List\",\"items\":["));
    for (String line : lines.values()) {
      pieces.add(pieces.size() == 1 ? "\n" : ",\n");
      pieces.add(line);
    }
    pieces.add("\n]}\n");
    staging.write("objects/" + file, pieces);
    if (!everywhere) {
      coverage.put(file, BundleManifest.Covered.tree(covered));
    }
  }

  private static Map.Entry<String, String> line(Tree object) {
    return Map.entry(
        object.at("metadata", "namespace").text() + "/" + object.at("metadata", "name").text(),
        Redaction.object(object).json());
  }

  /** Definitions are mostly schema, and only their names are read. */
  private static Tree nameOnly(Kind<?> kind, ApiObject object) {
    return Tree.mapping()
        .with("apiVersion", kind.group() + "/" + kind.versions().get(0))
        .with("kind", kind.name())
        .with("metadata", Tree.of(object.name()).under("name"));
  }

  private void host(HostEvidence host) throws IOException {
    String folder = BundleManifest.pathOf(new Need.OnHost(host.node())) + "/";
    for (Map.Entry<String, String> file : host.files().entrySet()) {
      staging.write(folder + "files" + file.getKey(), List.of(file.getValue()));
    }
    for (Map.Entry<String, CommandOutput> command : host.commands().entrySet()) {
      output(folder + "commands/" + command.getKey(), ".txt", command.getValue());
    }
    if (!host.unreadable().isEmpty()) {
      staging.write(
          folder + HostEntries.UNREADABLE,
          host.unreadable().entrySet().stream()
              .map(each -> each.getKey() + "\t" + each.getValue() + "\n")
              .toList());
    }
    if (!host.watched().isEmpty()) {
      staging.write(
          folder + HostEntries.WATCHED, host.watched().stream().map(glob -> glob + "\n").toList());
    }
  }

  private void output(String path, String extension, CommandOutput output) throws IOException {
    staging.write(path + extension, List.of(output.text()));
    if (!output.succeeded()) {
      staging.write(path + ".exit", List.of(output.exit() + "\n"));
    }
  }

  private Tree manifest(Snapshot snapshot) {
    List<String> watched =
        snapshot.hosts().values().stream().map(HostEvidence::watched).distinct().count() == 1
            ? snapshot.hosts().values().iterator().next().watched()
            : List.of();
    Tree manifest =
        Tree.mapping()
            .with("format", Tree.of(BundleManifest.FORMAT))
            .with("collectedAt", Instant.ofEpochSecond(snapshot.now().getEpochSecond()).toString())
            .with("coverage", new Tree.Fields(coverage))
            .with(
                "unread",
                Tree.list(
                    unread.entrySet(),
                    each -> BundleManifest.Missed.tree(each.getKey(), each.getValue())));
    return watched.isEmpty() ? manifest : manifest.with("watched", Tree.texts(watched));
  }

  private Failure unwritable(IOException exception) {
    return Failure.usage("Cannot write " + target + ": " + TextFile.reason(exception) + ".");
  }
}
