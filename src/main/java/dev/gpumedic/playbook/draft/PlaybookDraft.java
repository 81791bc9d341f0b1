package dev.gpumedic.playbook.draft;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.logs.DecisiveLine;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.playbook.Conclusion;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.playbook.SiteSignatures;
import dev.gpumedic.playbook.spec.Cause;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Located;
import dev.gpumedic.support.text.Resources;
import dev.gpumedic.support.text.TextFile;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The start of a site playbook: the signature of an unexplained failure, and a cause to fill in. It
 * works as it is.
 */
public record PlaybookDraft(String cause, String pattern, String yaml) {
  private static final int WORDS_IN_NAME = 5;
  private static final int LONGEST_TITLE = 90;

  /** The line that a signature would match: a log's before a status's or an event's. */
  public static Optional<Quote> line(Conclusion conclusion) {
    return conclusion.evidence().stream()
        .filter(PlaybookDraft::isVerbatim)
        // A node's finding quotes its plugin's last line, also when that is what a healthy one
        // says.
        .filter(
            quote ->
                conclusion.subject() instanceof PodFacts
                    || !isLog(quote)
                    || DecisiveLine.of(quote.text()).isPresent())
        .sorted(Comparator.comparing(quote -> !isLog(quote)))
        .findFirst();
  }

  /**
   * Drafts it.
   *
   * @param name the new cause's id; by default it is made from the line's words
   * @throws Failure if nothing that the failure said would tell it from another
   */
  public static PlaybookDraft of(
      Conclusion conclusion, Knowledge knowledge, Optional<String> name, Optional<String> title) {
    Ref subject = conclusion.subject().ref();
    Quote line =
        line(conclusion)
            .orElseThrow(
                () -> Failure.usage(subject + " has left no message for a signature to match."));
    String pattern =
        DraftPattern.of(line.text(), names(conclusion))
            .orElseThrow(
                () ->
                    Failure.usage(
                        "\"%s\" has too few constant words to tell it from another error."
                            .formatted(line.text())));
    String words = pattern.replace(".+", "...").replaceAll("\\\\b$|\\\\(.)", "$1");
    String id = name.orElseGet(() -> freeName(words, knowledge));
    if (!id.matches("[a-z0-9]+([.-][a-z0-9]+)*")) {
      throw Failure.usage("Write the name in lower case, such as site.stale-model-cache.");
    } else if (knowledge.cause(id).isPresent()) {
      throw Failure.usage("There is a cause " + id + " already; choose another name.");
    }
    Cause unexplained = conclusion.cause();
    String kind = unexplained.kind().text();
    String heading = title.orElse(words.substring(0, Math.min(words.length(), LONGEST_TITLE)));
    return new PlaybookDraft(
        id,
        pattern,
        Resources.text("site-playbook.template")
            .formatted(
                id,
                SiteSignatures.SET,
                quoted(pattern),
                quoted(heading),
                kind,
                Words.of(unexplained.severity()),
                quoted(
                    "%s fails with a known error: {{ line }}".formatted("{{ " + kind + ".ref }}")),
                quoted(
                    "It was first seen on %s, in %s."
                        .formatted(
                            LocalDate.ofInstant(conclusion.cluster().now(), ZoneOffset.UTC),
                            subject)),
                placing(unexplained),
                "kubectl describe {{ %1$s.ref.kind }} {{ %1$s.ref.name }}".formatted(kind)
                    + (subject.namespace().isEmpty()
                        ? ""
                        : " -n {{ " + kind + ".ref.namespace }}")));
  }

  /** Writes a new file in the folder, and gives its path. */
  public Path save(Path folder) {
    Path file = folder.resolve(cause + ".yaml");
    try {
      Files.createDirectories(folder);
      return Files.writeString(file, yaml, StandardOpenOption.CREATE_NEW);
    } catch (FileAlreadyExistsException exists) {
      throw Failure.usage(exists.getFile() + " exists already, and is left as it is.");
    } catch (IOException exception) {
      throw Failure.usage("Cannot write " + file + ": " + TextFile.reason(exception) + ".");
    }
  }

  /** Under a bare object's name stand gpumedic's own words, and every node has a Ready message. */
  private static boolean isVerbatim(Quote quote) {
    return quote.source().matches("(?s).*[ :].*") && !quote.source().endsWith("condition Ready");
  }

  private static boolean isLog(Quote quote) {
    return quote.source().endsWith("log");
  }

  private static List<String> names(Conclusion conclusion) {
    Ref ref = conclusion.subject().ref();
    return conclusion.subject() instanceof PodFacts pod
        ? List.of(ref.name(), pod.nodeName())
        : List.of(ref.name());
  }

  private static String freeName(String words, Knowledge knowledge) {
    String stem =
        Stream.of(words.toLowerCase(Locale.ROOT).split("[^a-z0-9]+", -1))
            .filter(word -> !word.isEmpty() && word.length() < LONGEST_TITLE / 3)
            .limit(WORDS_IN_NAME)
            .collect(Collectors.joining("-"));
    return Stream.iterate(1, copy -> copy + 1)
        .map(copy -> "site." + (stem.isEmpty() ? "error" : stem) + (copy == 1 ? "" : "-" + copy))
        .filter(id -> knowledge.cause(id).isEmpty())
        .findFirst()
        .orElseThrow();
  }

  /** The new cause names and groups objects as the one that it replaces does. */
  private static String placing(Cause cause) {
    return cause.layer().map(layer -> "layer: " + Words.of(layer) + "\n").orElse("")
        + field("subjects", cause.subjects())
        + field("affected", cause.affected())
        + (cause.groupBy().isGiven() ? "groupBy: " + quoted(cause.groupBy().text()) + "\n" : "");
  }

  private static String field(String name, List<Located> expressions) {
    return expressions.isEmpty()
        ? ""
        : expressions.stream()
            .map(each -> quoted(each.text()))
            .collect(Collectors.joining(", ", name + ": [", "]\n"));
  }

  private static String quoted(String text) {
    return "'" + text.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", " ").replace("'", "''") + "'";
  }
}
