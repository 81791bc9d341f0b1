package dev.gpumedic.cli.wiring;

import dev.gpumedic.remedy.LiveRemedy;
import dev.gpumedic.remedy.PreviewOnlyRemedy;
import dev.gpumedic.remedy.Remedy;
import dev.gpumedic.remedy.journal.Journal;
import dev.gpumedic.remedy.step.ApplyContext;
import dev.gpumedic.source.cluster.write.HostShell;
import java.time.Duration;

/** Opens the way to change things that the flags allow. */
public final class Remedies {
  /** How long a node waits for the word that a new pod has started. */
  public static final Duration RESTORE_AFTER = Duration.ofMinutes(2);

  private Remedies() {}

  /** Under {@code --from} or {@code --read-only} it previews, and applies nothing. */
  public static Remedy open(Session session) {
    return open(session, RESTORE_AFTER);
  }

  public static Remedy open(Session session, Duration restoreAfter) {
    LiveCluster cluster = session.cluster();
    Journal journal = journal(session);
    if (!session.options().from.isEmpty()) {
      return new PreviewOnlyRemedy(
          session.source().origin().name(),
          "This is saved evidence, so nothing can be changed.",
          journal::history);
    } else if (session.options().readOnly) {
      return new PreviewOnlyRemedy(
          cluster.api().context(), "--read-only forbids every change.", journal::history);
    }
    return new LiveRemedy(bench(session, restoreAfter), journal, cluster::podSettings);
  }

  public static ApplyContext bench(Session session, Duration restoreAfter) {
    LiveCluster cluster = session.cluster();
    HostShell.Opener shells = new HostShell.Opener(cluster.api(), cluster.pods());
    return new ApplyContext(cluster.api(), shells, session.knowledge().vendors(), restoreAfter);
  }

  public static Journal journal(Session session) {
    return new Journal(session.console().stateFolder());
  }
}
