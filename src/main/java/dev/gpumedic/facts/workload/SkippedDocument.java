package dev.gpumedic.facts.workload;

import dev.gpumedic.evidence.kube.Ref;

/**
 * An object of a manifest, or a part of one, that gets no verdict.
 *
 * @param mayNeedDevices whether it may make pods that ask for some, so that the answer is
 *     incomplete
 */
public record SkippedDocument(Ref ref, String origin, String reason, boolean mayNeedDevices) {}
