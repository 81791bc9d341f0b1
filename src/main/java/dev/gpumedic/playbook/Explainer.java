package dev.gpumedic.playbook;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.facts.logs.DecisiveLine;
import dev.gpumedic.facts.logs.RankLog;
import dev.gpumedic.facts.logs.RankLogs;
import dev.gpumedic.facts.runtime.PastedConfig;
import dev.gpumedic.playbook.expression.Template;
import dev.gpumedic.playbook.spec.Cause;
import dev.gpumedic.playbook.spec.Signature;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.text.PastedText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Says what a pasted log, event or command output means, with no cluster at hand. */
public final class Explainer {
  /** A decisive line. */
  public record Hit(String signature, String line, String means, List<String> causes) {}

  /** A cause that the text could have, and the questions that tell it from the others. */
  public record Candidate(Cause cause, List<Check> checks) {}

  /** {@code byHand} is a command with names to fill in, or empty. */
  public record Check(String question, String byHand) {}

  /**
   * Both lists are empty when nothing in the text is known.
   *
   * @param unknownError the text's decisive line, where no signature accounts for it
   */
  public record Explanation(
      List<Hit> hits, List<Candidate> candidates, Optional<DecisiveLine> unknownError) {
    /** The candidates that say more than that the cause is not known. */
    public List<Candidate> knownCandidates() {
      return candidates.stream().filter(each -> !each.cause().name().equals(UNEXPLAINED)).toList();
    }
  }

  /** Nobody wraps more than this by hand, and no configuration is as long. */
  private static final int LONGEST_PASTE = 256 << 10;

  public static final String OWN_ERROR = "workload.own-error";
  public static final String UNEXPLAINED = "workload.unexplained";
  private static final int MOST_CHECKS = 2;
  private static final double PROOF = 10;
  private static final String CONFIG_CAVEAT =
      " This judges the text alone: a node whose pods get their devices, as under GKE or CDI, needs no change.";
  private static final Pattern RUNTIME_SETTING =
      Pattern.compile(
          "^\\s*(version|imports|default_runtime_name|BinaryName)\\s*=|\\.runtimes\\.[\\w\"'-]+]");

  /** Such as "$ cat config.toml", "root@gpu-1:~# " or "[core@gpu-1 ~]$ sudo cat config.toml". */
  private static final Pattern PROMPT =
      Pattern.compile(
          "(?m)^ *+(?:[\\w.-]++@[^\\s$#]++ ?[$#%]|\\[[\\w.-]++@[^\\]\\n]++][$#]|sh-[\\d.]++[$#]|\\$ |PS [^>\\n]++>).*+");

  private final Knowledge knowledge;

  public Explainer(Knowledge knowledge) {
    this.knowledge = knowledge;
  }

  public Explanation explain(String pasted) {
    String text = PastedText.plain(PastedText.log(pasted));
    return asRanks(RankLogs.split(text)).orElseGet(() -> asOneText(text));
  }

  /** Several logs, each with its name as the source. */
  public Explanation explain(List<Quote> logs) {
    List<Quote> texts =
        logs.stream()
            .map(log -> new Quote(log.source(), PastedText.plain(PastedText.log(log.text()))))
            .toList();
    return asRanks(texts)
        .orElseGet(
            () -> asOneText(texts.stream().map(Quote::text).collect(Collectors.joining("\n"))));
  }

  /** The log of the rank that failed first, if the others only echo it. */
  private Optional<Explanation> asRanks(List<Quote> logs) {
    List<Quote> first = RankLogs.firstToFail(logs);
    if (first.isEmpty()) {
      return Optional.empty();
    }
    RankLog log = RankLog.of(first.get(0).text());
    String names = Words.list(first.stream().map(Quote::source).toList());
    String means =
        first.size() > 1 || log.sign().isEcho()
            ? "These logs do not single out the rank that failed first. The likeliest: "
                + names
                + ". A rank whose log is not here may be the one."
            : log.sign().isSilent()
                ? "The likeliest first failure is in "
                    + names
                    + ", which reports no error while its peers do."
                : "The first failure is in " + names + ". The other ranks' errors follow from it.";
    Explanation own =
        asOneText(
            log.sign().isSilent()
                ? logs.stream().map(Quote::text).collect(Collectors.joining("\n"))
                : first.get(0).text());
    List<Hit> hits = new ArrayList<>(own.hits());
    hits.add(
        0, new Hit("first-failure", Redaction.text(log.line()), Redaction.text(means), List.of()));
    return Optional.of(new Explanation(hits, own.candidates(), own.unknownError()));
  }

  private Explanation asOneText(String text) {
    if (text.length() > LONGEST_PASTE) {
      return explanation(text, hits(text, Redaction::text));
    }
    String whole = Redaction.text(text);
    return asConfig(PROMPT.matcher(whole).replaceAll("")).orElseGet(() -> asLog(whole));
  }

  /** Searches for these signatures alone. */
  public Explanation explain(String pasted, List<Signature> signatures) {
    Quote text = new Quote("", Redaction.text(PastedText.log(pasted)));
    List<Hit> hits = hits(new SignatureSearch(text), signatures);
    return new Explanation(hits, candidates(ranked(hits)), Optional.empty());
  }

  /** The known lines of a log that is already redacted, the most telling first. */
  public List<Hit> hits(String log) {
    return hits(log, UnaryOperator.identity());
  }

