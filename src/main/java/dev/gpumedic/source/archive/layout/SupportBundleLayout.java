package dev.gpumedic.source.archive.layout;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.MetadataOnly;
import dev.gpumedic.source.archive.bundle.BundleManifest;
import dev.gpumedic.source.archive.input.LogTail;
import dev.gpumedic.source.archive.input.SavedFile;
import dev.gpumedic.source.archive.merge.MergedInputs;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A troubleshoot.sh support bundle. */
public final class SupportBundleLayout implements DumpLayout {
  private static final String RESOURCES = "(?:.*/)?cluster-resources/";
  private static final Pattern LOG =
      Pattern.compile(RESOURCES + "pods/logs/([^/]+)/([^/]+)/([^/]+?)(-previous)?\\.log");
  private static final Pattern ERRORS = Pattern.compile(RESOURCES + "([^/]+)-errors\\.json");
  private static final Pattern LIST =
      Pattern.compile(RESOURCES + "(?:custom-resources/)?([^/]+?)(?:/([^/]+?))?\\.(?:json|yaml)");
  private static final Pattern UNUSED =
      Pattern.compile(
          "(.*/)?((cluster-resources|execution-data|host-collectors)/.+|analysis\\.json"
              + "|version\\.yaml|cluster-info/cluster_version\\.json)");

  /** The folders that are not named as their kind is. */
  private static final Map<String, Kind<?>> FOLDERS =
      Map.of(
          "resource-quota", Kinds.RESOURCE_QUOTA,
          "custom-resource-definitions", Kinds.CUSTOM_RESOURCE_DEFINITION);

  private final MergedInputs inputs;
  private final Map<Kind<?>, Set<String>> listed = new LinkedHashMap<>();
  private boolean seen;

  public SupportBundleLayout(MergedInputs inputs) {
    this.inputs = inputs;
  }

  @Override
  public boolean read(SavedFile entry) throws IOException {
    Matcher log = LOG.matcher(entry.path());
    Matcher errors = ERRORS.matcher(entry.path());
    Matcher list = LIST.matcher(entry.path());
    if (log.matches()) {
      inputs.log(
          new Need.Log(log.group(1), log.group(2), log.group(3), log.group(4) != null),
          LogTail.of(entry));
    } else if (errors.matches()) {
      kindOf(errors.group(1)).ifPresent(kind -> failed(kind, entry));
    } else if (list.matches()) {
      Optional<Kind<?>> kind = kindOf(list.group(1));
      String namespace = Objects.toString(list.group(2), "");
      if (kind.isPresent()
          && kind.get().namespaced() != namespace.isEmpty()
          && ListFile.read(entry, kind.get(), inputs)) {
        listed.computeIfAbsent(kind.get(), unused -> new TreeSet<>()).add(namespace);
      }
    } else {
      return UNUSED.matcher(entry.path()).matches();
    }
    seen = true;
    return true;
  }

  @Override
  public List<String> finish() {
    List<String> all =
        inputs.shelf(Kinds.NAMESPACE).items().stream().map(MetadataOnly::name).toList();
    // A bundle that was narrowed to some namespaces lists only those.
    boolean everywhere = all.containsAll(List.of("default", "kube-system", "kube-public"));
    listed.forEach(
        (kind, namespaces) -> {
          if (kind.namespaced()) {
            namespaces.forEach(each -> inputs.shelf(kind).cover(new Scope.InNamespace(each)));
          }
          if (kind.namespaced()
              ? everywhere && namespaces.containsAll(all)
              : everywhere || !kind.equals(Kinds.NAMESPACE)) {
            inputs.shelf(kind).cover(Scope.ALL);
          }
        });
    return seen ? List.of("a troubleshoot.sh support bundle") : List.of();
  }

  private void failed(Kind<?> kind, SavedFile entry) {
    Tree errors = Documents.read(entry.text(), Tree.class);
    Stream.concat(errors.items().stream(), errors.fields().values().stream())
        .map(Tree::text)
        .filter(text -> !text.isEmpty())
        .findFirst()
        .ifPresent(
            why ->
                inputs.missed(
                    new BundleManifest.Missed(kind.resource(), why, "", Unread.Reason.FAILED)));
  }

  private Optional<Kind<?>> kindOf(String name) {
    return Optional.<Kind<?>>ofNullable(FOLDERS.get(name))
        .or(() -> inputs.declarations().kindNamed(name));
  }
}
