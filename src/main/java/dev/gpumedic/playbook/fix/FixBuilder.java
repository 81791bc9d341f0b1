package dev.gpumedic.playbook.fix;

import dev.gpumedic.change.Change;
import dev.gpumedic.change.ManualSteps;
import dev.gpumedic.change.Patch;
import dev.gpumedic.change.SourceChange;
import dev.gpumedic.evidence.redaction.Redaction;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The changes and notes of a fix, while it is being made. */
final class FixBuilder {
  private final Set<Change> sources = new LinkedHashSet<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final List<Change> changes = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private boolean overrules;

  void add(Change change) {
    int last = changes.size() - 1;
    // Commands for one place are written apart only so that each can have its own condition.
    if (change instanceof ManualSteps more
        && last >= 0
        && changes.get(last) instanceof ManualSteps earlier
        && earlier.nodes().equals(more.nodes())) {
      changes.set(
          last,
          new ManualSteps(
              earlier.nodes(),
              Stream.concat(earlier.lines().stream(), more.lines().stream()).toList()));
    } else if (!changes.contains(change)) {
      changes.add(change);
    }
    if (change instanceof Patch patch && patch.repeatsMask()) {
      note(
          "Part of this patch was masked when it was read. Put the real value in place of "
              + Redaction.MASK
              + " before you run it.");
    }
  }

  /** Adds a change to the source, which stands before every live one. */
  void addFirst(SourceChange source) {
    sources.add(source);
  }

  void noteFirst(String warning) {
    warnings.add(warning);
  }

  /** Makes it a decision. The note says whose setting it overrules. */
  void overrule(String note) {
    overrules = true;
    noteFirst(note);
  }

  boolean overrules() {
    return overrules;
  }

  void note(String note) {
    notes.add(note);
  }

  List<Change> changes() {
    return Stream.concat(sources.stream(), changes.stream()).toList();
  }

  List<String> notes() {
    return Stream.concat(warnings.stream(), notes.stream()).toList();
  }
}
