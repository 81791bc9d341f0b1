package dev.gpumedic.view.fix;

import dev.gpumedic.remedy.journal.History;
import dev.gpumedic.remedy.preview.Preview;
import dev.gpumedic.remedy.select.FixChoice;
import dev.gpumedic.remedy.select.NoFinding;
import dev.gpumedic.remedy.step.FixOutcome;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.view.report.JsonReport;
import java.util.List;
import java.util.Optional;

/** Previews, outcomes and the history, for programs. Their fields are a public contract. */
public final class FixJson {
  private static final Tree HEADER = Tree.mapping().with("schemaVersion", Tree.of(1));

  private FixJson() {}

  /** What a result of {@code fix} starts with. */
  public static Tree about(FixChoice choice) {
    return HEADER
        .with("cause", choice.finding().id())
        .with("confidence", choice.finding().confidence())
        .with("subjects", Tree.texts(choice.finding().subjects()))
        .with("fix", choice.fix().id())
        .with("unchecked", JsonReport.unchecked(choice.diagnosis().unchecked()));
  }

  /** The whole result of a {@code fix} that found nothing to apply. */
  public static Tree noFinding(NoFinding none) {
    Tree outcome =
        outcome(
            new FixOutcome(
                FixOutcome.Status.REFUSED, none.sentence(), Optional.empty(), "", List.of()));
    return HEADER
        .with("cause", none.cause())
        .with("plan", Tree.none())
        .with(
            "outcome",
            none.reason() == NoFinding.Reason.GONE
                ? outcome.with("status", "not-needed")
                : outcome);
  }

  /** What a result of {@code undo} starts with. */
  public static Tree aboutUndo() {
    return HEADER;
  }

  public static Tree plan(Preview preview) {
    return Tree.mapping()
        .with("title", preview.title())
        .with("risk", Words.of(preview.risk().reported(preview.decision(), preview.reach())))
        .with("decision", Tree.of(preview.decision()))
        .with("disrupts", Tree.texts(preview.reach().disrupts()))
        .with("reachKnown", Tree.of(preview.reach().isKnown()))
        .with(
            "effects",
            Tree.texts(
                preview.reach().effects().stream().map(effect -> effect.what() + ".").toList()))
        .with("context", preview.context())
        .with("warnings", Tree.texts(preview.warnings()))
        .with(
            "steps",
            Tree.list(
                preview.steps(),
                step ->
                    Tree.mapping()
                        .with("description", step.description())
                        .with("diff", step.diff())
                        .with("commands", Tree.texts(step.commands()))))
        .with("restarts", Tree.texts(preview.restarts()))
        .with("dryRun", Words.of(preview.dryRun()))
        .with(
            "obstacles",
            Tree.list(
                preview.obstacles(),
                obstacle ->
                    Tree.mapping()
                        .with("type", Words.of(obstacle.sort()))
                        .with("why", obstacle.sentence())
                        .with("diff", obstacle.diff())))
        .with("needsPerson", Tree.texts(preview.needsPerson()));
  }

  public static Tree outcome(FixOutcome outcome) {
    return Tree.mapping()
        .with("status", Words.of(outcome.status()))
        .with("summary", outcome.summary())
        .with("id", outcome.entry().map(Tree::of).orElse(Tree.none()))
        .with("diff", outcome.diff())
        .with("uncovered", Tree.list(outcome.uncovered(), JsonReport::finding));
  }

  public static Tree history(History history) {
    return HEADER
        .with(
            "entries",
            Tree.list(
                history.items(),
                item ->
                    Tree.mapping()
                        .with("id", item.id())
                        .with("time", item.time().toString())
                        .with("context", item.context())
                        .with("cause", item.purpose())
                        .with("title", item.title())
                        .with("subjects", Tree.texts(item.subjects()))
                        .with("risk", Words.of(item.risk()))
                        .with("state", Words.of(item.state()))
                        .with("steps", Tree.texts(item.steps()))
                        .with("canBeUndone", Tree.of(item.canBeUndone()))))
        .with("problems", Tree.texts(history.problems()));
  }
}
