package dev.gpumedic.assistant;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.FailOnPolicy;
import java.util.List;

/**
 * One diagnosis, with the rows of the lists worked out ahead of drawing.
 *
 * @param warnings why what it shows may not last
 */
public record Dashboard(
    Diagnosis diagnosis,
    FailOnPolicy gate,
    List<TrackedFinding> sightings,
    List<NodeRow> nodes,
    List<UnwellPod> pods,
    List<String> warnings) {}
