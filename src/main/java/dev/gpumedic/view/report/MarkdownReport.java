package dev.gpumedic.view.report;

import dev.gpumedic.change.Fix;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.FailOnPolicy;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.view.text.Markdown;
import java.util.List;
import java.util.stream.Collectors;

/** The report for a ticket or an incident's record. Nothing is cut short in it. */
public final class MarkdownReport {
  private MarkdownReport() {}

  public static String of(Diagnosis diagnosis) {
    return of(diagnosis, FailOnPolicy.DEFAULT);
  }

  public static String of(Diagnosis diagnosis, FailOnPolicy gate) {
    StringBuilder page =
        new StringBuilder(
            "# Accelerator diagnosis of " + Markdown.text(Phrases.origin(diagnosis)) + "\n\n");
    return standing(diagnosis, gate, page);
  }

  /** Ends the page with how the cluster stands. */
  static String standing(Diagnosis diagnosis, FailOnPolicy gate, StringBuilder page) {
    page.append(diagnosis.snapshot().now().truncatedTo(java.time.temporal.ChronoUnit.SECONDS))
        .append(": ")
        .append(Phrases.overview(diagnosis))
        .append(". **")
        .append(Phrases.outcome(diagnosis))
        .append("**\n\n");
    diagnosis.findings().forEach(finding -> finding(finding, gate, page));
    if (!diagnosis.unchecked().isEmpty()) {
      page.append("## Not checked\n\n");
      diagnosis
          .unchecked()
          .forEach(
              each ->
                  page.append("- ")
                      .append(Markdown.text(each.what() + ": " + each.why()))
                      .append('\n'));
    }
    return page.toString().stripTrailing() + "\n";
  }

  private static void finding(Finding finding, FailOnPolicy gate, StringBuilder page) {
    page.append("## ")
        .append(finding.severity())
        .append(": ")
        .append(Markdown.text(finding.summary()))
        .append("\n\n");
    page.append("- **Cause:** ")
        .append(Markdown.code(finding.id()))
        .append(", ")
        .append(finding.confidence())
        .append(gate.ignores(finding) ? ", ignored\n" : "\n");
    codes("Could be", finding.alternatives(), page);
    codes("Subjects", finding.subjects(), page);
    codes("Affected", finding.affected(), page);
    sentences("Differs", finding.differences(), page);
    sentences("Changed", finding.clues().changes(), page);
    sentences("Passed", finding.clues().checks(), page);
    evidence(finding, page);
    if (!finding.clues().next().isEmpty()) {
      page.append("### Next\n\n")
          .append(Markdown.block("sh", String.join("\n", finding.clues().next())));
    }
    for (Fix fix : finding.fixes()) {
      page.append("### Fix: ")
          .append(Markdown.text(fix.title()))
          .append(" (")
          .append(Phrases.risk(fix.risk(), fix.decision(), fix.reach()))
          .append(")\n\n");
      codes("Ends", fix.reach().disrupts(), page);
      page.append(fix.reach().disrupts().isEmpty() ? "" : "\n");
      fix.notes().forEach(note -> page.append(Markdown.text(note)).append("\n\n"));
      page.append(fix.diff().isEmpty() ? "" : Markdown.block("diff", fix.diff()));
      page.append(Markdown.block("sh", String.join("\n", fix.commands())));
    }
  }

  static void evidence(Finding finding, StringBuilder page) {
    page.append("\n### Evidence\n\n");
    finding
        .evidence()
        .forEach(
            quote ->
                page.append(Markdown.code(quote.source()))
                    .append("\n\n")
                    .append(Markdown.block("text", quote.text())));
  }

  static void sentences(String label, List<String> items, StringBuilder page) {
    items.forEach(
        item ->
            page.append("- **")
                .append(label)
                .append(":** ")
                .append(Markdown.text(item))
                .append('\n'));
  }

  static void codes(String label, List<?> items, StringBuilder page) {
    if (!items.isEmpty()) {
      page.append("- **")
          .append(label)
          .append(":** ")
          .append(
              items.stream()
                  .map(item -> Markdown.code(item.toString()))
                  .collect(Collectors.joining(", ")))
          .append('\n');
    }
  }
}
