package dev.gpumedic.view.report;

import dev.gpumedic.change.Change;
import dev.gpumedic.change.Fix;
import dev.gpumedic.change.HostChange;
import dev.gpumedic.change.Risk;
import dev.gpumedic.diagnosis.Clues;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.FailOnPolicy;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.spec.Layer;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.text.ShellWords;
import dev.gpumedic.view.text.AnsiStyle;
import dev.gpumedic.view.text.ReportLayout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The report for people: the cause first, then the evidence, what is affected, and the fix. */
public final class TextReport {
  private static final int MOST_OF_ONE_CAUSE = 3;
  private static final int MOST_QUOTES = 6;
  private static final int MOST_QUOTE_LINES = 4;
  private static final int MOST_COMMAND_LINES = 70;
  private static final int MOST_DIFF_LINES = 24;

  /** A later fix that is longer than this is only named, so that one fault fits on one screen. */
  private static final int SHORT_FIX_LINES = 7;

  private final Diagnosis diagnosis;
  private final FailOnPolicy gate;
  private final ReportLayout sheet;
  private final AnsiStyle paint;

  private TextReport(Diagnosis diagnosis, FailOnPolicy gate, ReportLayout sheet) {
    this.diagnosis = diagnosis;
    this.gate = gate;
    this.sheet = sheet;
    this.paint = sheet.paint();
  }

  public static String of(Diagnosis diagnosis, AnsiStyle paint) {
    return of(diagnosis, FailOnPolicy.DEFAULT, new ReportLayout(paint, ReportLayout.UNWRAPPED));
  }

  public static String of(Diagnosis diagnosis, FailOnPolicy gate, ReportLayout sheet) {
    new TextReport(diagnosis, gate, sheet).write();
    return sheet.toString();
  }

  private void write() {
    sheet.hanging(
        "", 0, Phrases.origin(diagnosis) + ": " + Phrases.overview(diagnosis), paint::faint);
    diagnosis.findings().stream()
        .collect(Collectors.groupingBy(Finding::id, LinkedHashMap::new, Collectors.toList()))
        .values()
        .forEach(this::findings);
    if (!diagnosis.unchecked().isEmpty()) {
      sheet.heading("Not checked");
      diagnosis
          .unchecked()
          .forEach(
              each ->
                  sheet.hanging(
                      "  - ",
                      4,
                      each.what() + ": " + each.why(),
                      each.failed() ? paint::yellow : paint::plain));
    }
    boolean healthy =
        diagnosis.findings().isEmpty()
            && !diagnosis.isIncomplete()
            && diagnosis.overview().unmatched().isEmpty()
            && diagnosis.overview().waitingPods() == 0;
    sheet.blank().hanging("", 0, Phrases.outcome(diagnosis), healthy ? paint::green : paint::bold);
    if (diagnosis.findings().isEmpty()) {
      sheet.paragraph(0, Phrases.checked(diagnosis));
    }
  }

  /** Two hundred pods that wait for like reasons would bury the other causes. */
  private void findings(List<Finding> ofOneCause) {
    ofOneCause.stream().limit(MOST_OF_ONE_CAUSE).forEach(this::finding);
    List<Finding> rest = ofOneCause.stream().skip(MOST_OF_ONE_CAUSE).toList();
    if (!rest.isEmpty()) {
      sheet.heading(Words.count(rest.size(), "more finding") + " of " + rest.get(0).id());
      sheet.row(
          "On", Phrases.refs(rest.stream().flatMap(each -> each.subjects().stream()).toList()));
      sheet.row("", "Diagnose one by name, or see all with -o markdown.", paint::faint);
    }
  }

  private void finding(Finding finding) {
    String mark = finding.severity().toString();
    String painted =
        switch (finding.severity()) {
          case ERROR -> paint.red(mark);
          case WARNING -> paint.yellow(mark);
          case ADVICE -> paint.cyan(mark);
        };
    sheet
        .blank()
        .hanging(
            painted + "  ",
            mark.length() + 2,
            (finding.isConfirmed() ? "" : "Likely: ") + finding.summary(),
            paint::bold);
    sheet.row(
        "Cause",
        finding.id()
            + ", "
            + finding.confidence()
            + (gate.ignores(finding) ? ", ignored" : "")
            + ", on "
            + Phrases.refs(finding.subjects()));
    if (!finding.isConfirmed()) {
      sheet.row("Could be", Words.list(finding.alternatives()));
    }
    if (!finding.isConfirmed()
        && isLive()
        && diagnosis.probes().stream().anyMatch(this::wasNotAskedFor)) {
      sheet.row(
          "Confirm",
          gpumedic(finding.fixes().get(0))
              + " diagnose "
              + finding.fixes().get(0).workstation().probeFlags(),
          paint::cyan);
    }
    chain(finding.chain());
    evidence(finding.evidence());
    sheet.rows("Differs", finding.differences());
    sheet.rows("Changed", finding.clues().changes());
    sheet.rows("Passed", finding.clues().checksInBrief());
    if (!finding.affected().isEmpty()) {
      sheet.row("Affects", Phrases.refs(finding.affected()));
    }
    if (!gate.ignores(finding)) {
      finding.fixes().forEach(fix -> fix(finding, fix));
      next(finding.clues());
    }
  }

