package dev.gpumedic.view.screen.page;

import dev.gpumedic.assistant.RankRow;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.view.screen.widget.KeyBinding;
import dev.gpumedic.view.screen.widget.Line;
import dev.gpumedic.view.screen.widget.ListView;
import dev.gpumedic.view.screen.widget.PaneLayout;
import dev.gpumedic.view.screen.widget.Tone;
import java.util.List;
import java.util.Optional;

/** The pods of a job, with the one that failed first on top. */
final class RanksView extends ListView<RankRow> {
  private final RowActions actions;
  private final List<RankRow> ranks;

  RanksView(RowActions actions, List<RankRow> ranks) {
    this.actions = actions;
    this.ranks = ranks;
  }

  @Override
  public String title() {
    return "Ranks";
  }

  @Override
  public List<RankRow> rows() {
    return ranks;
  }

  @Override
  public Object key(RankRow row) {
    return row.pod();
  }

  @Override
  public List<String> headings(int width) {
    return List.of("", "POD", "NODE", "STATE", "LAST WORDS");
  }

  @Override
  public List<Line> cells(RankRow row, int width) {
    return List.of(
        Line.of(row.first() ? "first" : "", Tone.WARN),
        Line.of(row.pod().name()).cut(width / 3),
        Line.of(row.node()).cut(width / 5),
        Line.of(row.state()),
        Line.of(
            row.message().orElseGet(() -> lastWords(row)), row.first() ? Tone.STRONG : Tone.FAINT));
  }

  @Override
  public int stretching(int width) {
    return 4;
  }

  @Override
  public List<Line> nothing(int width) {
    return List.of(Line.of("The job has no pods left.", Tone.FAINT));
  }

  @Override
  public String words(RankRow row) {
    return String.join(" ", row.pod().name(), row.node(), row.state(), lastWords(row));
  }

  @Override
  public Optional<Line> detailTitle(RankRow row) {
    return Optional.of(Line.of(row.pod().name(), Tone.STRONG));
  }

  @Override
  public List<Line> details(RankRow row, int width, int height) {
    return new PaneLayout(width).field("Said", lastWords(row)).lines();
  }

  @Override
  public List<KeyBinding> actions(RankRow row) {
    List<Ref> pod = List.of(row.pod());
    return List.of(
        actions.logs(pod, row.lastWords().stream().toList()),
        actions.shell(pod),
        actions.yaml(pod));
  }

  private static String lastWords(RankRow row) {
    return row.lastWords().map(Quote::text).orElse("(not read, or empty)");
  }
}
