package dev.gpumedic.remedy.verify;

import dev.gpumedic.change.Reach;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.ContainerStatus;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.reach.ReachRules;
import dev.gpumedic.remedy.preview.FreshFacts;
import dev.gpumedic.remedy.step.ApplyContext;
import dev.gpumedic.remedy.step.FixHalted;
import dev.gpumedic.remedy.step.FixStep;
import dev.gpumedic.remedy.step.ObjectCreation;
import dev.gpumedic.remedy.step.ObjectEdit;
import dev.gpumedic.remedy.step.PodRestart;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tables;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Verifies that a fix has made nothing worse that was well, beside mending its symptom. */
public final class RegressionCheck implements Verification {
  /**
   * What has got worse.
   *
   * @param lost pods that have ended, and were not meant to
   * @param unwell what may yet recover
   */
  private record Harm(List<String> lost, List<String> unwell) {}

  private final ApplyContext applyContext;
  private final Verification symptom;
  private final Reach reach;
  private final Set<Ref> exempt;
  private final HealthBaseline.Area area;
  private final Optional<HealthBaseline> before;

  /** It looks at the cluster at once, so it is made before the first deed. */
  public RegressionCheck(
      ApplyContext applyContext,
      List<? extends FixStep> fixSteps,
      Reach reach,
      Verification symptom) {
    this.applyContext = applyContext;
    this.symptom = symptom;
    this.reach = reach;
    this.exempt = new HashSet<>(reach.spared());
    for (FixStep fixStep : fixSteps) {
      if (fixStep instanceof ObjectEdit edit
          && edit.after().at("spec", "unschedulable").text().equals("true")) {
        exempt.add(edit.address().ref());
      }
    }
    this.area = area(applyContext, fixSteps);
    this.before = look(applyContext, facts -> HealthBaseline.of(facts, area));
  }

  @Override
  public Duration patience() {
    return symptom.patience();
  }

  @Override
  public Check check() {
    Check check = symptom.check();
    Optional<Harm> harm = harm();
    if (harm.isPresent() && !harm.get().lost().isEmpty()) {
      return new Check(
          State.WORSE, list(harm.get().lost(), harm.get().unwell()) + allowed(), List.of());
    } else if (harm.isPresent() && !harm.get().unwell().isEmpty()) {
      return Check.notYet(
          list(
                  harm.get().unwell(),
                  check.state() == State.NOT_YET ? List.of(check.seen()) : List.of())
              + allowed());
    } else if (harm.isEmpty() && check.state() == State.MENDED) {
      return new Check(
          State.NOT_CHECKABLE,
          check.seen()
              + ", but the nodes and pods could not be read to see that nothing else got worse"
              + allowed(),
          check.uncovered());
    }
    return new Check(
        check.state(),
        allowed().isEmpty()
            ? check.seen()
            : (check.seen().replaceFirst("\\.$", "") + allowed()).replaceFirst("^\\. ", ""),
        check.uncovered());
  }

  /** Halts a fix between two steps, so that one node's harm is not repeated on the next. */
  public void requireNoLoss() {
    List<String> lost = harm().map(Harm::lost).orElse(List.of());
    if (!lost.isEmpty()) {
      throw FixHalted.refused("Something has got worse: " + Words.list(lost) + ".");
    }
  }

  /**
   * The pods that end unforeseen within this time. An undo brings its fix's symptom back, so
   * nothing less counts against it.
   */
  public List<String> awaitLoss(Duration time) {
    if (before.stream()
        .flatMap(then -> then.pods().values().stream())
        .allMatch(pod -> exempt.contains(pod.ref()))) {
      return List.of();
    }
    Instant end = Instant.now().plus(time);
    try {
      while (true) {
        List<String> lost = harm().map(Harm::lost).orElse(List.of());
        if (!lost.isEmpty() || !Instant.now().isBefore(end)) {
          return lost;
        }
        Background.pause(Duration.ofSeconds(1));
      }
    } catch (ApiError | Failure unreadable) {
      return List.of(); // The undo is complete all the same.
    }
  }

  private Optional<Harm> harm() {
    return before.flatMap(
        then -> look(applyContext, facts -> harm(then, HealthBaseline.of(facts, area))));
  }

