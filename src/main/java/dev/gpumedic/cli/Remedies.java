package dev.gpumedic.cli;

import dev.gpumedic.cluster.write.HostShell;
import dev.gpumedic.remedy.Bench;
import dev.gpumedic.remedy.Journal;
import dev.gpumedic.remedy.LiveRemedy;
import dev.gpumedic.remedy.Previews;
import dev.gpumedic.remedy.Remedy;
import java.time.Duration;

/** Opens the way to change things that the flags allow. */
final class Remedies {
  /** How long a node waits for the word that a new pod has started. */
  static final Duration RESTORE_AFTER = Duration.ofMinutes(2);

  private Remedies() {}

  /** Under {@code --from} or {@code --read-only} it previews, and applies nothing. */
  static Remedy open(Session session) {
    return open(session, RESTORE_AFTER);
  }

  static Remedy open(Session session, Duration restoreAfter) {
    LiveCluster cluster = session.cluster();
    Journal journal = journal(session);
    if (!session.options().from.isEmpty()) {
      return new Previews(
          session.source().origin().name(),
          "This is saved evidence, so nothing can be changed.",
          journal::history);
    } else if (session.options().readOnly) {
      return new Previews(
          cluster.api().context(), "--read-only forbids every change.", journal::history);
    }
    return new LiveRemedy(bench(session, restoreAfter), journal, cluster::podSettings);
  }

  static Bench bench(Session session, Duration restoreAfter) {
    LiveCluster cluster = session.cluster();
    HostShell.Opener shells = new HostShell.Opener(cluster.api(), cluster.pods());
    return new Bench(cluster.api(), shells, session.knowledge().vendors(), restoreAfter);
  }

  static Journal journal(Session session) {
    return new Journal(session.console().stateFolder());
  }
}
