package dev.gpumedic.view.screen;

import dev.gpumedic.assistant.Named;
import dev.gpumedic.assistant.Sighting;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Ref;
import dev.gpumedic.evidence.Words;
import dev.gpumedic.playbook.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What is broken, why, and what to do. One more row says what was checked and what was not. */
final class FindingsView extends ListView<Optional<Sighting>> {
  private static final Duration NEW_FOR = Duration.ofMinutes(2);

  private final Desk desk;
  private final Actions actions;

  FindingsView(Desk desk) {
    this.desk = desk;
    this.actions = new Actions(desk);
  }

  @Override
  public String title() {
    return "Findings";
  }

  @Override
  public Line count() {
    List<Finding> findings =
        desk.board().map(board -> board.diagnosis().findings()).orElse(List.of());
    return findings.isEmpty()
        ? Line.EMPTY
        : Line.of(" (" + findings.size() + ")", Tone.of(findings.get(0).severity()));
  }

  @Override
  List<Optional<Sighting>> rows() {
    return desk.board()
        .map(
            board -> {
              List<Optional<Sighting>> rows =
                  new ArrayList<>(board.sightings().stream().map(Optional::of).toList());
              rows.add(
                  Coverage.isWell(board.diagnosis()) ? 0 : board.diagnosis().findings().size(),
                  Optional.empty());
              return rows;
            })
        .orElse(List.of());
  }

  /** The row of a healthy cluster gives way to the first finding that arrives. */
  @Override
  Object key(Optional<Sighting> row) {
    return row.<Object>map(Sighting::id).orElseGet(() -> Coverage.isWell(diagnosis()));
  }

  @Override
  int stretching(int width) {
    return 1;
  }

  @Override
  int listRoom(int height) {
    return height / 3;
  }

  @Override
  List<Line> cells(Optional<Sighting> row, int width) {
    if (row.isEmpty()) {
      return List.of(
          Coverage.label(diagnosis()), Coverage.headline(diagnosis()), Line.EMPTY, Line.EMPTY);
    }
    Sighting sighting = row.get();
    Finding finding = sighting.finding();
    String place =
        finding.subjects().size() == 1
            ? finding.subjects().get(0).name()
            : Marks.tally(finding.subjects());
    Line what =
        Line.of(Line.of(place).cut(width / 4).text(), Tone.STRONG)
            .add(": " + finding.cause().title());
    if (sighting.resolved().isPresent()) {
      return List.of(
          Line.of("RESOLVED", Tone.GOOD),
          what.in(Tone.FAINT),
          Line.of(ago(sighting.resolved().get()), Tone.FAINT),
          Line.EMPTY);
    }
    boolean isNew =
        sighting
            .arrived()
            .filter(time -> time.plus(NEW_FOR).isAfter(desk.assistant().now()))
            .isPresent();

    return List.of(
        desk.board().orElseThrow().gate().ignores(finding)
            ? Line.of("IGNORED", Tone.FAINT)
            : Marks.of(finding.severity()),
        isNew ? Line.of("new", Tone.BADGE).add(" ").add(what) : what,
        width < Frame.WIDE && finding.isConfirmed() ? Line.EMPTY : confidence(finding),
        Line.of(Marks.tally(Marks.pods(finding.affected())), Tone.FAINT));
  }

  @Override
  List<Line> nothing(int width) {
    return desk.unread(width);
  }

  @Override
  String words(Optional<Sighting> row) {
    return row.map(Sighting::finding)
        .map(
            finding ->
                String.join(
                    " ",
                    finding.severity().name(),
                    finding.id(),
                    finding.cause().title(),
                    finding.summary(),
                    finding.confidence(),
                    Named.by(finding).toString()))
        .orElse("");
  }

  @Override
  Optional<Line> detailTitle(Optional<Sighting> row) {
    return Optional.of(
        row.map(
                sighting ->
                    Line.of(sighting.finding().id() + "  ", Tone.STRONG)
                        .add(
                            sighting.resolved().isPresent()
                                ? Line.of("resolved", Tone.GOOD)
                                : confidence(sighting.finding())))
            .orElse(Line.of("What was checked", Tone.STRONG)));
  }

  @Override
  List<Line> details(Optional<Sighting> row, int width, int height) {
    if (row.isEmpty()) {
      return Coverage.details(diagnosis(), width);
    }
    Sighting sighting = row.get();
    if (sighting.resolved().isPresent()) {
      return new Layout(width)
          .add(
              Marks.of(Verdict.PASSED)
                  .add(" Resolved " + ago(sighting.resolved().get()), Tone.STRONG))
          .gap()
          .field("Was", sighting.finding().summary())
          .field("Where", Marks.names(sighting.finding().subjects()))
          .lines();
    }
    return new FindingDetails(desk.assistant(), sighting, width).lines(height);
  }

  @Override
  List<Binding> actions(Optional<Sighting> row) {
    if (row.isEmpty()) {
      return diagnosis().probes().isEmpty()
          ? List.of()
          : List.of(actions.probe(diagnosis().traces(), List.of()));
    }
    Finding finding = row.get().finding();
    List<Ref> about = Named.by(finding);
    if (row.get().resolved().isPresent()) {
      return List.of(actions.logs(about, List.of()), actions.yaml(about));
    }
    List<Binding> bindings =
        new ArrayList<>(
            List.of(
                actions.steps(
                    finding.traces().get(0).playbook(), finding.traces().get(0).subject()),
                actions.probe(finding.traces(), about)));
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
    return desk.board().orElseThrow().diagnosis();
  }

  private String ago(Instant time) {
    return Words.age(Duration.between(time, desk.assistant().now())) + " ago";
  }

  private static Line confidence(Finding finding) {
    return Line.of(finding.confidence(), finding.isConfirmed() ? Tone.FAINT : Tone.WARN);
  }
}
