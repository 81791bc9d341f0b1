package dev.gpumedic.playbook.spec;

import dev.gpumedic.support.document.Key;
import dev.gpumedic.support.document.Located;
import java.util.List;
import java.util.Optional;

/**
 * A root cause, as it is written.
 *
 * @param conditions where one is false, the cause is no candidate
 * @param errorWhenPodsWait raises the severity to an error once a pod is affected
 * @param accounts though no error, it is the reason why what it names is unwell
 * @param unexplained it says only that something fails, so its finding gathers clues
 * @param summary wordings, of which the first whose facts are known is used
 * @param subjects where it is mended; by default the subject that it is {@code for}
 * @param groupBy subjects with the same text here share one finding
 */
public record Cause(
    @Key("cause") Located id,
    String title,
    @Key("for") Located kind,
    @Key("if") List<Located> conditions,
    Optional<Layer> layer,
    Severity severity,
    boolean errorWhenPodsWait,
    boolean accounts,
    boolean unexplained,
    List<Located> summary,
    String explanation,
    List<Located> subjects,
    List<Located> affected,
    Located groupBy,
    List<EvidenceRecipe> saw,
    List<FixRecipe> fixes)
    implements ForSubject {

  /** Whether what it names needs no other finding. A passing remark must not hide a failure. */
  public boolean accountsForUnwell() {
    return accounts || severity == Severity.ERROR;
  }

  public String name() {
    return id.text();
  }
}
