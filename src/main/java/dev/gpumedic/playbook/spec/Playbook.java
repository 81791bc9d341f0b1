package dev.gpumedic.playbook.spec;

import dev.gpumedic.support.document.Key;
import dev.gpumedic.support.document.Located;
import java.util.List;

/**
 * A playbook, as it is written.
 *
 * @param kind the kind of subject that it runs on
 * @param catchAll it runs after the others, and only on subjects that no finding accounts for
 * @param when the symptom: all must hold. Without any, it runs only when another playbook follows
 *     it.
 * @param affects what suffers, beside the subject, from whatever it finds
 */
public record Playbook(
    Located id,
    String title,
    @Key("for") Located kind,
    boolean catchAll,
    List<Located> when,
    List<Located> affects,
    List<Step> steps) {
  public String name() {
    return id.text();
  }

  /** Whether a user could start from it: a catch-all only takes what others leave. */
  public boolean hasSymptom() {
    return !catchAll && !when.isEmpty() && !when.get(0).text().equals("false");
  }
}
