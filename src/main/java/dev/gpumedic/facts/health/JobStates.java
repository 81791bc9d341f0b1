package dev.gpumedic.facts.health;

import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Map;

/** How the state of a declared job is read. {@code job-states.yaml} explains each field. */
@Table("job-states")
record JobStates(
    List<Sign> finished,
    List<Sign> failed,
    List<Sign> idle,
    List<String> suspendFields,
    List<String> replicaFields,
    List<String> messageFields,
    Map<String, String> podLabels) {

  /** It holds if every part that is given does. */
  record Sign(String kind, String condition, String annotation, String field, List<String> is) {
    boolean holds(String kindName, Tree job) {
      Tree annotated = job.at("metadata", "annotations", annotation);
      return (kind.isEmpty() || kind.equals(kindName))
          && (condition.isEmpty()
              || job.at("status", "conditions").items().stream()
                  .anyMatch(
                      each ->
                          each.at("type").text().equals(condition)
                              && each.at("status").text().equals("True")))
          && (annotation.isEmpty() || !(annotated.isNull() || annotated.text().equals("false")))
          && (field.isEmpty() || is.contains(text(job, field)));
    }
  }

  /** The value at a dotted path, or empty. */
  static String text(Tree job, String path) {
    return job.at(path.split("\\.", -1)).text();
  }
}
