package dev.gpumedic.facts.published;

import dev.gpumedic.facts.health.SubjectSelection;
import dev.gpumedic.facts.health.WorkloadFacts;
import dev.gpumedic.facts.job.JobFacts;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.facts.monitoring.MetricsChain;
import dev.gpumedic.facts.monitoring.Monitoring;
import dev.gpumedic.facts.operator.Operator;
import dev.gpumedic.facts.operator.Operators;
import dev.gpumedic.facts.queue.QueuedJob;
import dev.gpumedic.facts.stack.ComponentPlacement;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a playbook can be {@code for}. Its name is also the variable that holds the subject.
 *
 * @param select the subjects that a diagnosis looks at
 */
public record SubjectKind(
    String name,
    Class<? extends Subject> type,
    Function<SubjectSelection, List<? extends Subject>> select) {
  public static final SubjectKind CLUSTER =
      new SubjectKind("cluster", ClusterFacts.class, selection -> List.of(selection.cluster()));
  public static final SubjectKind NODE =
      new SubjectKind("node", NodeFacts.class, SubjectSelection::nodes);
  public static final SubjectKind POD =
      new SubjectKind("pod", PodFacts.class, SubjectSelection::pods);
  public static final SubjectKind CONTROLLER =
      new SubjectKind("controller", ControllerFacts.class, SubjectSelection::controllers);
  public static final SubjectKind PLACEMENT =
      new SubjectKind("placement", ComponentPlacement.class, selection -> List.of());
  public static final List<SubjectKind> ALL =
      List.of(
          CLUSTER,
          NODE,
          POD,
          new SubjectKind("job", JobFacts.class, JobFacts::inFocus),
          CONTROLLER,
          new SubjectKind("workload", WorkloadFacts.class, SubjectSelection::shortfalls),
          new SubjectKind("queued", QueuedJob.class, SubjectSelection::queued),
          PLACEMENT,
          new SubjectKind("chain", MetricsChain.class, Monitoring::inFocus),
          new SubjectKind("operator", Operator.class, Operators::inFocus));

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
