package dev.gpumedic.onboard;

import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps the items of a run, and tells the guide of each as it is settled. */
final class Checklist {
  private final OnboardingListener listener;
  private final Map<Stage, StageResult> items = new EnumMap<>(Stage.class);
  private final List<OnboardingSummary.Applied> changes = new ArrayList<>();
  private boolean unconfirmed;

  Checklist(OnboardingListener listener) {
    this.listener = listener;
  }

  boolean has(Stage stage) {
    return items.containsKey(stage);
  }

  boolean has(StageResult.State state) {
    return items.values().stream().anyMatch(item -> item.state() == state);
  }

  boolean passed(Stage stage) {
    return Stream.ofNullable(items.get(stage))
        .anyMatch(
            item ->
                item.state() == StageResult.State.OK || item.state() == StageResult.State.CHANGED);
  }

  boolean mentions(String cause) {
    return items.values().stream().anyMatch(item -> item.cause().equals(cause));
  }

  void tick(StageResult item) {
    items.put(item.stage(), item);
    listener.ticked(item);
  }

  void pass(Stage stage, String detail) {
    boolean changed = changes.stream().anyMatch(change -> change.stage() == stage);
    tick(StageResult.of(stage, changed ? StageResult.State.CHANGED : StageResult.State.OK, detail));
  }

  void applied(OnboardingSummary.Applied change) {
    changes.add(change);
  }

  /** The run stops because nobody allowed a change. */
  void unconfirmed() {
    unconfirmed = true;
  }

  OnboardingSummary summary(
      NodeProfile profile,
      boolean dryRun,
      List<String> models,
      List<String> notes,
      Optional<Tree> workload) {
    OnboardingSummary.Ending unblocked =
        dryRun ? OnboardingSummary.Ending.PLANNED : OnboardingSummary.Ending.READY;
    OnboardingSummary.Ending blocked =
        unconfirmed ? OnboardingSummary.Ending.UNCONFIRMED : OnboardingSummary.Ending.STOPPED;
    return new OnboardingSummary(
        profile,
        has(StageResult.State.BLOCKED) ? blocked : unblocked,
        Stream.of(Stage.values())
            .map(
                stage ->
                    items.getOrDefault(
                        stage, StageResult.of(stage, StageResult.State.NOT_REACHED, "")))
            .toList(),
        List.copyOf(changes),
        models,
        notes,
        workload);
  }
}
