package dev.gpumedic.assistant;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.spec.Layer;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * A finding, followed from one diagnosis to the next.
 *
 * @param id stays the same while the trouble does, even if a probe names another cause for it
 * @param arrived empty if it was there from the start
 */
public record TrackedFinding(
    long id,
    Finding finding,
    Map<Layer, Verdict> chain,
    Optional<Instant> arrived,
    Optional<Instant> resolved) {}
