package dev.gpumedic.playbook.spec;

import dev.gpumedic.support.document.Key;
import dev.gpumedic.support.document.Located;
import java.util.List;

/**
 * A playbook, as it is written.
 *
 * @param kind the kind of subject that it runs on
 * @param catchAll it runs after the others, and only on subjects that no finding accounts for
 * @param menu its place among the common symptoms that {@code walk} offers; 0 for none
 * @param when the symptom: all must hold. Without any, it runs only when another playbook follows
 *     it.
 * @param affects what suffers, beside the subject, from whatever it finds
 */
public record Playbook(
    Located id,
    String title,
    @Key("for") Located kind,
    boolean catchAll,
    int menu,
    List<Located> when,
    List<Located> affects,
    List<Step> steps)
    implements ForSubject {
  public String name() {
    return id.text();
  }

  public Playbook withSteps(List<Step> others) {
    return new Playbook(id, title, kind, catchAll, menu, when, affects, others);
  }

  /** Whether a user could start from it: most catch-alls only take what others leave. */
  public boolean hasSymptom() {
    return (!catchAll || menu > 0) && !when.isEmpty() && !when.get(0).text().equals("false");
  }
}
