package dev.gpumedic.playbook.spec;

import dev.gpumedic.support.document.Binder;
import dev.gpumedic.support.document.Key;
import dev.gpumedic.support.document.Located;
import java.util.List;
import java.util.Optional;

/**
 * One step. It asks a question ({@code ok}), searches text for {@code signatures}, or follows
 * another playbook.
 *
 * @param conditions the step applies only if all hold
 * @param read the text that {@code signatures} are searched in
 * @param with the subject, or subjects, of the playbook that is followed
 * @param goOn whether later steps run even though this one found a cause
 */
public record Step(
    Located ask,
    Optional<Layer> layer,
    @Key("if") List<Located> conditions,
    Located ok,
    Otherwise otherwise,
    Located signatures,
    List<Located> read,
    Located follow,
    Located with,
    List<EvidenceRecipe> saw,
    Located byHand,
    boolean goOn) {

  /**
   * What a failed step means.
   *
   * @param causes one cause, or candidates with the commonest first. With {@code follow}, they
   *     apply only if that playbook finds nothing.
   * @param with the subject of {@code follow} if that is given, and otherwise of the cause
   * @param lastResort the cause says only that nothing else explains the symptom, so the causes of
   *     unknown steps stay open
   */
  public record Otherwise(
      @Key("cause") List<Located> causes, Located follow, Located with, boolean lastResort)
      implements Binder.Shorthand {}
}
