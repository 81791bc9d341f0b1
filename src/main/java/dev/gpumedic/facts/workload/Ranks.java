package dev.gpumedic.facts.workload;

import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The option in a container's command that says how many devices it uses. */
public record Ranks(ContainerFacts container) {
  /** Stands between two arguments. None can hold it, while a shell's script holds spaces. */
  private static final String BETWEEN = "\0";

  @Fact("How many it starts; 0 if its command does not say")
  public long count() {
    return options().map(Ranks::number).max(Long::compare).orElse(0L);
  }

  @Fact("The option that says so, or empty")
  public String option() {
    return options()
        .filter(option -> number(option) == count())
        .map(option -> option.group().replace(BETWEEN, " "))
        .findFirst()
        .orElse("");
  }

  @Fact("A patch of the container that starts only as many as it has devices")
  public Optional<Tree> lowered() {
    Tree patch = Tree.mapping().with("name", container.name());
    Tree changed =
        lower("args", container.spec().args(), lower("command", container.spec().command(), patch));
    return container.devices() == 0
            || changed.equals(patch)
            || changed.json().contains(Redaction.MASK)
        ? Optional.empty()
        : Optional.of(changed);
  }

  private Tree lower(String field, List<String> words, Tree patch) {
    String line = String.join(BETWEEN, words);
    String lowered =
        pattern()
            .matcher(line)
            .replaceAll(option -> "$1" + Math.min(number(option), container.devices()));
    return lowered.equals(line)
        ? patch
        : patch.with(field, Tree.texts(List.of(lowered.split(BETWEEN, -1))));
  }

  private Stream<MatchResult> options() {
    String line =
        Stream.concat(container.spec().command().stream(), container.spec().args().stream())
            .collect(Collectors.joining(BETWEEN));
    return pattern().matcher(line).results();
  }

  private static long number(MatchResult option) {
    return Long.parseLong(option.group(2));
  }

  private static Pattern pattern() {
    String names = String.join("|", WorkloadKinds.builtIn().rankOptions()).replace("-", "[-_]");
    return Pattern.compile("(?<![\\w-])(--?(?:" + names + ")[=\\s\\x00]+)(\\d{1,4})(?![\\w,])");
  }
}
