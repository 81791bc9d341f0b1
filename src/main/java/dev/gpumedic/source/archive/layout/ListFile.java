package dev.gpumedic.source.archive.layout;

import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.source.archive.input.SavedFile;
import dev.gpumedic.source.archive.merge.KubectlOutput;
import dev.gpumedic.source.archive.merge.MergedInputs;
import dev.gpumedic.source.archive.merge.SavedDocument;
import dev.gpumedic.support.document.Malformed;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** A file whose place in a layout says that it lists one kind. */
final class ListFile {
  private ListFile() {}

  /**
   * Reads it, and says whether it is the whole list: one object or one page of several is not.
   *
   * @throws Malformed if it is empty or holds something else
   */
  static boolean read(SavedFile entry, Kind<?> kind, MergedInputs inputs) throws IOException {
    List<SavedDocument> documents =
        KubectlOutput.read(entry.lines(), Optional.of(kind), inputs).documents();
    boolean others =
        documents.stream()
            .anyMatch(
                each ->
                    !each.namespaces().containsKey(kind)
                        && (!each.namespaces().isEmpty() || !each.kindName().matches("|.*List")));
    if (documents.isEmpty() || others) {
      throw new Malformed(1, "it holds no list of " + kind.plural());
    }
    return documents.size() > 1 || documents.get(0).list();
  }
}
