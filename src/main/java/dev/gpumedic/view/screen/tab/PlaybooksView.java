package dev.gpumedic.view.screen.tab;

import dev.gpumedic.assistant.PlaybookWalker;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.playbook.spec.Playbook;
import dev.gpumedic.playbook.spec.Step;
import dev.gpumedic.view.screen.page.ScreenContext;
import dev.gpumedic.view.screen.page.StepsView;
import dev.gpumedic.view.screen.widget.Frame;
import dev.gpumedic.view.screen.widget.KeyBinding;
import dev.gpumedic.view.screen.widget.Line;
import dev.gpumedic.view.screen.widget.ListView;
import dev.gpumedic.view.screen.widget.PaneLayout;
import dev.gpumedic.view.screen.widget.Tone;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The playbooks, any of which can be run on a target. */
public final class PlaybooksView extends ListView<Playbook> {
  private final ScreenContext screen;

  public PlaybooksView(ScreenContext screen) {
    this.screen = screen;
  }

  @Override
  public String title() {
    return "Playbooks";
  }

  @Override
  public List<Playbook> rows() {
    return screen.assistant().knowledge().map(PlaybookWalker::offered).orElse(List.of());
  }

  @Override
  public Object key(Playbook row) {
    return row.name();
  }

  @Override
  public List<String> headings(int width) {
    return List.of("PLAYBOOK", "NOW", width < Frame.WIDE ? "" : "FOR", "SYMPTOM");
  }

  @Override
  public int stretching(int width) {
    return 3;
  }

  @Override
  public int listRoom(int height) {
    return height * 3 / 5;
  }

  @Override
  public List<Line> cells(Playbook row, int width) {
    int found = troubled(row).size();
    return List.of(
        Line.of(row.name(), Tone.STRONG),
        found == 0 ? Line.EMPTY : Line.of("✗ " + found, Tone.BAD),
        Line.of(width < Frame.WIDE ? "" : row.kind().text(), Tone.FAINT),
        Line.of(row.title()));
  }

  @Override
  public List<Line> nothing(int width) {
    return screen.unread(width);
  }

  @Override
  public String words(Playbook row) {
    return String.join(" ", row.name(), row.title(), row.kind().text());
  }

  @Override
  public Optional<Line> detailTitle(Playbook row) {
    return Optional.of(Line.of(row.title(), Tone.STRONG));
  }

  @Override
  public List<Line> details(Playbook row, int width, int height) {
    PaneLayout layout = new PaneLayout(width);
    for (int index = 0; index < row.steps().size(); index++) {
      Step step = row.steps().get(index);
      Line text =
          step.ask().isGiven()
              ? Line.of(step.ask().text().replaceAll("\\{\\{.*?}}", "…"))
              : Line.of("follow ", Tone.FAINT)
                  .add(step.follow().text())
                  .add(
                      screen
                          .assistant()
                          .knowledge()
                          .flatMap(known -> known.playbook(step.follow().text()))
                          .map(next -> ": " + next.title())
                          .orElse(""),
                      Tone.FAINT);
      layout.hanging(Line.of("%2d  ".formatted(index + 1), Tone.FAINT), List.of(text));
    }
    return layout.lines();
  }

  @Override
  public List<KeyBinding> actions(Playbook row) {
    return List.of(
        KeyBinding.of(
            "enter → l",
            "run",
            "Choose a target, and run the playbook on it",
            () ->
                screen.openAfter(
                    screen.assistant().targets(row),
                    targets -> {
                      Set<Ref> troubled = troubled(row);
                      screen.pick(
                          "Target of " + row.name(),
                          targets,
                          ref ->
                              List.of(
                                  Line.of(ref.toString()),
                                  Line.of(
                                      troubled.contains(ref) ? "✗ has a finding" : "", Tone.BAD)),
                          target -> screen.open(new StepsView(screen, row, target)));
                    })));
  }

  private Set<Ref> troubled(Playbook playbook) {
    return screen.board().stream()
        .flatMap(board -> board.diagnosis().traces().stream())
        .filter(
            trace -> trace.playbook().name().equals(playbook.name()) && !trace.leads().isEmpty())
        .map(Trace::subject)
        .collect(Collectors.toSet());
  }
}
