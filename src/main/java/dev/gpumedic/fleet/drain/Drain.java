package dev.gpumedic.fleet.drain;

import dev.gpumedic.change.Risk;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.fleet.CareJournal;
import dev.gpumedic.remedy.journal.JournalEntry;
import dev.gpumedic.source.cluster.ApiPath;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.WriteRequest;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Evicts the pods of a plan through the Eviction API. It never deletes one. */
public final class Drain {
  private static final Duration POLL = Duration.ofSeconds(2);
  private static final int BUDGET_EXHAUSTED = 429;

  /** The pods that are gone, and those that are still on the node. */
  public record Result(List<Ref> evicted, List<DrainPlan.Blocker> left) {
    public String summary() {
      return evicted.isEmpty() && left.isEmpty()
          ? "it had no pod to evict"
          : Words.count(evicted.size(), "pod")
              + " evicted, "
              + (left.isEmpty() ? "none" : left.size())
              + " left";
    }
  }

  /** Where one pod's eviction stands; {@code pending} if waiting may end it. */
  private record Progress(String why, boolean pending) {}

  private static final Progress TERMINATING =
      new Progress("it was evicted, and is still terminating", true);

  private final ClusterApi cluster;
  private final CareJournal journal;
  private final Consumer<String> progress;
  private volatile boolean stopped;

  public Drain(ClusterApi cluster, CareJournal journal, Consumer<String> progress) {
    this.cluster = cluster;
    this.journal = journal;
    this.progress = progress;
  }

  /** From any thread: it evicts no further pod, and reports what is left. */
  public void stop() {
    stopped = true;
  }

  /** Asks again for what a budget refuses, until {@code patience} ends. */
  public Result run(DrainPlan plan, Duration patience) {
    List<Ref> subjects = new ArrayList<>(List.of(Ref.node(plan.node())));
    subjects.addAll(plan.reach().disrupts());
    JournalEntry entry =
        journal.begin("quarantine", "Drain " + plan.node(), subjects, Risk.RESTART);
    Instant end = Instant.now().plus(patience);
    Map<String, Progress> byUid = new HashMap<>();
    List<Pod> present = DrainPlan.evictable(cluster, plan.node());
    while (evictEach(plan, present, byUid, entry)) {
      Background.pause(POLL);
      present = DrainPlan.evictable(cluster, plan.node());
      if (stopped || Instant.now().isAfter(end)) {
        break;
      }
    }
    Set<String> still = uids(present);
    Result result =
        new Result(
            plan.evicts().stream()
                .filter(pod -> !still.contains(pod.metadata().uid()))
                .map(Kinds.POD::ref)
                .toList(),
            present.stream().map(pod -> blocker(pod, plan, byUid)).toList());
    journal.end(entry, result.left().isEmpty(), result.summary());
    return result;
  }

  /** Returns whether there is anything to wait for. */
  private boolean evictEach(
      DrainPlan plan, List<Pod> present, Map<String, Progress> byUid, JournalEntry entry) {
    Set<String> planned = uids(plan.evicts());
    boolean waits = false;
    for (Pod pod :
        present.stream().filter(each -> planned.contains(each.metadata().uid())).toList()) {
      Optional<Progress> before = Optional.ofNullable(byUid.get(pod.metadata().uid()));
      if (stopped) {
        byUid.putIfAbsent(pod.metadata().uid(), new Progress("the drain was stopped first", false));
      } else if (before.filter(last -> !last.pending()).isEmpty()) {
        Progress now = pod.metadata().deletionTimestamp().isPresent() ? TERMINATING : evict(pod);
        byUid.put(pod.metadata().uid(), now);
        if (!before.equals(Optional.of(now))) {
          if (now.equals(TERMINATING)) {
            journal.note(entry, "evicted " + evictedSoFar(plan, byUid));
          }
          progress.accept(
              now.equals(TERMINATING)
                  ? "Evicting " + Kinds.POD.ref(pod)
                  : Kinds.POD.ref(pod) + ": " + now.why());
        }
        waits |= now.pending();
      }
    }
    return waits;
  }

  private static String evictedSoFar(DrainPlan plan, Map<String, Progress> byUid) {
    return plan.evicts().stream()
        .filter(pod -> TERMINATING.equals(byUid.get(pod.metadata().uid())))
        .map(pod -> Kinds.POD.ref(pod).toString())
        .collect(Collectors.joining(", "));
  }

  private Progress evict(Pod pod) {
    Tree eviction =
        Tree.mapping()
            .with("apiVersion", "policy/v1")
            .with("kind", "Eviction")
            .with(
                "metadata",
                Tree.mapping().with("name", pod.name()).with("namespace", pod.namespace()))
            // A StatefulSet's new pod, on another node, has the same name.
            .with("deleteOptions", Tree.of(pod.metadata().uid()).under("preconditions", "uid"));
    try {
      cluster.send(
          WriteRequest.create(ApiPath.pod(pod.namespace(), pod.name()) + "/eviction", eviction));
      return TERMINATING;
    } catch (ApiError error) {
      if (error.status() == BUDGET_EXHAUSTED) {
        return new Progress(budgetOf(pod).orElse(error.said()), true);
      }
      return new Progress(
          "the API server rejected its eviction (" + error.said() + ")",
          error.isNotFound() || error.isConflict() || !error.isFromKubernetes());
    }
  }

  private Optional<String> budgetOf(Pod pod) {
    try {
      return Budgets.in(cluster, pod.namespace()).stream()
          .filter(budget -> budget.covers(pod))
          .findFirst()
          .map(Budgets::describe);
    } catch (ApiError unreadable) {
      return Optional.empty();
    }
  }

  private static DrainPlan.Blocker blocker(Pod pod, DrainPlan plan, Map<String, Progress> byUid) {
    Ref ref = Kinds.POD.ref(pod);
    return Optional.ofNullable(byUid.get(pod.metadata().uid()))
        .map(last -> new DrainPlan.Blocker(ref, last.why()))
        .or(() -> plan.keeps().stream().filter(kept -> kept.pod().equals(ref)).findFirst())
        .orElse(new DrainPlan.Blocker(ref, "it came after the preview, or tolerates the cordon"));
  }

  private static Set<String> uids(List<Pod> pods) {
    return pods.stream().map(pod -> pod.metadata().uid()).collect(Collectors.toSet());
  }
}
