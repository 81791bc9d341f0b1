package dev.gpumedic.evidence.kube;

import dev.gpumedic.evidence.redaction.Redaction;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** An event. */
public record Event(
    Meta metadata,
    Involved involvedObject,
    String type,
    String reason,
    String message,
    int count,
    Instant lastTimestamp,
    Instant eventTime,
    Series series)
    implements ApiObject {

  public Event {
    message = Redaction.text(message);
  }

  /** What it is about. */
  public record Involved(String kind, String namespace, String name, String uid, String fieldPath) {
    public Ref ref() {
      return new Ref(kind, namespace, name);
    }
  }

  /** How newer components count repeats. */
  public record Series(int count, Instant lastObservedTime) {}

  /** When it last happened, whichever field its sender fills. */
  public Instant lastSeen() {
    return Collections.max(
        List.of(lastTimestamp, eventTime, series.lastObservedTime(), metadata.creationTimestamp()));
  }
}
