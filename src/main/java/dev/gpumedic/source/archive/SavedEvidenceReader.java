package dev.gpumedic.source.archive;

import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.declaration.Declarations;
import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.source.archive.input.FileWalker;
import dev.gpumedic.source.archive.input.InputLimits;
import dev.gpumedic.source.archive.input.SavedFile;
import dev.gpumedic.source.archive.layout.BundleLayout;
import dev.gpumedic.source.archive.layout.ClusterInfoLayout;
import dev.gpumedic.source.archive.layout.DumpLayout;
import dev.gpumedic.source.archive.layout.InspectLayout;
import dev.gpumedic.source.archive.layout.KubectlLayout;
import dev.gpumedic.source.archive.layout.MustGatherLayout;
import dev.gpumedic.source.archive.layout.SupportBundleLayout;
import dev.gpumedic.source.archive.merge.MergedInputs;
import dev.gpumedic.source.archive.merge.SavedEvidence;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Malformed;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Recognises and merges what {@code --from} names. Where two inputs disagree, the later wins. */
public final class SavedEvidenceReader {
  private static final String STANDARD_INPUT = "standard input";

  private final MergedInputs inputs;
  private final FileWalker entries;
  private final Map<String, List<String>> recognised = new LinkedHashMap<>();
  private List<DumpLayout> layouts = List.of();

  public SavedEvidenceReader(InputLimits limits, Declarations declarations) {
    this.inputs = new MergedInputs(limits, declarations);
    this.entries = new FileWalker(limits, this::visit);
  }

  /** For a run that shows and saves no object. Call it before anything is added. */
  public void keepFewWhole() {
    inputs.keepFewWhole();
  }

  /** Reads a file, a folder or an archive; {@code -} is {@code standardInput}. */
  public SavedEvidenceReader add(String path, InputStream standardInput) {
    if (path.equals("-")) {
      return add(STANDARD_INPUT, () -> entries.walk(standardInput, STANDARD_INPUT));
    }
    if (path.isEmpty() || path.contains("\0")) {
      throw Failure.usage("Saved evidence needs a path, or - for standard input.");
    }
    return add(path, () -> entries.walk(Path.of(path)));
  }

  /**
   * Tells what was recognised and what was not, a sentence at a time.
   *
   * @throws Failure if an input holds nothing that gpumedic knows
   */
  public SavedEvidence open(Consumer<String> notes) {
    String name = String.join(", ", recognised.keySet());
    SavedEvidence evidence =
        open(new EvidenceSource.Origin(EvidenceSource.Origin.Sort.SAVED, name));
    Snapshot snapshot = evidence.start();
    List<String> read = new ArrayList<>();
    recognised.forEach(
        (input, layouts) -> {
          if (layouts.isEmpty() && !inputs.looseLogs().assignedFrom(input)) {
            throw unknown(input);
          }
          read.add(input + " (" + (layouts.isEmpty() ? "a log" : Words.list(layouts)) + ")");
        });
    String contents = SnapshotSummary.of(snapshot);
    if (contents.isEmpty()) {
      throw Failure.usage(
          name
              + " contains no object, log or host that gpumedic reads; save them with \"gpumedic collect\".");
    }
    notes.accept("Read %s: %s, as of %s.".formatted(Words.list(read), contents, snapshot.now()));
    if (!inputs.skipped().isEmpty()) {
      notes.accept("Skipped as empty or unknown: " + Words.list(inputs.skipped()) + ".");
    }
    inputs.warnings().forEach(notes);
    return evidence;
  }

  SavedEvidence open(EvidenceSource.Origin origin) {
    return inputs.finish(origin, Instant.now().truncatedTo(ChronoUnit.SECONDS));
  }

  /** {@code walk} hands each file of the input to {@link #visit}. */
  SavedEvidenceReader add(String name, Runnable walk) {
    inputs.startInput(name);
    KubectlLayout kubectl = new KubectlLayout(inputs);
    layouts =
        List.of(
            new SupportBundleLayout(inputs),
            new BundleLayout(inputs),
            new InspectLayout(inputs),
            new MustGatherLayout(inputs),
            new ClusterInfoLayout(inputs, kubectl),
            kubectl);
    walk.run();
    List<String> names =
        layouts.stream().flatMap(layout -> layout.finish().stream()).distinct().toList();
    recognised.put(name, names);
    return this;
  }

  void visit(SavedFile entry) throws IOException {
    try {
      for (DumpLayout layout : layouts) {
        if (layout.read(entry)) {
          return;
        }
      }
    } catch (Malformed malformed) {
      throw Failure.usage(
          "%s, line %d: %s. Save the file again, or run without it."
              .formatted(entry.shown(), malformed.line(), Redaction.text(malformed.problem())));
    }
  }

  private static Failure unknown(String input) {
    return Failure.usage(
        input
            + " contains no bundle, dump, or output of kubectl get -o json|yaml or describe; for a log use"
            + " \"gpumedic explain\", and for a manifest \"gpumedic fit\".");
  }
}
