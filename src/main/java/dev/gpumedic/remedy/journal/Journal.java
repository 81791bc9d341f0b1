package dev.gpumedic.remedy.journal;

import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The record of what was applied from this machine: one file for each fix, with the raw bytes that
 * undo it.
 */
public final class Journal {
  private static final String SUFFIX = ".json";

  /** The latest first, and a sentence for each file that could not be read. */
  public record Contents(List<JournalEntry> entries, List<String> problems) {}

  private final Path folder;

  /** {@code stateFolder} is gpumedic's own. */
  public Journal(Path stateFolder) {
    this.folder = stateFolder.resolve("journal");
  }

  public History history() {
    Contents contents = read();
    return new History(
        contents.entries().stream().map(JournalEntry::item).toList(), contents.problems());
  }

  public Contents read() {
    List<JournalEntry> entries = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    for (Path file : files()) {
      try {
        entries.add(JournalFormat.read(TextFile.read(file)));
      } catch (Malformed malformed) {
        problems.add("Cannot read " + file + ": " + malformed.problem() + ".");
      } catch (Failure failure) {
        problems.add(failure.sentence());
      }
    }
    entries.sort(Comparator.comparing(JournalEntry::time).reversed());
    return new Contents(entries, problems);
  }

  public JournalEntry save(JournalEntry entry) {
    try {
      PrivateFiles.makeFolder(folder);
      PrivateFiles.write(fileOf(entry), JournalFormat.write(entry));
      return entry;
    } catch (IOException exception) {
      throw unwritable(exception);
    }
  }

  /** When the entry was last written, which is when its last step began. */
  public Instant written(JournalEntry entry) {
    try {
      return Files.getLastModifiedTime(fileOf(entry)).toInstant();
    } catch (IOException exception) {
      return entry.time();
    }
  }

  /** For an entry of which no step was begun. */
  public void discard(JournalEntry entry) {
    try {
      Files.deleteIfExists(fileOf(entry));
    } catch (IOException exception) {
      throw unwritable(exception);
    }
  }

  private Path fileOf(JournalEntry entry) {
    return folder.resolve(entry.id().replaceAll("[^\\w-]", "_") + SUFFIX);
  }

  private List<Path> files() {
    if (!Files.exists(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(SUFFIX)).sorted().toList();
    } catch (IOException exception) {
      throw Failure.usage(
          "Cannot read the journal in " + folder + ": " + TextFile.reason(exception) + ".");
    }
  }

  private Failure unwritable(IOException exception) {
    return Failure.notDone(
        "Cannot write the journal in "
            + folder
            + " ("
            + TextFile.reason(exception)
            + "), and no change is made without it; set XDG_STATE_HOME to a folder that you can write.");
  }
}
