package dev.gpumedic.playbook.spec;

import dev.gpumedic.support.document.Key;
import dev.gpumedic.support.document.Located;
import java.util.List;

/**
 * A fix, as it is written. Of several with one id, the first that applies is offered.
 *
 * @param conditions it is offered only if all are known to hold
 * @param decision a condition: whether it overrules what someone set on purpose
 */
public record FixRecipe(
    Located id,
    Located title,
    @Key("if") List<Located> conditions,
    Located decision,
    List<Located> notes,
    List<ChangeRecipe> changes) {}
