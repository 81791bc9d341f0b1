package dev.gpumedic.onboard;

import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.pod.StartedPods;
import java.util.Optional;

/** Where the test workload runs. */
public record TestEnvironment(
    ClusterApi cluster, StartedPods ledger, String namespace, Optional<String> pullSecret) {}
