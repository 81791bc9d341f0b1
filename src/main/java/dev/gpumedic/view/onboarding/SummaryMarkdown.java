package dev.gpumedic.view.onboarding;

import dev.gpumedic.onboard.NodeProfile;
import dev.gpumedic.onboard.OnboardingSummary;
import dev.gpumedic.onboard.StageResult;
import dev.gpumedic.support.Words;
import dev.gpumedic.view.text.Markdown;
import java.util.List;
import java.util.stream.Collectors;

/** A run's summary for a ticket or a runbook. */
public final class SummaryMarkdown {
  private SummaryMarkdown() {}

  public static String of(OnboardingSummary summary) {
    NodeProfile profile = summary.profile();
    StringBuilder page =
        new StringBuilder("# Onboarding of " + Markdown.text(profile.node()) + "\n\n");
    page.append(Markdown.text(summary.verdict()) + "\n\n");
    page.append(
        "Context "
            + Markdown.code(profile.context())
            + ": "
            + Markdown.text(profile.line())
            + ".\n\n");
    page.append("| Stage | State | Detail |\n|---|---|---|\n");
    summary
        .items()
        .forEach(
            item ->
                page.append(
                    "| %s | %s | %s |\n"
                        .formatted(
                            item.stage().title(),
                            Words.of(item.state()),
                            Markdown.text(item.detail()))));
    page.append('\n');
    page.append(
        list(
            "Changes",
            summary.changes().stream()
                .map(
                    change ->
                        Markdown.text(change.title())
                            + ". To undo it: "
                            + Markdown.code(change.undo()))
                .toList()));
    page.append(list("Notes", summary.notes().stream().map(Markdown::text).toList()));
    for (StageResult item : summary.items()) {
      if (!item.commands().isEmpty()) {
        page.append(
            "## "
                + item.stage().title()
                + ", by hand\n\n"
                + Markdown.block("sh", String.join("\n", item.commands())));
      }
    }
    summary
        .workload()
        .ifPresent(
            pod ->
                page.append(
                    "## A workload for this node\n\n" + Markdown.block("yaml", pod.yaml())));
    return page.toString().stripTrailing() + "\n";
  }

  private static String list(String title, List<String> lines) {
    return lines.isEmpty()
        ? ""
        : lines.stream().collect(Collectors.joining("\n- ", "## " + title + "\n\n- ", "\n\n"));
  }
}
