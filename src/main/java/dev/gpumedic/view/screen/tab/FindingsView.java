package dev.gpumedic.view.screen.tab;

import dev.gpumedic.assistant.NamedObjects;
import dev.gpumedic.assistant.TrackedFinding;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.support.Words;
import dev.gpumedic.view.screen.page.RowActions;
import dev.gpumedic.view.screen.page.ScreenContext;
import dev.gpumedic.view.screen.widget.Frame;
import dev.gpumedic.view.screen.widget.KeyBinding;
import dev.gpumedic.view.screen.widget.Line;
import dev.gpumedic.view.screen.widget.ListView;
import dev.gpumedic.view.screen.widget.PaneLayout;
import dev.gpumedic.view.screen.widget.Symbols;
import dev.gpumedic.view.screen.widget.Tone;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What is broken, why, and what to do. One more row says what was checked and what was not. */
public final class FindingsView extends ListView<Optional<TrackedFinding>> {
  private static final Duration NEW_FOR = Duration.ofMinutes(2);

  /** The cursor, a severity and the gap after it. */
  private static final int LABEL = 10;

  private static final int LEAST_PLACE = 6;

  private final ScreenContext screen;
  private final RowActions actions;

  public FindingsView(ScreenContext screen) {
    this.screen = screen;
    this.actions = new RowActions(screen);
  }

  @Override
  public String title() {
    return "Findings";
  }

  @Override
  public Line count() {
    List<Finding> findings =
        screen.board().map(board -> board.diagnosis().findings()).orElse(List.of());
    return findings.isEmpty()
        ? Line.EMPTY
        : Line.of(" (" + findings.size() + ")", Tone.of(findings.get(0).severity()));
  }

  @Override
  public List<Optional<TrackedFinding>> rows() {
    return screen
        .board()
        .map(
            board -> {
              List<Optional<TrackedFinding>> rows =
                  new ArrayList<>(board.sightings().stream().map(Optional::of).toList());
              rows.add(
                  CoverageDetails.isWell(board.diagnosis())
                      ? 0
                      : board.diagnosis().findings().size(),
                  Optional.empty());
              return rows;
            })
        .orElse(List.of());
  }

  /** The row of a healthy cluster gives way to the first finding that arrives. */
  @Override
  public Object key(Optional<TrackedFinding> row) {
    return row.<Object>map(TrackedFinding::id).orElseGet(() -> CoverageDetails.isWell(diagnosis()));
  }

  @Override
  public int stretching(int width) {
    return width < Frame.WIDE ? 1 : 3;
  }

  @Override
  public int listRoom(int height) {
    return height / 3;
  }

  @Override
  public List<Line> cells(Optional<TrackedFinding> row, int width) {
    if (row.isEmpty()) {
      return cells(
          CoverageDetails.label(diagnosis()),
          CoverageDetails.headline(diagnosis()),
          "",
          List.of(),
          width);
    }
    TrackedFinding tracked = row.get();
    Finding finding = tracked.finding();
    String place =
        finding.subjects().size() == 1
            ? finding.subjects().get(0).name()
            : Symbols.tally(finding.subjects());
    String title = finding.cause().title();
    if (tracked.resolved().isPresent()) {
      return cells(
          Line.of("RESOLVED", Tone.GOOD),
          Line.of(title, Tone.FAINT),
          place,
          List.of(Line.of(ago(tracked.resolved().get()), Tone.FAINT)),
          width);
    }
    boolean isNew =
        tracked
            .arrived()
            .filter(time -> time.plus(NEW_FOR).isAfter(screen.assistant().now()))
            .isPresent();
    return cells(
        screen.board().orElseThrow().gate().ignores(finding)
            ? Line.of("IGNORED", Tone.FAINT)
            : Symbols.of(finding.severity()).add(finding.isConfirmed() ? "" : "?", Tone.WARN),
        isNew ? Line.of("new", Tone.BADGE).add(" " + title) : Line.of(title),
        place,
        Stream.of(
                finding.isConfirmed() ? Line.EMPTY : confidence(finding),
                Line.of(Symbols.tally(Symbols.pods(finding.affected())), Tone.FAINT))
            .filter(note -> note.width() > 0)
            .toList(),
        width);
  }