  private void next(Clues clues) {
    if (isLive() && !clues.next().isEmpty()) {
      sheet.row("Next", "Look further").commands(clues.next());
    }
    clues
        .teach()
        .ifPresent(
            command ->
                sheet
                    .row(
                        "Teach",
                        "Start a playbook that recognises this error next time"
                            + (isLive() ? "" : " (add the same --from)"))
                    .commands(List.of(command)));
  }

  private void chain(Map<Layer, Verdict> chain) {
    if (chain.size() > 2) {
      sheet.painted(
          sheet.margin("Stack")
              + chain.entrySet().stream()
                  .map(link -> link(Words.of(link.getKey()), link.getValue()))
                  .collect(Collectors.joining("  ")));
    }
  }

  private String link(String layer, Verdict verdict) {
    return switch (verdict) {
      case PASSED -> paint.green("+ " + layer);
      case FAILED -> paint.red("x " + layer);
      case UNKNOWN, SKIPPED -> paint.faint("? " + layer);
    };
  }

  private void evidence(List<Quote> quotes) {
    List<String> rows = new ArrayList<>();
    quotes.stream()
        .limit(MOST_QUOTES)
        .forEach(
            quote ->
                rows.add(
                    quote.source()
                        + ": "
                        + quote
                            .text()
                            .lines()
                            .limit(MOST_QUOTE_LINES)
                            .collect(Collectors.joining("\n"))));
    if (quotes.size() > MOST_QUOTES) {
      rows.add("(" + (quotes.size() - MOST_QUOTES) + " more with -o json)");
    }
    sheet.rows("Seen", rows);
  }

  private void fix(Finding finding, Fix fix) {
    boolean first = fix.equals(finding.fixes().get(0));
    sheet.row(
        first ? "Fix" : "Or",
        fix.title() + " (" + Phrases.risk(fix.risk(), fix.decision(), fix.reach()) + ")");
    List<String> commands = onFirstHost(fix).commands();
    String command =
        gpumedic(fix)
            + " fix "
            + finding.id()
            + " "
            + ShellWords.quote(finding.subjects().get(0).toString())
            + (first && !fix.decision() ? "" : " --fix " + fix.id());
    if (!first && lines(commands) > SHORT_FIX_LINES) {
      fix.reach().warnings().forEach(warning -> sheet.row("", warning, paint::yellow));
      sheet.row(
          "",
          (isLive() ? "\"" + command + " --dry-run\"" : "-o markdown") + " shows it.",
          paint::faint);
      return;
    }
    fix.notes().forEach(note -> sheet.row("", note));
    if (first) {
      diff(fix.diff().lines().toList());
    }
    int shown = commands.size();
    while (shown > 1 && lines(commands.subList(0, shown)) > MOST_COMMAND_LINES) {
      shown = Math.min(shown - 1, MOST_COMMAND_LINES);
    }
    sheet.commands(commands.subList(0, shown));
    if (shown < commands.size()) {
      sheet.row(
          "",
          "(" + Words.count(commands.size() - shown, "more command") + " with -o markdown)",
          paint::faint);
    }
    if (fix.hosts().size() > 1) {
      sheet.row(
          "",
          "(the commands for "
              + Words.count(fix.hosts().size() - 1, "more node")
              + " with -o markdown)",
          paint::faint);
    }
    if (first && isLive() && fix.risk() != Risk.MANUAL) {
      sheet.row(
          "Apply",
          command + (fix.risk() == Risk.NODE ? " " + fix.workstation().probeFlags() : ""),
          paint::cyan);
    }
  }

  /** Each host has a script of its own, and forty of them would fill the terminal. */
  private static Fix onFirstHost(Fix fix) {
    List<String> first = fix.hosts().stream().limit(1).toList();
    List<Change> changes =
        fix.changes().stream()
            .filter(change -> !(change instanceof HostChange host) || first.contains(host.node()))
            .toList();
    return fix.withChanges(changes);
  }

  private void diff(List<String> lines) {
    lines.stream().limit(MOST_DIFF_LINES).forEach(line -> sheet.painted("    " + paint.diff(line)));
    if (lines.size() > MOST_DIFF_LINES) {
      sheet.row(
          "",
          "(" + Words.count(lines.size() - MOST_DIFF_LINES, "more line") + " with -o markdown)",
          paint::faint);
    }
  }

  private boolean wasNotAskedFor(Need probe) {
    return diagnosis
        .snapshot()
        .whyUnread(probe)
        .filter(why -> why.reason() == Unread.Reason.NOT_ASKED)
        .isPresent();
  }

  /** With the user's connection flags, so that a pasted command reaches the same cluster. */
  private static String gpumedic(Fix fix) {
    return fix.workstation().using("gpumedic").kubectl();
  }

  private boolean isLive() {
    return diagnosis.origin().sort() == EvidenceSource.Origin.Sort.LIVE;
  }

  private static long lines(List<String> commands) {
    return commands.stream().flatMap(String::lines).count();
  }
}
