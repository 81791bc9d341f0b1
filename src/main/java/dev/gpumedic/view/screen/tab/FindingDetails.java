package dev.gpumedic.view.screen.tab;

import dev.gpumedic.assistant.Assistant;
import dev.gpumedic.assistant.TrackedFinding;
import dev.gpumedic.change.Fix;
import dev.gpumedic.change.Risk;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.view.screen.widget.Line;
import dev.gpumedic.view.screen.widget.PaneLayout;
import dev.gpumedic.view.screen.widget.Symbols;
import dev.gpumedic.view.screen.widget.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One finding. However small the pane, its first screenful runs from the cause to the fix. */
final class FindingDetails {
  private static final int CHANGES_SHOWN = 6;

  private final Assistant assistant;
  private final TrackedFinding tracked;
  private final Finding finding;
  private final int width;

  FindingDetails(Assistant assistant, TrackedFinding tracked, int width) {
    this.assistant = assistant;
    this.tracked = tracked;
    this.finding = tracked.finding();
    this.width = width;
  }

  List<Line> lines(int height) {
    List<Line> seen =
        new PaneLayout(width)
            .field(
                "Seen",
                finding.evidence().stream()
                    .flatMap(quote -> Symbols.quote(quote).stream())
                    .toList())
            .lines();
    List<Line> differs =
        new PaneLayout(width)
            .field("Changed", finding.clues().changes().stream().map(Line::of).toList())
            .field("Differs", finding.differences().stream().map(Line::of).toList())
            .lines();
    boolean roomy =
        head(true).size() + seen.size() + differs.size() + answer(true).size() <= height;
    List<Line> head = head(roomy);
    List<Line> answer = answer(roomy);
    int room = height - head.size() - answer.size();
    List<Line> someDiffers = clipped(differs, Math.max(1, Math.max(room / 3, room - seen.size())));
    List<Line> someSeen = clipped(seen, Math.max(1, room - someDiffers.size()));
    PaneLayout rest = new PaneLayout(width);
    rest.lines()
        .addAll(Stream.of(head, someSeen, someDiffers, answer).flatMap(List::stream).toList());
    rest.gap()
        .field("Where", Symbols.names(finding.subjects()))
        .field("Affects", Symbols.names(finding.affected()))
        .field("Why", finding.cause().explanation());
    rest.gap().lines().addAll(someSeen.size() < seen.size() ? seen : List.of());
    rest.lines().addAll(someDiffers.size() < differs.size() ? differs : List.of());
    rest.gap()
        .field(
            "Passed",
            finding.clues().checks().stream()
                .map(check -> Symbols.of(Verdict.PASSED).add(" " + check))
                .toList());
    rest.gap().field("Next", Symbols.commands(finding.clues().next()));
    rest.gap().field("Could be", roomy ? List.of() : alternatives());
    Fix fix = finding.fixes().get(0);
    // This is laid out for every frame, and a fix for a whole pool has hundreds of changes.
    Fix sample = fix.withChanges(fix.changes().stream().limit(CHANGES_SHOWN).toList());
    rest.gap().field("Note", String.join("\n", fix.notes()));
    rest.gap().field("Changes", Symbols.diff(Redaction.diff(sample.diff())));
    if (fix.risk() != Risk.NODE) {
      rest.gap().field("Commands", Symbols.commands(sample.commands()));
    }
    if (fix.changes().size() > CHANGES_SHOWN) {
      rest.field("", Symbols.key("f", "shows all " + fix.changes().size() + " changes."));
    }
    return rest.trimmed();
  }

  private List<Line> head(boolean airy) {
    PaneLayout layout = new PaneLayout(width).text(finding.summary(), Tone.STRONG);
    if (airy) {
      layout.gap();
    }
    if (!tracked.chain().isEmpty()) {
      layout.add(Symbols.chain(tracked.chain(), Symbols.pods(finding.affected()), layout.width()));
    }
    return (airy ? layout.gap() : layout).lines();
  }

  private List<Line> answer(boolean whole) {
    PaneLayout layout = new PaneLayout(width);
    if (!finding.isConfirmed()) {
      boolean settles =
          assistant.mode().whyNoProbe().isEmpty()
              && finding
                  .traces()
                  .get(0)
                  .allSteps()
                  .anyMatch(step -> step.lacks().needs().stream().anyMatch(Need::probes));
      Line hint = settles ? Symbols.key("p", "looks at the node.") : Line.EMPTY;
      List<String> ids = finding.alternatives();
      Line brief =
          Line.of(
                  ids.size() < 3
                      ? String.join(" or ", ids)
                      : ids.get(0) + " or " + (ids.size() - 1) + " more")
              .add(".  ")
              .add(hint);
      layout.field(
          "Could be",
          whole
              ? Stream.concat(alternatives().stream(), Stream.of(hint).filter(unused -> settles))
                  .toList()
              : List.of(brief));
    }
    return layout
        .field(
            "Fix",
            finding.fixes().stream()
                .map(
                    fix ->
                        Line.of(fix.title())
                            .add(" (", Tone.FAINT)
                            .add(Symbols.of(fix.risk(), fix.decision(), fix.reach()))
                            .add(")", Tone.FAINT))
                .toList())
        .field(
            "Teach",
            finding.clues().teach().stream()
                .map(
                    unused ->
                        Symbols.key("t", "starts a playbook that knows this error next time."))
                .toList())
        .lines();
  }

  private List<Line> alternatives() {
    return finding.alternatives().stream()
        .flatMap(id -> assistant.knowledge().flatMap(known -> known.cause(id)).stream())
        .map(cause -> Line.of(cause.title()).add("  " + cause.name(), Tone.FAINT))
        .toList();
  }

  private List<Line> clipped(List<Line> lines, int rows) {
    if (lines.size() <= rows) {
      return lines;
    }
    List<Line> kept = new ArrayList<>(lines.subList(0, rows));
    kept.set(rows - 1, kept.get(rows - 1).add(" …", Tone.FAINT).cut(width));
    return kept;
  }
}
