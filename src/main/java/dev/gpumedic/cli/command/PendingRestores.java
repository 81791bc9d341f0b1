package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.Remedies;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.remedy.apply.PendingRestore;
import dev.gpumedic.remedy.apply.RestoreSettlement;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.support.Failure;
import java.util.List;
import java.util.function.Predicate;

/**
 * The interrupted changes to this cluster's nodes, which every command warns of and some settle.
 */
public record PendingRestores(Session session) {
  /** For the end of a command, where it is seen, and where the screen has been left. */
  public void warn() {
    if (session.cluster().wasUsed()) {
      warnings().forEach(warning -> session.tell("gpumedic: " + warning));
    }
  }

  List<String> warnings() {
    return all().stream().map(PendingRestore::warning).toList();
  }

  /** Whether one of these nodes may be about to put its files back. */
  boolean mayBeDue(Predicate<String> nodes) {
    return all().stream().anyMatch(pending -> pending.mayBeDue() && nodes.test(pending.node()));
  }

  /** Returns whether none of the chosen is still due. */
  boolean settle(Predicate<PendingRestore> chosen) {
    boolean settled = true;
    for (PendingRestore pending : all()) {
      if (chosen.test(pending) && !pending.isOfUndo()) {
        RestoreSettlement settlement =
            new RestoreSettlement(
                Remedies.bench(session, Remedies.RESTORE_AFTER),
                Remedies.journal(session),
                session.cluster()::podSettings,
                pending,
                session::tell);
        settled &= settlement.settle() || !pending.mayBeDue();
      }
    }
    return settled;
  }

  /** What a node shows before it has settled must not be acted on. */
  void settleBeforeChange(ConfirmationFlags consent, Predicate<PendingRestore> chosen) {
    if (!consent.dryRun && (consent.yes || session.console().isInteractive()) && !settle(chosen)) {
      throw Failure.notDone("Nothing was changed. Run this again when the node starts pods.");
    }
  }

  private List<PendingRestore> all() {
    if (!session.options().from.isEmpty()) {
      return List.of();
    }
    try {
      return PendingRestore.in(session.cluster().api(), Remedies.journal(session));
    } catch (Failure | ApiError unreadable) {
      return List.of(); // The command itself reports a cluster or a journal that it needs.
    }
  }
}