  /** Of the ways to read a paste that may be wrapped, the first that says the most. */
  private Explanation asLog(String text) {
    String best = text;
    long most = 0;
    for (String reading : Unwrapping.readings(text)) {
      SignatureSearch search = new SignatureSearch(new Quote("", reading));
      long known = standalone().stream().filter(each -> search.find(each).isPresent()).count();
      if (known > most) {
        best = reading;
        most = known;
      }
    }
    // Joining lines may have brought a secret together with its name.
    String read = Redaction.text(best);
    return explanation(read, hits(read));
  }

  /** An error that no signature knows is shown, and is a cause if it ended the program. */
  private Explanation explanation(String text, List<Hit> hits) {
    List<String> causes = new ArrayList<>(ranked(hits));
    Optional<DecisiveLine> unknown =
        DecisiveLine.of(Redaction.text(DecisiveLine.tail(text)))
            .filter(error -> causes.isEmpty() || error.own())
            .filter(error -> hits.stream().noneMatch(hit -> overlap(hit.line(), error.text())));
    unknown
        .filter(DecisiveLine::fatal)
        .map(error -> error.own() ? OWN_ERROR : UNEXPLAINED)
        .filter(cause -> knowledge.cause(cause).isPresent())
        .ifPresent(causes::add);
    return new Explanation(hits, candidates(causes), unknown);
  }

  private static boolean overlap(String one, String other) {
    return one.contains(other) || other.contains(one);
  }

  private List<Signature> standalone() {
    return knowledge.signatures().stream().filter(each -> !each.needsContext()).toList();
  }

  private List<Hit> hits(String text, UnaryOperator<String> mask) {
    return hits(new SignatureSearch(new Quote("", text), mask), standalone());
  }

  private Optional<Explanation> asConfig(String text) {
    return knowledge.vendors().all().stream()
        .filter(vendor -> !vendor.handler().isEmpty())
        .flatMap(vendor -> PastedConfig.judge(text, vendor.handler()).stream())
        .findFirst()
        .map(
            config ->
                new Hit(
                    "containerd-config",
                    decisiveLines(text),
                    config.remark() + (config.cause().isPresent() ? CONFIG_CAVEAT : ""),
                    config.cause().stream().toList()))
        .map(hit -> new Explanation(List.of(hit), candidates(hit.causes()), Optional.empty()));
  }

  private static List<Hit> hits(SignatureSearch search, List<Signature> signatures) {
    Map<String, List<Signature>> byLine = new LinkedHashMap<>();
    for (Signature signature : signatures) {
      search
          .find(signature)
          .ifPresent(
              line ->
                  byLine.computeIfAbsent(line.text(), unused -> new ArrayList<>()).add(signature));
    }
    // The fewer causes print a line, the more it tells.
    return byLine.entrySet().stream()
        .map(line -> hit(line.getKey(), line.getValue()))
        .sorted(
            Comparator.comparing(
                hit -> hit.causes().isEmpty() ? Integer.MAX_VALUE : hit.causes().size()))
        .toList();
  }

  /**
   * Within a set the precise signatures come first. The text does not say which program printed it,
   * so each set's first adds its causes, unless the very first calls the line harmless.
   */
  private static Hit hit(String line, List<Signature> matching) {
    Signature first = matching.get(0);
    Set<String> sets = new HashSet<>();
    List<String> causes = new ArrayList<>();
    for (Signature signature : matching) {
      if (!first.candidates().isEmpty() && Collections.disjoint(sets, signature.set())) {
        signature.candidates().forEach(candidate -> causes.add(candidate.text()));
      }
      sets.addAll(signature.set());
    }
    return new Hit(first.name(), line, first.means().strip(), causes.stream().distinct().toList());
  }

  /**
   * Each line votes for its candidates, most for its first; a line with one candidate outweighs the
   * others.
   */
  private static List<String> ranked(List<Hit> hits) {
    Map<String, Double> votes = new LinkedHashMap<>();
    for (Hit hit : hits) {
      List<String> candidates = hit.causes();
      for (int place = 0; place < candidates.size(); place++) {
        votes.merge(
            candidates.get(place), candidates.size() == 1 ? PROOF : 1.0 / (place + 1), Double::sum);
      }
    }
    return votes.entrySet().stream()
        .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
        .map(Map.Entry::getKey)
        .toList();
  }

  private static String decisiveLines(String config) {
    String lines =
        config
            .lines()
            .filter(line -> RUNTIME_SETTING.matcher(line).find())
            .map(String::strip)
            .collect(Collectors.joining("\n"));
    return lines.isEmpty() ? config.strip().lines().findFirst().orElse("") : lines;
  }

  private List<Candidate> candidates(List<String> causes) {
    return causes.stream()
        .distinct()
        .map(knowledge::requireCause)
        .map(cause -> new Candidate(cause, checks(cause)))
        .toList();
  }

  /** The steps whose failure proves the cause. */
  public List<Check> checks(Cause cause) {
    return knowledge.playbooks().stream()
        .flatMap(playbook -> playbook.steps().stream())
        .filter(
            step ->
                step.otherwise().causes().size() == 1
                    && step.otherwise().causes().get(0).text().equals(cause.name()))
        .map(
            step ->
                new Check(
                    Template.sketch(step.ask().text()), Template.sketch(step.byHand().text())))
        .distinct()
        .limit(MOST_CHECKS)
        .toList();
  }

  /** What the lines that point at the cause mean. */
  public List<String> signs(Cause cause) {
    return knowledge.signatures().stream()
        .filter(
            signature ->
                signature.candidates().stream()
                    .anyMatch(candidate -> candidate.text().equals(cause.name())))
        // A table of codes would fill the page.
        .filter(signature -> !signature.within().isGiven())
        .map(Signature::means)
        .filter(means -> !means.isEmpty())
        .distinct()
        .toList();
  }
}
