package dev.gpumedic.evidence.kube;

/** An object of which only the metadata matters. */
public record MetadataOnly(Meta metadata) implements ApiObject {}
