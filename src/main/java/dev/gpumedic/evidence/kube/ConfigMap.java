package dev.gpumedic.evidence.kube;

import dev.gpumedic.evidence.redaction.Redaction;
import java.util.Map;

/** Read by name only, never listed: ConfigMaps are large and hold what is none of our business. */
public record ConfigMap(Meta metadata, Map<String, String> data) implements ApiObject {
  public ConfigMap {
    data = Redaction.fields(data);
  }
}
