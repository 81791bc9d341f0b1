package dev.gpumedic.facts.health;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.support.Fact;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * A controller or a job, of any kind, that lacks its pods while none of them shows why.
 *
 * @param resource its kind, as kubectl takes it
 */
public record WorkloadFacts(
    ClusterFacts cluster,
    @Fact("KIND/NAMESPACE/NAME") Ref ref,
    @Fact("Its kind, as kubectl takes it") String resource,
    Meta metadata,
    @Fact("suspended, failed or lacks-pods") State state,
    @Fact("The field that suspends it, such as spec.suspend; or empty") String suspendedBy,
    @Fact("What its conditions say") List<Quote> conditions)
    implements Subject {
  /** Why it has no pods, as far as its state tells. */
  public enum State {
    SUSPENDED,
    FAILED,
    LACKS_PODS
  }

  @Override
  public boolean canBeAffected() {
    return true;
  }

  @Fact("Its name")
  public String name() {
    return ref.name();
  }

  @Fact("Its namespace")
  public String namespace() {
    return ref.namespace();
  }

  @Fact("Its labels")
  public Map<String, String> labels() {
    return metadata.labels();
  }

  @Fact("How long ago it was created")
  public Duration age() {
    return Duration.between(metadata.creationTimestamp(), cluster.now());
  }

  @Fact("Its warning events, the newest first")
  public List<Quote> warnings() {
    return cluster.events().warnings(ref, metadata).stream().distinct().limit(3).toList();
  }
}
