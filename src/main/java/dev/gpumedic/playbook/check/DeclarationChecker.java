package dev.gpumedic.playbook.check;

import dev.gpumedic.evidence.declaration.Declarations;
import dev.gpumedic.evidence.declaration.HostCommand;
import dev.gpumedic.evidence.declaration.PodCommand;
import dev.gpumedic.evidence.kube.DeclaredObject;
import dev.gpumedic.evidence.kube.Kinds;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what is declared twice, and what an expression names that no file declares. */
public final class DeclarationChecker {
  private static final Pattern CALL =
      Pattern.compile("\\.(objects|host\\.output|output)\\(\\s*['\"]([^'\"]*)['\"]\\s*\\)");

  private DeclarationChecker() {}

  /** Of two declarations with one name, the later would be passed over. */
  public static List<String> clashes(Declarations file, Declarations all) {
    Stream<String> kinds =
        file.kinds().stream()
            .map(each -> each.as(DeclaredObject.class))
            .filter(
                kind ->
                    Kinds.named(kind.resource())
                        .filter(known -> known.equals(kind) && known.declaration().isEmpty())
                        .isPresent())
            .map(
                kind ->
                    "gpumedic reads "
                        + kind
                        + " by itself, and the facts describe them; leave that kind out");
    Stream<String> commands =
        Stream.concat(
                twice(file.hostCommands(), all.hostCommands(), HostCommand::name),
                twice(file.podCommands(), all.podCommands(), PodCommand::name))
            .map(name -> "another command is already called " + name + "; choose a new name");
    return Stream.concat(kinds, commands).toList();
  }

  private static <T> Stream<String> twice(List<T> own, List<T> all, Function<T, String> name) {
    return own.stream()
        .filter(
            each ->
                all.subList(0, all.indexOf(each)).stream()
                    .map(name)
                    .anyMatch(name.apply(each)::equals))
        .map(name);
  }

  static List<String> problems(String source, Declarations declared) {
    return CALL.matcher(source)
        .results()
        .flatMap(call -> problem(call.group(1), call.group(2), declared).stream())
        .toList();
  }

  private static Optional<String> problem(String function, String name, Declarations declared) {
    if (function.equals("objects")) {
      int kinds = declared.declaredAs(name).size();
      return kinds == 1
          ? Optional.empty()
          : Optional.of(
              kinds == 0
                  ? "no file declares \"kind: " + name + "\""
                  : "several groups have a " + name + "; write its plural and group");
    }
    return declared.hasHostOutput(name)
            || (function.equals("output") && declared.podCommand(name).isPresent())
        ? Optional.empty()
        : Optional.of("no file declares the command \"" + name + "\"");
  }
}
