package dev.gpumedic.facts.queue;

import java.util.List;
import java.util.Optional;

/**
 * A ClusterQueue or a cohort, with its quota for one resource of one flavor, in thousandths. The
 * arithmetic is that of Kueue's cache.
 */
record QuotaTree(
    String name,
    long nominal,
    Optional<Long> borrowingLimit,
    Optional<Long> lendingLimit,
    long used,
    List<QuotaTree> children) {
  /** What the named queue could still get now. */
  long available(String queue) {
    return available(queue, subtreeQuota() - usage());
  }

  /** What it could get if every queue were idle. */
  long maximum(String queue) {
    return idle().available(queue);
  }

  /** The same tree, where the named queue has this borrowing limit. */
  QuotaTree withBorrowingLimit(String queue, long limit) {
    return new QuotaTree(
        name,
        nominal,
        name.equals(queue) ? Optional.of(limit) : borrowingLimit,
        lendingLimit,
        used,
        children.stream().map(child -> child.withBorrowingLimit(queue, limit)).toList());
  }

  boolean contains(String queue) {
    return name.equals(queue) || children.stream().anyMatch(child -> child.contains(queue));
  }

  /** Whether the named queue uses more than its own quota. */
  boolean borrows(String queue) {
    return name.equals(queue)
        ? used > nominal
        : children.stream().anyMatch(child -> child.borrows(queue));
  }

  private QuotaTree idle() {
    return new QuotaTree(
        name,
        nominal,
        borrowingLimit,
        lendingLimit,
        0,
        children.stream().map(QuotaTree::idle).toList());
  }

  private long available(String queue, long here) {
    return children.stream()
        .filter(child -> child.contains(queue))
        .findFirst()
        .map(child -> child.available(queue, child.availableUnder(here)))
        .orElse(Math.max(0, here));
  }

  private long availableUnder(long inParent) {
    long fromParent =
        borrowingLimit
            .map(limit -> Math.min(inParent, lent() - usedInParent() + limit))
            .orElse(inParent);
    return Math.max(0, kept() - usage()) + fromParent;
  }

  private long subtreeQuota() {
    return nominal + children.stream().mapToLong(QuotaTree::lent).sum();
  }

  private long usage() {
    return used + children.stream().mapToLong(QuotaTree::usedInParent).sum();
  }

  private long lent() {
    long all = subtreeQuota();
    return Math.min(all, lendingLimit.orElse(all));
  }

  private long kept() {
    return subtreeQuota() - lent();
  }

  private long usedInParent() {
    return Math.max(0, usage() - kept());
  }
}