  /** The title never gives way. The place takes what is left, and then each note that fits. */
  private static List<Line> cells(
      Line label, Line title, String place, List<Line> notes, int width) {
    Line where = Line.of(place, Tone.STRONG);
    if (width >= Frame.WIDE) {
      return List.of(label, title, where.cut(width / 4), Line.join(notes, Line.blank(2)));
    }
    int room = width - LABEL;
    Line line = title.add("  ").add(where);
    for (Line note : notes) {
      Line longer = line.add("  ").add(note);
      line = longer.width() <= room ? longer : line;
    }
    return List.of(label, line.width() > room && title.width() + LEAST_PLACE > room ? title : line);
  }

  @Override
  public List<Line> nothing(int width) {
    return screen.unread(width);
  }

  @Override
  public String words(Optional<TrackedFinding> row) {
    return row.map(TrackedFinding::finding)
        .map(
            finding ->
                String.join(
                    " ",
                    finding.severity().name(),
                    finding.id(),
                    finding.cause().title(),
                    finding.summary(),
                    finding.confidence(),
                    NamedObjects.by(finding).toString()))
        .orElse("");
  }

  @Override
  public Optional<Line> detailTitle(Optional<TrackedFinding> row) {
    return Optional.of(
        row.map(
                tracked ->
                    Line.of(tracked.finding().id() + "  ", Tone.STRONG)
                        .add(
                            tracked.resolved().isPresent()
                                ? Line.of("resolved", Tone.GOOD)
                                : confidence(tracked.finding())))
            .orElse(Line.of("What was checked", Tone.STRONG)));
  }

  @Override
  public List<Line> details(Optional<TrackedFinding> row, int width, int height) {
    if (row.isEmpty()) {
      return CoverageDetails.details(diagnosis(), width);
    }
    TrackedFinding tracked = row.get();
    if (tracked.resolved().isPresent()) {
      return new PaneLayout(width)
          .add(
              Symbols.of(Verdict.PASSED)
                  .add(" Resolved " + ago(tracked.resolved().get()), Tone.STRONG))
          .gap()
          .field("Was", tracked.finding().summary())
          .field("Where", Symbols.names(tracked.finding().subjects()))
          .lines();
    }
    return new FindingDetails(screen.assistant(), tracked, width).lines(height);
  }

  @Override
  public List<KeyBinding> actions(Optional<TrackedFinding> row) {
    if (row.isEmpty()) {
      return diagnosis().probes().isEmpty()
          ? List.of()
          : List.of(actions.probe(diagnosis().traces(), List.of()));
    }
    Finding finding = row.get().finding();
    List<Ref> about = NamedObjects.by(finding);
    if (row.get().resolved().isPresent()) {
      return List.of(actions.logs(about, List.of()), actions.yaml(about));
    }
    List<KeyBinding> bindings =
        new ArrayList<>(
            List.of(
                actions.steps(
                    finding.traces().get(0).playbook(), finding.traces().get(0).subject()),
                actions.probe(finding.traces(), about)));
    actions.ranks(finding).ifPresent(bindings::add);
    bindings.addAll(actions.fix(diagnosis(), List.of(finding)));
    finding.clues().teach().ifPresent(unused -> bindings.add(actions.teach(finding)));
    bindings.addAll(
        List.of(
            actions.logs(about, finding.evidence()),
            actions.shell(about),
            actions.yaml(about),
            actions.copy(
                "the fix's commands", () -> String.join("\n", finding.fixes().get(0).commands()))));
    return bindings;
  }

  private Diagnosis diagnosis() {
    return screen.board().orElseThrow().diagnosis();
  }

  private String ago(Instant time) {
    return Words.age(Duration.between(time, screen.assistant().now())) + " ago";
  }

  private static Line confidence(Finding finding) {
    return Line.of(finding.confidence(), finding.isConfirmed() ? Tone.FAINT : Tone.WARN);
  }
}
