package dev.gpumedic.source.archive;

import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.declaration.Declarations;
import dev.gpumedic.source.archive.input.InputLimits;
import dev.gpumedic.source.archive.input.SavedFile;
import dev.gpumedic.source.archive.merge.SavedEvidence;
import dev.gpumedic.support.text.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The built-in bundle of a broken cluster that {@code demo} runs on. */
public final class DemoRecording {
  private static final String FOLDER = "demo/";

  private DemoRecording() {}

  public static SavedEvidence open() {
    SavedEvidenceReader files =
        new SavedEvidenceReader(InputLimits.STANDARD, Declarations.builtIn());
    // A jar's folders cannot be listed.
    files.add(
        "demo", () -> Resources.text("demo.index").lines().forEach(path -> visit(files, path)));
    return files.open(new EvidenceSource.Origin(EvidenceSource.Origin.Sort.RECORDING, "demo"));
  }

  private static void visit(SavedEvidenceReader files, String path) {
    try (InputStream content = Resources.open(FOLDER + path)) {
      files.visit(new SavedFile(path, FOLDER + path, content));
    } catch (IOException exception) {
      throw new UncheckedIOException(exception);
    }
  }
}
