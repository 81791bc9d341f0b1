package dev.gpumedic.facts.logs;

import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tables;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The patterns of the table {@code rank-messages}, which says what each is for. */
final class RankMessages {
  record Message(RankSign sign, List<String> matches) {}

  @Table(value = "rank-messages", fixed = true)
  record Written(
      List<Message> messages,
      List<String> library,
      List<String> starting,
      List<String> warning,
      List<String> unwinds,
      List<String> recovered,
      List<String> noise,
      List<String> heading,
      List<String> progress,
      List<String> peer,
      List<String> podPrefix,
      List<String> processPrefix) {}

  /** The last collective that a rank entered, and the last that it completed. */
  record Progress(long entered, long completed) {}

  /** A line without its prefix, and the name that the prefix gave. */
  record Prefixed(String name, String rest) {}

  static final RankMessages BUILT_IN = new RankMessages(Tables.BUILT_IN.get(Written.class));

  private final Map<RankSign, List<Pattern>> messages = new LinkedHashMap<>();
  private final List<Pattern> library;
  private final List<Pattern> starting;
  private final List<Pattern> warning;
  private final List<Pattern> unwinds;
  private final List<Pattern> recovered;
  private final List<Pattern> noise;

  private final List<Pattern> heading;
  private final List<Pattern> progress;
  private final List<Pattern> peer;
  private final List<Pattern> podPrefix;
  private final List<Pattern> processPrefix;

  private RankMessages(Written written) {
    written.messages().forEach(each -> messages.put(each.sign(), compile(each.matches())));
    library = compile(written.library());
    starting = compile(written.starting());
    warning = compile(written.warning());
    unwinds = compile(written.unwinds());
    recovered = compile(written.recovered());
    noise = compile(written.noise());
    heading = compile(written.heading());
    progress = compile(written.progress());
    peer = compile(written.peer());
    podPrefix = compile(written.podPrefix());
    processPrefix = compile(written.processPrefix());
  }

  Optional<RankSign> sign(String message) {
    return messages.entrySet().stream()
        .filter(each -> find(each.getValue(), message).isPresent())
        .map(Map.Entry::getKey)
        .findFirst();
  }

  boolean isOfLibrary(String message) {
    return find(library, message).isPresent();
  }

  boolean isOfStart(String line) {
    return find(starting, line).isPresent();
  }

  /** Whether the library warns, and the line that follows shows that it gave up. */
  boolean isFatalWarning(String message, String next) {
    return find(warning, message).isPresent() && find(unwinds, next).isPresent();
  }

  boolean isRecovery(String message) {
    return find(recovered, message).isPresent();
  }

  boolean isNoise(String message) {
    return find(noise, message).isPresent();
  }

  String withoutHeading(String line) {
    return find(heading, line)
        .map(found -> line.substring(found.end()))
        .filter(rest -> !rest.isBlank())
        .orElse(line);
  }

  Optional<Progress> progress(String message) {
    return find(progress, message)
        .map(
            found ->
                new Progress(
                    Long.parseLong(found.group("entered")),
                    Long.parseLong(found.group("completed"))));
  }

  Optional<String> peer(String message) {
    return find(peer, message).map(found -> found.group("name"));
  }

  Prefixed pod(String line) {
    return split(podPrefix, line);
  }

  Prefixed process(String line) {
    return split(processPrefix, line);
  }

  private static Prefixed split(List<Pattern> prefixes, String line) {
    return find(prefixes, line)
        .map(found -> new Prefixed(found.group("name"), line.substring(found.end())))
        .orElseGet(() -> new Prefixed("", line));
  }

  private static Optional<Matcher> find(List<Pattern> patterns, String text) {
    return patterns.stream().map(each -> each.matcher(text)).filter(Matcher::find).findFirst();
  }

  private static List<Pattern> compile(List<String> patterns) {
    return patterns.stream().map(Pattern::compile).toList();
  }
}
