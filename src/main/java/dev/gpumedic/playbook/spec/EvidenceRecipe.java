package dev.gpumedic.playbook.spec;

import dev.gpumedic.support.document.Binder;
import dev.gpumedic.support.document.Located;

/** What to show as evidence: an expression that gives quotes, or a source and a text to fill in. */
public record EvidenceRecipe(Located quotes, Located source, Located text)
    implements Binder.Shorthand {}
