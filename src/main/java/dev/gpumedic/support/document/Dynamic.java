package dev.gpumedic.support.document;

/**
 * A fact that is part of a document, whose fields no type describes. Playbooks select them by name.
 */
public record Dynamic(Tree tree) {}
