package dev.gpumedic.evidence;

import dev.gpumedic.support.Fact;

/** Something that was seen, and where. */
public record Quote(
    @Fact("Where it was seen: an object, a log, or node:path") String source,
    @Fact("What was seen") String text) {}
