package dev.gpumedic.source.archive.layout;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.source.archive.input.LineStream;
import dev.gpumedic.source.archive.input.SavedFile;
import dev.gpumedic.source.archive.merge.AbsenceReasons;
import dev.gpumedic.source.archive.merge.KubectlOutput;
import dev.gpumedic.source.archive.merge.MergedInputs;
import dev.gpumedic.source.archive.merge.SavedDocument;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Files of any name that hold the output of {@code kubectl get}, {@code describe} or {@code logs}.
 */
public final class KubectlLayout implements DumpLayout {

  private final MergedInputs inputs;
  private final Set<String> names = new LinkedHashSet<>();

  public KubectlLayout(MergedInputs inputs) {
    this.inputs = inputs;
  }

  @Override
  public boolean read(SavedFile entry) throws IOException {
    LineStream lines = entry.lines();
    if (!inputs.looseLogs().read(entry, lines)) {
      take(entry, KubectlOutput.read(lines, Optional.empty(), inputs));
    }
    return true;
  }

  @Override
  public List<String> finish() {
    return List.copyOf(names);
  }

  void take(SavedFile entry, KubectlOutput transcript) {
    List<SavedDocument> documents = transcript.documents();
    if (transcript.isEmpty()) {
      inputs.skip(entry.shown());
    } else if (ClusterInfoLayout.isStream(documents)) {
      ClusterInfoLayout.coverStream(documents, inputs);
      names.add(ClusterInfoLayout.NAME);
    } else if (!documents.isEmpty()) {
      documents.stream().filter(SavedDocument::list).forEach(this::presume);
      coverByName(entry.fileName(), documents);
      names.add("kubectl get output");
    } else if (transcript.logs() > 0) {
      names.add("logs of " + ClusterInfoLayout.NAME);
    }
    if (!transcript.described().isEmpty()) {
      names.add("kubectl describe output");
    }
    if (Collections.frequency(transcript.described(), Kinds.NODE) > 1) {
      inputs.shelf(Kinds.NODE).presume(Scope.ALL);
    }
  }

  /**
   * A List that is empty, or has one namespace, does not show what it covers. The commands that
   * gpumedic suggests put that in the file's name.
   */
  private void coverByName(String file, List<SavedDocument> documents) {
    if (documents.size() != 1 || !documents.get(0).list()) {
      return;
    }
    Set<Kind<?>> held = documents.get(0).namespaces().keySet();
    inputs
        .declarations()
        .kindNamed(
            file.replace(AbsenceReasons.ALL_NAMESPACES, "").replaceFirst("\\.(json|ya?ml)$", ""))
        .filter(kind -> Set.of(kind).containsAll(held))
        .filter(
            kind ->
                file.contains(AbsenceReasons.ALL_NAMESPACES)
                    || (held.isEmpty()
                        && (!kind.namespaced()
                            || kind.custom()
                            || kind.equals(Kinds.RESOURCE_QUOTA))))
        .ifPresent(kind -> inputs.shelf(kind).presume(Scope.ALL));
  }

  /** A List does not say how it was asked for. Only {@code -A} gives several namespaces. */
  private void presume(SavedDocument list) {
    Set<String> namespaces = list.allNamespaces();
    for (Kind<?> kind : list.namespaces().keySet()) {
      inputs
          .shelf(kind)
          .presume(
              kind.namespaced() && namespaces.size() == 1
                  ? new Scope.InNamespace(namespaces.iterator().next())
                  : Scope.ALL);
    }
  }
}
