package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.kube.DeclaredObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.document.Dynamic;
import dev.gpumedic.support.document.Tree;
import java.util.Map;

/** An object of a kind that a playbook file declares. */
public record ObjectFacts(Kind<DeclaredObject> kind, DeclaredObject object) {
  @Fact("Its reference, for a cause's subjects or a change's target")
  public Ref ref() {
    return kind.ref(object);
  }

  @Fact("Its name")
  public String name() {
    return object.name();
  }

  @Fact("Empty for a cluster-scoped object")
  public String namespace() {
    return object.namespace();
  }

  @Fact("Its labels")
  public Map<String, String> labels() {
    return object.labels();
  }

  @Fact("Its spec; test a field with has()")
  public Dynamic spec() {
    return new Dynamic(object.fields().at("spec"));
  }

  @Fact("Its status; test a field with has()")
  public Dynamic status() {
    return new Dynamic(object.fields().at("status"));
  }

  @Fact("The text at a path such as 'status.phase'; empty if there is none")
  public String text(String path) {
    return object.fields().at(path.split("\\.", -1)).text();
  }

  @Fact("Whether its condition of this type is True")
  public boolean holds(String condition) {
    return object.as(Tree.class).at("status", "conditions").items().stream()
        .anyMatch(
            each ->
                each.at("type").text().equals(condition)
                    && each.at("status").text().equals("True"));
  }
}
