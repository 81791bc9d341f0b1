package dev.gpumedic.assistant;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Gate;
import java.util.List;

/** One diagnosis, with the rows of the lists worked out ahead of drawing. */
public record Board(
    Diagnosis diagnosis,
    Gate gate,
    List<Sighting> sightings,
    List<NodeRow> nodes,
    List<UnwellPod> pods) {}
