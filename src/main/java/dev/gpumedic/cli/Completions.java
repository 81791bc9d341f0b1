package dev.gpumedic.cli;

import dev.gpumedic.cli.command.CompletionCommand;
import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Options;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.playbook.spec.Cause;
import dev.gpumedic.playbook.spec.Playbook;
import dev.gpumedic.playbook.spec.Severity;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Answers the completion scripts: one candidate a line, for the last word of a command line. */
final class Completions {
  static final String COMMAND = "__complete";

  private static final Duration PATIENCE = Duration.ofSeconds(2);

  /** The commonest completions, answered without loading the parser. */
  static final Map<String, String> FIRST_ARGUMENT =
      Map.of(
          "diagnose",
          "KIND/NAME",
          "explain",
          "CAUSE|FILE|TEXT|-",
          "fix",
          "CAUSE",
          "onboard",
          "NODE",
          "quarantine",
          "NODE",
          "release",
          "NODE",
          "test",
          "NODE",
          "shell",
          "NODE",
          "walk",
          "PLAYBOOK");

  private final Session session;

  Completions(Session session) {
    this.session = session;
  }

  int print(List<String> words) {
    String partial = words.isEmpty() ? "" : words.get(words.size() - 1);
    try {
      candidates(words.subList(0, Math.max(0, words.size() - 1)), partial)
          .filter(candidate -> candidate.startsWith(partial) && candidate.matches("[\\w./:=-]+"))
          .distinct()
          .forEach(session.console().out()::println);
      return ExitCode.DONE;
    } catch (Failure failure) {
      return ExitCode.of(failure); // A message would garble the line that is being typed.
    }
  }

  private Stream<String> candidates(List<String> before, String partial) {
    if (before.isEmpty() && !partial.startsWith("-")) {
      return Commands.NAMES.stream();
    }
    if (before.size() == 1
        && FIRST_ARGUMENT.containsKey(before.get(0))
        && !partial.startsWith("-")) {
      return values(FIRST_ARGUMENT.getOrDefault(before.get(0), ""), partial);
    }
    return ParsedCompletions.of(
        Commands.line(before, session), before, partial, label -> values(label, partial));
  }

  /** By the label that the help gives a value. */
  private Stream<String> values(String label, String partial) {
    return switch (label) {
      case "CAUSE", "CAUSE|FILE|TEXT|-", "CAUSE[:SUBJECT]" ->
          session.knowledge().causes().stream().map(Cause::name).sorted();
      case "PLAYBOOK" -> session.knowledge().playbooks().stream().map(Playbook::name).sorted();
      case "NODE" -> names(Kinds.NODE, Scope.ALL);
      case "KIND/NAME", "TARGET", "SUBJECT" -> targets(partial);
      case "FORMAT" -> Stream.of(Options.Format.values()).map(Words::of);
      case "LEVEL" ->
          Stream.concat(Stream.of(Severity.values()).map(Words::of), Stream.of("never"));
      case "SHELL" -> CompletionCommand.SHELLS.stream();
      default -> Stream.empty();
    };
  }

  private Stream<String> targets(String partial) {
    if (!partial.startsWith("pod/")) {
      return Stream.concat(names(Kinds.NODE, Scope.ALL).map("node/"::concat), Stream.of("pod/"));
    }
    String namespace =
        session.flags().namespace.orElseGet(() -> session.source().defaultNamespace());
    return names(Kinds.POD, new Scope.InNamespace(namespace)).map("pod/"::concat);
  }

  private Stream<String> names(Kind<?> kind, Scope scope) {
    session.flags().requestTimeout = Optional.of(PATIENCE);
    EvidenceSource source = session.source();
    return source
        .fetch(source.start(), Set.of(new Need.Listing(kind, scope)))
        .inventory(kind)
        .within(scope)
        .stream()
        .map(ApiObject::name);
  }
}
