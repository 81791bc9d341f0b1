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

  /** With the common symptoms, this many fill 24 rows. */
  private static final int FINDINGS_LISTED = 6;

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

  /** Offers what is wrong now, and then the common symptoms. Empty if the user leaves. */
  public Optional<Start> start(Focus focus) {
    List<Playbook> all = PlaybookWalker.offered(walker.knowledge());
    List<Start> listed = open(focus, all);
    while (true) {
      Optional<String> answer =
          dialogue
              .ask("A number, a few words, or \"all\"", all.stream().map(Playbook::name).toList())
              .filter(typed -> !typed.equals("quit") && !typed.equals("q"));
      if (answer.isEmpty()) {
        return Optional.empty();
      }
      String typed = answer.get();
      List<Start> meant =
          numbered(listed, typed.isEmpty() ? "1" : typed)
              .or(() -> walker.knowledge().playbook(typed).map(Start::of))
              .map(List::of)
              .orElseGet(() -> described(all, typed).stream().map(Start::of).toList());
      if (meant.size() == 1) {
        return Optional.of(meant.get(0));
      }
      if (meant.isEmpty()) {
        say(
            "No playbook matches that."
                + Spelling.hint(typed, all.stream().map(Playbook::name).toList())
                + " Tab lists them, and quit leaves.");
      } else {
        listed = meant;
        list(
            "Which of these?",
            1,
            listed,
            each -> each.playbook().title() + " (" + each.playbook().name() + ")");
      }
    }
  }

  /** Shows the first menu, and gives its entries in the order of their numbers. */
  private List<Start> open(Focus focus, List<Playbook> all) {
    List<Finding> findings =
        walker.findings(focus).stream()
            .filter(finding -> finding.cause().accountsForUnwell())
            .toList();
    List<Finding> shown = findings.stream().limit(FINDINGS_LISTED).toList();
    if (!shown.isEmpty()) {
      list(
          "What is wrong now"
              + (findings.size() > shown.size()
                  ? " (the first " + shown.size() + " of " + findings.size() + "):"
                  : ":"),
          1,
          shown,
          finding -> way(finding).subject().name() + ": " + finding.cause().title());
    }
    List<Playbook> common = all.stream().filter(each -> each.menu() > 0).toList();
    list(
        shown.isEmpty() ? "What do you see?" : "Or start from what you see:",
        shown.size() + 1,
        common,
        Playbook::title);
    return Stream.concat(
            shown.stream()
                .map(SymptomMenu::way)
                .map(trace -> new Start(trace.playbook(), Optional.of(trace.subject()))),
            common.stream().map(Start::of))
        .toList();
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
            + PlaybookWalker.kindOf(playbook).name()
            + "?"
            + (targets.size() > listed.size()
                ? " These are the first of " + targets.size() + ", those in trouble first."
                : ""),
        1,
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

  private static Trace way(Finding finding) {
    return finding.traces().get(0);
  }

  private static List<Playbook> described(List<Playbook> all, String typed) {
    List<String> words = List.of(typed.toLowerCase(Locale.ROOT).split("\\s+", -1));
    return typed.equals("all")
        ? all.stream().filter(Playbook::hasSymptom).toList()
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

  private <T> void list(String question, int first, List<T> options, Function<T, String> text) {
    ReportLayout sheet = sheets.get().heading(question);
    for (int index = 0; index < options.size(); index++) {
      sheet.hanging(
          "%3d. ".formatted(index + first),
          5,
          text.apply(options.get(index)),
          sheet.paint()::plain);
    }
    dialogue.say(sheet.blank());
  }

  private void say(String sentence) {
    dialogue.say(dialogue.paint().plain(sentence));
  }
}