  private Harm harm(HealthBaseline then, HealthBaseline now) {
    List<String> lost = new ArrayList<>();
    List<String> unwell = new ArrayList<>(then.declineUntil(now, exempt));
    List<Ref> foreseen = reach.disrupts();
    for (PodFacts pod : then.pods().values()) {
      if (exempt.contains(pod.ref())) {
        continue;
      }
      Optional<Pod> same =
          now.find(pod).filter(each -> each.metadata().deletionTimestamp().isEmpty());
      boolean ended =
          same.filter(
                  each ->
                      !each.status().phase().equals("Failed")
                          && restarts(each) == restarts(pod.object()))
              .isEmpty();
      long ready =
          ended
              ? then.pods().values().stream()
                  .filter(each -> each.owner().equals(pod.owner()))
                  .count()
              : 0;
      if (!ended) {
        same.filter(each -> !each.isReady() && !each.isFinished())
            .ifPresent(each -> unwell.add(pod.ref() + " is no longer Ready"));
      } else if (foreseen.contains(pod.ref()) || !reach.isKnown()) {
        if (now.readyPodsOf(pod.owner()) < Math.min(ready, wanted(pod, now))) {
          unwell.add(pod.ref() + " has ended, and no Ready pod has taken its place");
        }
      } else if (same.isPresent() || wanted(pod, now) >= ready) {
        lost.add(
            pod.ref()
                + " was running, and has "
                + (same.filter(each -> !each.isFinished()).isPresent() ? "restarted" : "ended"));
      }
    }
    return new Harm(lost, unwell);
  }

  /**
   * How many pods its controller still asks for. One that is deleted, scaled down or complete loses
   * pods by itself.
   */
  private static long wanted(PodFacts pod, HealthBaseline at) {
    if (Kinds.named(pod.owner().kind()).filter(Kinds.CONTROLLERS::contains).isEmpty()) {
      return Long.MAX_VALUE;
    }
    return at.facts()
        .controller(pod.owner())
        .map(ControllerFacts::object)
        .map(
            each ->
                Condition.find(each.status().conditions(), "Complete")
                        .filter(Condition::holds)
                        .isPresent()
                    ? 0L
                    : each.spec().replicas().map(Integer::longValue).orElse(Long.MAX_VALUE))
        .orElse(0L);
  }

  private static int restarts(Pod pod) {
    return pod.status().containerStatuses().stream().mapToInt(ContainerStatus::restartCount).sum();
  }

  private String allowed() {
    return reach.disrupts().isEmpty()
        ? ""
        : ". As allowed, the fix stops "
            + Words.list(reach.disrupts().stream().map(Ref::toString).toList());
  }

  private static String list(List<String> first, List<String> then) {
    return Words.list(Stream.concat(first.stream(), then.stream()).toList());
  }

  private static HealthBaseline.Area area(
      ApplyContext applyContext, List<? extends FixStep> fixSteps) {
    boolean fleet = false;
    Set<String> nodes = new LinkedHashSet<>();
    Set<Ref> owners = new LinkedHashSet<>();
    for (FixStep fixStep : fixSteps) {
      fixStep.host().ifPresent(nodes::add);
      if (fixStep instanceof PodRestart restart && !restart.node().isEmpty()) {
        nodes.add(restart.node());
      } else if (fixStep instanceof PodRestart) {
        fleet = true;
      } else if (fixStep instanceof ObjectCreation creation) {
        fleet |=
            !Tables.BUILT_IN
                .get(ReachRules.class)
                .passiveKinds()
                .contains(creation.address().ref().kind());
      } else if (fixStep instanceof ObjectEdit edit) {
        Ref target = edit.address().ref();
        if (target.is(Kinds.NODE)) {
          nodes.add(target.name());
        } else if (look(
                applyContext,
                facts -> facts.controller(target).filter(ControllerFacts::workload).isPresent())
            .orElse(false)) {
          owners.add(target);
        } else {
          fleet |= !Tables.BUILT_IN.get(ReachRules.class).passiveKinds().contains(target.kind());
        }
      }
    }
    return new HealthBaseline.Area(fleet, nodes, owners);
  }

  private static <T> Optional<T> look(ApplyContext applyContext, Function<ClusterFacts, T> read) {
    return FreshFacts.answer(
        applyContext, (facts, lacking) -> Unknown.askFor(lacking, () -> read.apply(facts)));
  }
}
