package dev.gpumedic.facts;

import dev.gpumedic.facts.monitoring.Monitoring;
import dev.gpumedic.facts.operator.Operators;
import dev.gpumedic.facts.stack.Placement;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a playbook can be {@code for}. Its name is also the variable that holds the subject.
 *
 * @param select the subjects that a diagnosis looks at
 */
public record SubjectKind(
    String name, Class<? extends Subject> type, Function<Survey, List<? extends Subject>> select) {
  private static final List<SubjectKind> CORE =
      List.of(
          new SubjectKind("cluster", ClusterFacts.class, survey -> List.of(survey.cluster())),
          new SubjectKind("node", NodeFacts.class, Survey::nodes),
          new SubjectKind("pod", PodFacts.class, Survey::pods),
          new SubjectKind("controller", ControllerFacts.class, Survey::controllers),
          new SubjectKind("workload", WorkloadFacts.class, Survey::shortfalls),
          new SubjectKind("placement", Placement.class, survey -> List.of()));

  public static final List<SubjectKind> ALL =
      Stream.of(CORE, Monitoring.subjectKinds(), Operators.subjectKinds())
          .flatMap(List::stream)
          .toList();

  public static Optional<SubjectKind> named(String name) {
    return ALL.stream().filter(kind -> kind.name.equals(name)).findFirst();
  }

  public static SubjectKind of(Subject subject) {
    for (SubjectKind kind : ALL) {
      if (kind.type.isInstance(subject)) {
        return kind;
      }
    }
    throw new IllegalArgumentException(subject.getClass() + " is no kind of subject");
  }
}
