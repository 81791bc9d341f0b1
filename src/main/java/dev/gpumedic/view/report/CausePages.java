package dev.gpumedic.view.report;

import dev.gpumedic.playbook.Explainer;
import dev.gpumedic.playbook.expression.Template;
import dev.gpumedic.playbook.spec.Cause;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.view.text.Markdown;
import dev.gpumedic.view.text.ReportLayout;
import dev.gpumedic.view.text.TerminalText;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A cause's page: what it is, how to check for it, and how to mend it. */
public final class CausePages {
  private final Explainer explainer;

  public CausePages(Explainer explainer) {
    this.explainer = explainer;
  }

  public static String index(List<Cause> causes, ReportLayout sheet) {
    int width = causes.stream().mapToInt(cause -> cause.name().length()).max().orElse(0) + 2;
    sorted(causes)
        .forEach(
            cause ->
                sheet.hanging(
                    sheet.paint().cyan(cause.name()) + " ".repeat(width - cause.name().length()),
                    width,
                    cause.title(),
                    sheet.paint()::plain));
    return sheet.toString();
  }

  public String text(Cause cause, ReportLayout sheet) {
    sheet
        .heading(cause.name() + ": " + cause.title() + " (" + severity(cause) + ")")
        .blank()
        .paragraph(2, cause.explanation());
    List<Explainer.Check> checks = explainer.checks(cause);
    if (!checks.isEmpty()) {
      sheet.heading("How to tell");
      checks.forEach(check -> ExplanationReport.check(check, 2, sheet));
    }
    List<String> signs = explainer.signs(cause);
    if (checks.isEmpty() && !signs.isEmpty()) {
      sheet.heading("Its signs");
      signs.forEach(sign -> sheet.hanging("  - ", 4, sign, sheet.paint()::plain));
    }
    sheet.heading("Fixes");
    fixes(cause)
        .forEach(
            (id, title) -> sheet.hanging("  - ", 4, title + " (" + id + ")", sheet.paint()::plain));
    return sheet.toString();
  }

  public Tree data(Cause cause) {
    return Tree.mapping()
        .with("cause", cause.name())
        .with("title", cause.title())
        .with("severity", Words.of(cause.severity()))
        .with("explanation", cause.explanation().strip())
        .with("checks", ExplanationReport.checks(explainer.checks(cause)))
        .with(
            "fixes",
            Tree.list(
                fixes(cause).entrySet(),
                fix -> Tree.mapping().with("id", fix.getKey()).with("title", fix.getValue())));
  }

  /** The manual's page of all causes. */
  public String manual(List<Cause> causes) {
    return "# Causes\n\nA finding carries one of these ids, which never change. `gpumedic explain -o markdown` writes this page from the playbooks.\n"
        + sorted(causes).stream()
            .map(cause -> "\n" + markdown(cause))
            .collect(Collectors.joining());
  }

  /** Explanations are written by a playbook's author, in Markdown, so they stand as they are. */
  public String markdown(Cause cause) {
    StringBuilder page =
        new StringBuilder(
            "## "
                + cause.name()
                + "\n\n**"
                + Markdown.text(cause.title())
                + "** ("
                + severity(cause)
                + "). "
                + TerminalText.text(cause.explanation()).strip()
                + "\n\n");
    for (Explainer.Check check : explainer.checks(cause)) {
      page.append("- Check: ")
          .append(Markdown.text(check.question()))
          .append(check.byHand().isEmpty() ? "" : " " + Markdown.code(check.byHand()))
          .append('\n');
    }
    fixes(cause)
        .forEach(
            (id, title) ->
                page.append("- Fix ")
                    .append(Markdown.code(id))
                    .append(": ")
                    .append(Markdown.text(title))
                    .append('\n'));
    return page.toString();
  }

  private static String severity(Cause cause) {
    return Words.of(cause.severity())
        + (cause.errorWhenPodsWait() ? "; an error once a pod waits" : "");
  }

  private static Map<String, String> fixes(Cause cause) {
    Map<String, String> titles = new LinkedHashMap<>();
    cause
        .fixes()
        .forEach(fix -> titles.putIfAbsent(fix.id().text(), Template.sketch(fix.title().text())));
    return titles;
  }

  private static List<Cause> sorted(List<Cause> causes) {
    return causes.stream().sorted(Comparator.comparing(Cause::name)).toList();
  }
}
