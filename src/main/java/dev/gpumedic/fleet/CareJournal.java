package dev.gpumedic.fleet;

import dev.gpumedic.change.Risk;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.remedy.journal.History;
import dev.gpumedic.remedy.journal.Journal;
import dev.gpumedic.remedy.journal.JournalEntry;
import dev.gpumedic.source.cluster.ClusterApi;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Journals work that no undo can take back, as entries without steps. */
public final class CareJournal {
  private final Journal journal;
  private final ClusterApi cluster;

  public CareJournal(Journal journal, ClusterApi cluster) {
    this.journal = journal;
    this.cluster = cluster;
  }

  /** An entry that is never ended reads as interrupted. */
  public JournalEntry begin(String purpose, String title, List<Ref> subjects, Risk risk) {
    Instant now = Instant.now();
    return journal.save(
        new JournalEntry(
            JournalEntry.newId(now),
            now,
            JournalEntry.Place.of(cluster),
            Optional.empty(),
            purpose,
            purpose,
            title,
            subjects,
            risk,
            History.State.IN_PROGRESS,
            JournalEntry.Writer.current(),
            List.of()));
  }

  /** Says in its title how far it has got, in case it is interrupted. */
  public void note(JournalEntry entry, String progress) {
    save(entry, History.State.IN_PROGRESS, progress);
  }

  /** Adds the outcome to its title. */
  public void end(JournalEntry entry, boolean succeeded, String outcome) {
    save(entry, succeeded ? History.State.VERIFIED : History.State.FAILED, outcome);
  }

  private void save(JournalEntry entry, History.State state, String outcome) {
    journal.save(
        new JournalEntry(
            entry.id(),
            entry.time(),
            entry.cluster(),
            entry.pods(),
            entry.purpose(),
            entry.fix(),
            entry.title() + ": " + outcome,
            entry.subjects(),
            entry.risk(),
            state,
            entry.writer(),
            entry.steps()));
  }
}
