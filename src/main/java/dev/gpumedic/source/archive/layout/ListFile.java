package dev.gpumedic.source.archive.layout;

import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.source.archive.input.SavedFile;
import dev.gpumedic.source.archive.merge.KubectlOutput;
import dev.gpumedic.source.archive.merge.MergedInputs;
import dev.gpumedic.source.archive.merge.SavedDocument;
import dev.gpumedic.support.document.Malformed;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.input.CloseShieldInputStream;

/** A file whose place in a layout says that it lists one kind. */
final class ListFile {
  /** JSON of this many bytes skips the search for prompts and margins, which doubles the time. */
  private static final int TOO_LONG_TO_PASTE = 8 << 20;

  private ListFile() {}

  /**
   * Reads it, and says whether it is the whole list: one object or one page of several is not.
   *
   * @throws Malformed if it is empty or holds something else
   */
  static boolean read(SavedFile entry, Kind<?> kind, MergedInputs inputs) throws IOException {
    List<SavedDocument> documents = documents(entry, kind, inputs);
    boolean others =
        documents.stream()
            .anyMatch(
                each ->
                    !each.namespaces().containsKey(kind)
                        && (!each.namespaces().isEmpty() || !each.kindName().matches("|.*List")));
    if (documents.isEmpty() || others) {
      throw new Malformed(1, "it contains no list of " + kind.plural());
    }
    return documents.size() > 1 || documents.get(0).list();
  }

  private static List<SavedDocument> documents(SavedFile entry, Kind<?> kind, MergedInputs inputs)
      throws IOException {
    byte[] start = entry.content().readNBytes(TOO_LONG_TO_PASTE);
    InputStream all =
        new SequenceInputStream(
            new ByteArrayInputStream(start), CloseShieldInputStream.wrap(entry.content()));
    return start.length == TOO_LONG_TO_PASTE && start[0] == '{'
        ? KubectlOutput.readJson(all, kind, inputs)
        : KubectlOutput.read(
                new SavedFile(entry.path(), entry.shown(), all).lines(), Optional.of(kind), inputs)
            .documents();
  }
}
