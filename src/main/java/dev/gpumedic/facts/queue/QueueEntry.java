package dev.gpumedic.facts.queue;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.document.Quantity;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What stands for a job in a queue. */
sealed interface QueueEntry permits KueueEntry, VolcanoEntry, KaiEntry, NoEntry {
  /** Its system's key in the table {@code queues}, or empty. */
  String system();

  Ref ref();

  /** Its kind, as kubectl takes it. */
  String resource();

  Meta metadata();

  /** The specs of the pods that it will have, where it has none yet. */
  List<Tree> templates();

  /** What it asks for in all, where the entry says so. */
  Map<String, Quantity> requests();

  /** The queue system's own latest words. */
  List<Quote> says();

  QueueVerdict verdict(QueuedJob job);

  /** The entry at the head of a strictly ordered queue, if that is another. */
  default Optional<QueueEntry> behind() {
    return Optional.empty();
  }
}
