package dev.gpumedic.view.report;

import dev.gpumedic.facts.logs.DecisiveLine;
import dev.gpumedic.playbook.Explainer;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.view.text.Markdown;
import dev.gpumedic.view.text.ReportLayout;
import java.util.List;
import java.util.stream.Stream;

/** Shows what a pasted text means. */
public final class ExplanationReport {
  private static final String NOTHING_KNOWN =
      "gpumedic recognises none of these lines, which does not mean that they are harmless."
          + " \"gpumedic diagnose\" looks at the cluster itself.";
  private static final String NO_CAUSE =
      "This text points at no cause that gpumedic knows, which does not mean that it is harmless. \"gpumedic diagnose\" looks at the cluster itself.";

  private static final String OWN_ERROR =
      "No signature matches this error. It stopped the program, and does not mention the device, the"
          + " node or the network.";
  private static final String UNKNOWN_ERROR =
      "No signature matches this error. It is the last real one, and what follows looks like its"
          + " consequence.";
  private static final String SURVIVED_ERROR =
      "No signature matches this error. It is the last one here, and the program continued after it.";

  private ExplanationReport() {}

  public static String markdown(Explainer.Explanation explanation) {
    if (lines(explanation).isEmpty()) {
      return NOTHING_KNOWN + "\n";
    }
    StringBuilder page = new StringBuilder("## " + linesHeading(explanation) + "\n\n");
    lines(explanation)
        .forEach(
            hit ->
                page.append(Markdown.block("text", hit.line()))
                    .append(Markdown.text(hit.means()))
                    .append("\n\n"));
    page.append(
            explanation.knownCandidates().isEmpty() ? NO_CAUSE : "## " + causesHeading(explanation))
        .append("\n\n");
    for (Explainer.Candidate candidate : explanation.knownCandidates()) {
      page.append(
          "### "
              + Markdown.code(candidate.cause().name())
              + ": "
              + Markdown.text(candidate.cause().title())
              + "\n\n");
      for (Explainer.Check check : candidate.checks()) {
        page.append(Markdown.text(check.question()))
            .append("\n\n")
            .append(check.byHand().isEmpty() ? "" : Markdown.block("sh", check.byHand()));
      }
    }
    return page.toString().stripTrailing() + "\n";
  }

  /** A reply of a cloud's API, which has a meaning and no cause in the cluster. */
  public static String refusal(Explainer.Explanation explanation, ReportLayout sheet) {
    if (explanation.hits().isEmpty()) {
      sheet.paragraph(
          0,
          "gpumedic does not know this reply. It recognises errors about the profile, stock, quota,"
              + " token, role, ids and name; for any other, ask NumSpot's support.");
    } else {
      hits(explanation, sheet);
    }
    return sheet.toString();
  }

  public static String text(Explainer.Explanation explanation, ReportLayout sheet) {
    if (lines(explanation).isEmpty()) {
      return sheet.paragraph(0, NOTHING_KNOWN).toString();
    }
    hits(explanation, sheet);
    if (explanation.knownCandidates().isEmpty()) {
      return sheet.blank().paragraph(0, NO_CAUSE).toString();
    }
    sheet.heading(causesHeading(explanation));
    int number = 0;
    for (Explainer.Candidate candidate : explanation.knownCandidates()) {
      sheet.hanging(
          "%3d. ".formatted(++number),
          5,
          candidate.cause().name() + ": " + candidate.cause().title(),
          sheet.paint()::bold);
      candidate.checks().stream().limit(1).forEach(check -> check(check, 5, sheet));
    }
    return sheet
        .blank()
        .hanging(
            "",
            0,
            "\"gpumedic explain CAUSE\" says more; \"gpumedic diagnose --probe\" asks these questions for you.",
            sheet.paint()::faint)
        .toString();
  }

  public static Tree data(Explainer.Explanation explanation) {
    return Tree.mapping()
        .with("schemaVersion", Tree.of(1))
        .with(
            "lines",
            Tree.list(
                lines(explanation),
                hit ->
                    Tree.mapping()
                        .with("text", hit.line())
                        .with("signature", hit.signature())
                        .with("means", hit.means())))
        .with(
            "causes",
            Tree.list(
                explanation.candidates(),
                each ->
                    Tree.mapping()
                        .with("cause", each.cause().name())
                        .with("title", each.cause().title())
                        .with("checks", checks(each.checks()))));
  }

  static Tree checks(List<Explainer.Check> checks) {
    return Tree.list(
        checks,
        check -> Tree.mapping().with("question", check.question()).with("byHand", check.byHand()));
  }

  static void check(Explainer.Check check, int indent, ReportLayout sheet) {
    sheet.paragraph(indent, check.question());
    check
        .byHand()
        .lines()
        .forEach(line -> sheet.painted(" ".repeat(indent + 2) + sheet.paint().cyan(line)));
  }

  private static List<Explainer.Hit> lines(Explainer.Explanation explanation) {
    return Stream.concat(
            explanation.hits().stream(),
            explanation.unknownError().stream()
                .map(error -> new Explainer.Hit("", error.text(), means(error), List.of())))
        .toList();
  }

  private static String means(DecisiveLine error) {
    if (error.own()) {
      return OWN_ERROR;
    }
    return error.endsLog() ? UNKNOWN_ERROR : SURVIVED_ERROR;
  }

  private static String linesHeading(Explainer.Explanation explanation) {
    return lines(explanation).size() == 1 ? "The decisive line" : "The decisive lines";
  }

  private static String causesHeading(Explainer.Explanation explanation) {
    return explanation.knownCandidates().size() == 1
        ? "The likely cause"
        : "Possible causes, the likeliest first";
  }

  private static void hits(Explainer.Explanation explanation, ReportLayout sheet) {
    sheet.heading(linesHeading(explanation));
    for (Explainer.Hit hit : lines(explanation)) {
      sheet.hanging("  > ", 4, hit.line(), sheet.paint()::yellow);
      sheet.paragraph(4, hit.means());
    }
  }
}
