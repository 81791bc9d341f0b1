package dev.gpumedic.cli.command;

import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.declaration.Declarations;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.health.SubjectSelection;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.source.archive.bundle.WholeObjects;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads all that a bundle should hold: what a diagnosis needs, and what other commands might. */
final class BundleCollector {
  /** Of each controller's pods, so that a cluster of thousands of nodes gives a small bundle. */
  private static final int HEALTHY_LOGS = 5;

  private static final int AILING_LOGS = 50;

  private BundleCollector() {}

  static Snapshot evidence(Diagnostician diagnostician, Declarations declarations, Focus focus) {
    EvidenceSource source = diagnostician.source();
    // Only the ConfigMaps that a playbook names are saved, also when a dump has them all.
    Snapshot known = source.start().toBuilder().forget(Kinds.CONFIG_MAP).build();
    known =
        fetch(
            source,
            known,
            declarations.allKinds().stream()
                .filter(
                    kind ->
                        !kind.equals(Kinds.CONFIG_MAP) && !kind.equals(Kinds.CONTROLLER_REVISION))
                .map(kind -> new Need.Listing(kind, Scope.ALL)));
    ClusterFacts facts = diagnostician.diagnose(focus, known).facts();
    return fetch(source, facts.snapshot(), logs(new SubjectSelection(facts, focus).pods()));
  }

  /** Whole objects from the API server, read afresh. */
  static WholeObjects wholeObjects(ClusterApi cluster) {
    return new WholeObjects() {
      @Override
      public <T> List<T> list(Kind<?> kind, Scope scope, Function<Tree, T> keep) throws NotRead {
        try {
          return scope instanceof Scope.Named named
              ? cluster.get(kind, named.namespace(), named.name()).map(keep).stream().toList()
              : cluster.list(kind, scope, "", keep);
        } catch (ApiError error) {
          throw new NotRead(Unread.failed(error.said()));
        }
      }
    };
  }

  private static Snapshot fetch(EvidenceSource source, Snapshot known, Stream<Need> needs) {
    Set<Need> fresh =
        needs
            .filter(need -> !known.has(need) && known.whyUnread(need).isEmpty())
            .collect(Collectors.toCollection(LinkedHashSet::new));
    return fresh.isEmpty() ? known : source.fetch(known, fresh);
  }

  /** A healthy workload's log is its owner's business. */
  private static Stream<Need> logs(List<PodFacts> pods) {
    record Group(Ref owner, boolean ready) {}
    Map<Group, Integer> taken = new HashMap<>();
    List<Need> logs = new ArrayList<>();
    for (PodFacts facts : pods) {
      Pod pod = facts.object();
      Group group = new Group(PodFacts.ownerOf(pod), pod.isReady());
      if ((facts.inStack() || !pod.isReady())
          && taken.merge(group, 1, Integer::sum) <= (pod.isReady() ? HEALTHY_LOGS : AILING_LOGS)) {
        Stream.concat(
                pod.status().initContainerStatuses().stream(),
                pod.status().containerStatuses().stream())
            .forEach(
                container -> {
                  logs.add(new Need.Log(pod.namespace(), pod.name(), container.name(), false));
                  if (container.restartCount() > 0) {
                    logs.add(new Need.Log(pod.namespace(), pod.name(), container.name(), true));
                  }
                });
      }
    }
    return logs.stream();
  }
}
