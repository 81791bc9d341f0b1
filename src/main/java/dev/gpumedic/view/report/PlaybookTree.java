package dev.gpumedic.view.report;

import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.playbook.expression.Template;
import dev.gpumedic.playbook.spec.Playbook;
import dev.gpumedic.playbook.spec.Step;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Located;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.view.text.AnsiStyle;
import dev.gpumedic.view.text.ReportLayout;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Draws a playbook's steps, with those of the playbooks that it follows. */
public final class PlaybookTree {
  private final Knowledge knowledge;
  private final ReportLayout sheet;
  private final Set<String> drawn = new HashSet<>();

  private PlaybookTree(Knowledge knowledge, ReportLayout sheet) {
    this.knowledge = knowledge;
    this.sheet = sheet;
  }

  public static String of(Playbook playbook, Knowledge knowledge, ReportLayout sheet) {
    sheet.heading(playbook.name() + ": " + playbook.title());
    sheet.hanging(
        "",
        0,
        "For a "
            + playbook.kind().text()
            + (playbook.when().isEmpty()
                ? ", when another playbook follows it"
                : ", when " + joined(playbook.when(), " and ")),
        sheet.paint()::faint);
    new PlaybookTree(knowledge, sheet).steps(playbook, "");
    return sheet.toString();
  }

  public static String list(List<Playbook> playbooks, ReportLayout sheet) {
    int width =
        playbooks.stream()
                .mapToInt(each -> each.name().length() + each.kind().text().length())
                .max()
                .orElse(0)
            + 4;
    for (Playbook playbook : playbooks) {
      String gap =
          " ".repeat(width - 2 - playbook.name().length() - playbook.kind().text().length());
      sheet.hanging(
          sheet.paint().cyan(playbook.name())
              + gap
              + sheet.paint().faint(playbook.kind().text())
              + "  ",
          width,
          playbook.title(),
          sheet.paint()::plain);
    }
    return sheet.toString();
  }

  public static Tree data(Playbook playbook) {
    return Tree.mapping()
        .with("id", playbook.name())
        .with("title", playbook.title())
        .with("for", playbook.kind().text())
        .with("when", Tree.list(playbook.when(), each -> Tree.of(each.text())))
        .with(
            "steps",
            Tree.list(
                playbook.steps(),
                step ->
                    Tree.mapping()
                        .with("ask", step.ask().text())
                        .with("follow", followed(step).text())
                        .with("signatures", step.signatures().text())
                        .with(
                            "causes",
                            Tree.list(step.otherwise().causes(), each -> Tree.of(each.text())))));
  }

  private void steps(Playbook playbook, String trunk) {
    AnsiStyle paint = sheet.paint();
    for (Iterator<Step> steps = playbook.steps().iterator(); steps.hasNext(); ) {
      Step step = steps.next();
      String branch = trunk + (steps.hasNext() ? "|- " : "`- ");
      String below = trunk + (steps.hasNext() ? "|  " : "   ");
      Optional<Playbook> next = knowledge.playbook(followed(step).text());
      boolean isNew = next.isPresent() && drawn.add(next.get().name());
      List<String> parts = new ArrayList<>();
      if (step.ask().isGiven()) {
        parts.add(paint.plain(Template.sketch(step.ask().text())));
      }
      next.ifPresent(
          found ->
              parts.add(
                  paint.cyan(
                      (step.ok().isGiven() ? "no: follow " : "follow ")
                          + found.name()
                          + (isNew ? "" : " (above)"))));
      if (step.signatures().isGiven()) {
        parts.add(
            paint.faint(
                "("
                    + Words.count(
                        knowledge.signatures(step.signatures().text()).size(), "signature")
                    + " in "
                    + step.signatures().text()
                    + ")"));
      }
      if (!step.otherwise().causes().isEmpty()) {
        parts.add(
            paint.red(
                (next.isPresent() ? "else: " : "no: ")
                    + joined(step.otherwise().causes(), " or ")));
      }
      sheet.painted(paint.faint(branch) + String.join("  ", parts));
      next.filter(unused -> isNew).ifPresent(found -> steps(found, below));
    }
  }

  private static Located followed(Step step) {
    return step.follow().isGiven() ? step.follow() : step.otherwise().follow();
  }

  private static String joined(List<Located> parts, String word) {
    return parts.stream().map(part -> part.text().strip()).collect(Collectors.joining(word));
  }
}
