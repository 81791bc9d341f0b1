package dev.gpumedic.view.screen.page;

import dev.gpumedic.assistant.Walk;
import dev.gpumedic.assistant.WalkStep;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.spec.Playbook;
import dev.gpumedic.support.Words;
import dev.gpumedic.view.screen.widget.Frame;
import dev.gpumedic.view.screen.widget.KeyBinding;
import dev.gpumedic.view.screen.widget.LatestAnswer;
import dev.gpumedic.view.screen.widget.Line;
import dev.gpumedic.view.screen.widget.ListView;
import dev.gpumedic.view.screen.widget.PaneLayout;
import dev.gpumedic.view.screen.widget.Symbols;
import dev.gpumedic.view.screen.widget.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** One playbook on one target: each step with its verdict, its evidence and its command. */
public final class StepsView extends ListView<WalkStep> {
  private final ScreenContext screen;
  private final RowActions actions;
  private final Playbook playbook;
  private final Ref target;
  private final LatestAnswer<Walk> answer;
  private Optional<Walk> walk = Optional.empty();
  private boolean all;

  public StepsView(ScreenContext screen, Playbook playbook, Ref target) {
    this.screen = screen;
    this.actions = new RowActions(screen);
    this.playbook = playbook;
    this.target = target;
    this.answer = new LatestAnswer<>(() -> screen.assistant().walk(playbook, target));
  }

  @Override
  public String title() {
    return playbook.name() + " on " + target.name();
  }

  @Override
  public void catchUp() {
    walk = screen.board().flatMap(answer::value);
  }

  @Override
  public List<WalkStep> rows() {
    return walk.stream()
        .flatMap(each -> each.checks().stream())
        .filter(check -> all || check.verdict() != Verdict.SKIPPED)
        .toList();
  }

  @Override
  public Object key(WalkStep row) {
    return row.place();
  }

  /** The step that decides it. */
  @Override
  public int firstChoice(List<WalkStep> rows) {
    return IntStream.range(0, rows.size())
        .filter(index -> !rows.get(index).heading() && rows.get(index).verdict() == Verdict.FAILED)
        .reduce((first, last) -> last)
        .orElse(0);
  }

  @Override
  public int stretching(int width) {
    return width < Frame.WIDE ? 0 : 2;
  }

  @Override
  public int listRoom(int height) {
    return Math.max(height / 2, height - 16);
  }

  @Override
  public List<Line> cells(WalkStep row, int width) {
    Line lead = Line.blank(2 * row.depth()).add(Symbols.of(row.verdict())).add(" ");
    Line text =
        row.heading()
            ? Line.of(row.question(), Tone.STRONG)
                .add(row.subject().equals(target) ? "" : " on " + row.subject(), Tone.FAINT)
            : Line.of(row.question(), row.verdict() == Verdict.SKIPPED ? Tone.FAINT : Tone.PLAIN);
    Line layer = Line.of(row.layer().map(Words::of).orElse(""), Tone.FAINT);
    if (width < Frame.WIDE) {
      return List.of(lead.add(text), layer);
    }
    return List.of(
        lead.add(text).fit(width / 2),
        layer,
        Line.of(row.evidence().stream().findFirst().map(Quote::text).orElse(""), Tone.FAINT));
  }

  @Override
  public List<Line> nothing(int width) {
    return walk.map(done -> new PaneLayout(width).text(done.withoutCause(), Tone.PLAIN).lines())
        .orElseGet(() -> screen.waiting(answer.failure(), "Running the playbook", width));
  }

  @Override
  public String words(WalkStep row) {
    return String.join(
        " ",
        row.question(),
        Words.of(row.verdict()),
        row.layer().map(Words::of).orElse(""),
        row.evidence().toString());
  }

  @Override
  public Optional<Line> detailTitle(WalkStep row) {
    return Optional.of(
        Symbols.of(row.verdict())
            .add(
                " "
                    + (row.verdict() == Verdict.SKIPPED
                        ? "does not apply"
                        : Words.of(row.verdict())),
                Tone.STRONG)
            .add(" on " + row.subject(), Tone.FAINT));
  }

  @Override
  public List<Line> details(WalkStep row, int width, int height) {
    PaneLayout layout =
        new PaneLayout(width)
            .text(
                row.heading()
                    ? "The steps of the playbook " + row.question() + " follow."
                    : row.question(),
                Tone.STRONG);
    layout.field(
        "Seen", row.evidence().stream().flatMap(quote -> Symbols.quote(quote).stream()).toList());
    boolean probes =
        row.lacks().stream().anyMatch(Need::probes)
            && screen.assistant().mode().whyNoProbe().isEmpty();
    layout.field(
        "Needs",
        row.gaps().stream()
            .map(
                gap ->
                    Line.of(gap)
                        .add(
                            probes
                                ? Line.of(".  ").add(Symbols.key("p", "looks there."))
                                : Line.EMPTY))
            .toList());
    layout.field("By hand", Symbols.commands(List.of(row.byHand()))).gap();
    Walk done = walk.orElseThrow();
    layout.field("Cause", done.diagnosis().findings().stream().map(Symbols::finding).toList());
    if (done.diagnosis().findings().isEmpty()) {
      layout.field("Result", done.withoutCause());
    }
    layout
        .gap()
        .field(
            "Tests for",
            row.tests().stream()
                .map(cause -> Line.of(cause.title() + ". ").add(cause.explanation(), Tone.FAINT))
                .toList());
    return layout.trimmed();
  }

  @Override
  public List<KeyBinding> actions(WalkStep row) {
    Diagnosis diagnosis = walk.orElseThrow().diagnosis();
    List<Ref> about = List.of(row.subject());
    List<KeyBinding> bindings = new ArrayList<>(List.of(actions.probe(diagnosis.traces(), about)));
    bindings.addAll(actions.fix(diagnosis, diagnosis.findings()));
    if (!row.byHand().isEmpty()) {
      bindings.add(actions.copy("the step's command", row::byHand));
    }
    bindings.addAll(
        List.of(
            actions.logs(about, row.evidence()),
            actions.shell(about),
            actions.yaml(about),
            KeyBinding.of(
                "a",
                all ? "fewer" : "all",
                "Show or hide the steps that do not apply",
                () -> all = !all)));
    return bindings;
  }
}
