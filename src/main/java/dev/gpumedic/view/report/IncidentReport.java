package dev.gpumedic.view.report;

import dev.gpumedic.assistant.Incident;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.view.text.Markdown;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** An incident in Markdown: symptom and cause, what was done, how it came out, and what is left. */
public final class IncidentReport {
  private IncidentReport() {}

  public static String of(Incident incident) {
    if (incident.past().isEmpty() && incident.acts().isEmpty()) {
      return MarkdownReport.of(incident.now(), incident.gate());
    }
    StringBuilder page =
        new StringBuilder(
            "# Incident on " + Markdown.text(Phrases.origin(incident.now())) + "\n\n");
    incident.past().forEach(past -> past(past, page));
    incident.acts().forEach(act -> act(act, page));
    return MarkdownReport.standing(
        incident.now(), incident.gate(), page.append("## How it stands now\n\n"));
  }

  private static void past(Incident.Past past, StringBuilder page) {
    Finding finding = past.finding();
    page.append(past.resolved().isPresent() ? "## Resolved: " : "## Found earlier: ")
        .append(Markdown.text(finding.summary()))
        .append("\n\n");
    MarkdownReport.sentences(
        "Began", past.arrived().stream().map(IncidentReport::time).toList(), page);
    MarkdownReport.codes("Affected", finding.affected(), page);
    page.append(
        "- **Cause:** %s, %s\n".formatted(Markdown.code(finding.id()), finding.confidence()));
    MarkdownReport.codes("Could be", finding.alternatives(), page);
    MarkdownReport.codes("Subjects", finding.subjects(), page);
    MarkdownReport.sentences("Why", List.of(finding.cause().explanation()), page);
    MarkdownReport.sentences("Differed", finding.differences(), page);
    MarkdownReport.sentences(
        "Resolved",
        past.resolved().stream()
            .map(when -> time(when) + ", when a diagnosis no longer found it")
            .toList(),
        page);
    MarkdownReport.evidence(finding, page);
  }

  private static void act(Incident.Act act, StringBuilder page) {
    page.append(act.check() ? "## Check: " : "## Change: ")
        .append(Markdown.text(act.title()))
        .append("\n\n");
    MarkdownReport.sentences("When", List.of(time(act.time())), page);
    MarkdownReport.codes("For", act.purpose().isEmpty() ? List.of() : List.of(act.purpose()), page);
    MarkdownReport.codes("Subjects", act.subjects(), page);
    MarkdownReport.sentences("Step", act.steps(), page);
    MarkdownReport.sentences("Outcome", List.of(act.outcome()), page);
    MarkdownReport.codes("Journal entry", act.entry().stream().toList(), page);
    page.append('\n').append(act.diff().isEmpty() ? "" : Markdown.block("diff", act.diff()));
  }

  private static String time(Instant when) {
    return when.truncatedTo(ChronoUnit.SECONDS).toString();
  }
}
