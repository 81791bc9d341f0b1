package dev.gpumedic.view.dialogue;

import dev.gpumedic.assistant.PlaybookWalker;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.playbook.spec.Playbook;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Spelling;
import dev.gpumedic.view.text.ReportLayout;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Asks what is wrong and where, to choose a playbook and its target. */
public final class SymptomMenu {
  private static final int TARGETS_LISTED = 9;

  /** Keeps the symptoms' numbers the same, whatever is unwell. */
  private static final String UNWELL = "u";

  private final Dialogue dialogue;
  private final PlaybookWalker walker;
  private final Supplier<ReportLayout> sheets;

  public SymptomMenu(Dialogue dialogue, PlaybookWalker walker, Supplier<ReportLayout> sheets) {
    this.dialogue = dialogue;
    this.walker = walker;
    this.sheets = sheets;
  }

  /** A playbook, and its target if the answer gave that too. */
  public record Start(Playbook playbook, Optional<Ref> target) {
    public static Start of(Playbook playbook) {
      return new Start(playbook, Optional.empty());
    }
  }

  /** Offers the symptoms, and what is unwell now. Empty if the user leaves. */
  public Optional<Start> start(Focus focus) {
    List<Finding> unwell =
        walker.findings(focus).stream()
            .filter(finding -> finding.cause().accountsForUnwell())
            .toList();
    List<Playbook> all = PlaybookWalker.offered(walker.knowledge());
    List<Playbook> listed = all.stream().filter(Playbook::hasSymptom).toList();
    list("What do you see?", listed, Playbook::title);
    offer(unwell);
    while (true) {
      Optional<String> answer =
          dialogue
              .ask("A number, a playbook or a few words", all.stream().map(Playbook::name).toList())
              .filter(typed -> !typed.equals("quit"));
      if (answer.isEmpty()) {
        return Optional.empty();
      }
      String typed = answer.get();
      Optional<Finding> picked =
          typed.startsWith(UNWELL)
              ? numbered(unwell, typed.substring(UNWELL.length()))
              : Optional.empty();
      if (picked.isPresent()) {
        Trace trace = way(picked.get());
        return Optional.of(new Start(trace.playbook(), Optional.of(trace.subject())));
      }
      List<Playbook> meant =
          numbered(listed, typed)
              .or(() -> walker.knowledge().playbook(typed))
              .map(List::of)
              .orElseGet(() -> described(all, typed));
      if (meant.size() == 1) {
        return Optional.of(Start.of(meant.get(0)));
      }
      if (meant.isEmpty()) {
        say(
            "No playbook matches that."
                + Spelling.hint(typed, all.stream().map(Playbook::name).toList())
                + " Tab lists them, and quit leaves.");
      } else {
        listed = meant;
        list("Which of these?", listed, each -> each.title() + " (" + each.name() + ")");
      }
    }
  }

  /** Empty if the user leaves. */
  public Optional<Ref> target(Playbook playbook, Optional<String> namespace) {
    List<Ref> targets = walker.targets(playbook);
    if (targets.size() == 1) {
      return Optional.of(targets.get(0));
    }
    List<Ref> listed = targets.stream().limit(TARGETS_LISTED).toList();
    list(
        "Which "
            + PlaybookWalker.kindOf(playbook)
            + "?"
            + (targets.size() > listed.size()
                ? " These are the first of " + targets.size() + ", those in trouble first."
                : ""),
        listed,
        Ref::toString);
    List<String> names =
        targets.stream().flatMap(ref -> Stream.of(ref.name(), ref.toString())).distinct().toList();
    while (true) {
      Optional<String> answer =
          dialogue
              .ask(listed.isEmpty() ? "Its name" : "A number or a name", names)
              .filter(typed -> !typed.equals("quit"));
      try {
        return answer.map(
            typed ->
                numbered(listed, typed.isEmpty() ? "1" : typed)
                    .orElseGet(() -> walker.target(playbook, typed, namespace)));
      } catch (Failure failure) {
        if (failure.sort() != Failure.Sort.USAGE) {
          throw failure;
        }
        say(failure.sentence());
      }
    }
  }

  private void offer(List<Finding> unwell) {
    if (unwell.isEmpty()) {
      return;
    }
    ReportLayout sheet =
        sheets
            .get()
            .heading(
                "Or pick what is unwell now"
                    + (unwell.size() > TARGETS_LISTED
                        ? " (the first of " + unwell.size() + "):"
                        : ":"));
    for (int index = 0; index < Math.min(unwell.size(), TARGETS_LISTED); index++) {
      Finding finding = unwell.get(index);
      sheet.hanging(
          " " + UNWELL + (index + 1) + ". ",
          5,
          way(finding).subject() + ": " + finding.cause().title(),
          sheet.paint()::plain);
    }
    dialogue.say(sheet.blank());
  }

  private static Trace way(Finding finding) {
    return finding.traces().get(0);
  }

  private static List<Playbook> described(List<Playbook> all, String typed) {
    List<String> words = List.of(typed.toLowerCase(Locale.ROOT).split("\\s+", -1));
    return typed.isEmpty()
        ? List.of()
        : all.stream()
            .filter(
                each ->
                    words.stream()
                        .allMatch(
                            (each.name() + " " + each.title()).toLowerCase(Locale.ROOT)::contains))
            .toList();
  }

  private static <T> Optional<T> numbered(List<T> listed, String typed) {
    return IntStream.range(0, listed.size())
        .filter(index -> typed.equals(String.valueOf(index + 1)))
        .mapToObj(listed::get)
        .findFirst();
  }

  private <T> void list(String question, List<T> options, Function<T, String> text) {
    ReportLayout sheet = sheets.get().heading(question);
    for (int index = 0; index < options.size(); index++) {
      sheet.hanging(
          "%3d. ".formatted(index + 1), 5, text.apply(options.get(index)), sheet.paint()::plain);
    }
    dialogue.say(sheet.blank());
  }

  private void say(String sentence) {
    dialogue.say(dialogue.paint().plain(sentence));
  }
}
