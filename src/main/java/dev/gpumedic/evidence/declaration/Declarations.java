package dev.gpumedic.evidence.declaration;

import dev.gpumedic.evidence.kube.DeclaredObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.KindDeclaration;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.document.Binder;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.text.Resources;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.core.JsonParser;

/**
 * What playbook files declare that they read. The lists of a diagnosis, the host script, bundles
 * and the roles of {@code rbac} all derive from it.
 */
public record Declarations(
    List<KindDeclaration> kinds,
    List<HostFiles> hostFiles,
    List<HostCommand> hostCommands,
    List<HostSoftware> hostSoftware,
    List<PodCommand> podCommands) {
  private static final Lazy<Declarations> BUILT_IN = new Lazy<>(Declarations::load);

  public static Declarations builtIn() {
    return BUILT_IN.get();
  }

  /** The built-in ones, and after them these, which therefore replace none. */
  public static Declarations with(List<Declarations> more) {
    if (more.stream().allMatch(Declarations::isEmpty)) {
      return builtIn();
    }
    List<Declarations> all = Stream.concat(Stream.of(builtIn()), more.stream()).toList();
    return new Declarations(
        sum(all, Declarations::kinds),
        sum(all, Declarations::hostFiles),
        sum(all, Declarations::hostCommands),
        sum(all, Declarations::hostSoftware),
        sum(all, Declarations::podCommands));
  }

  /** Without the commands that are neither built in nor named here. */
  public Declarations allowing(Collection<String> names) {
    return new Declarations(
        kinds,
        hostFiles,
        hostCommands.stream()
            .filter(each -> builtIn().hostCommands.contains(each) || names.contains(each.name()))
            .toList(),
        hostSoftware,
        podCommands.stream()
            .filter(each -> builtIn().podCommands.contains(each) || names.contains(each.name()))
            .toList());
  }

  /** Why a user's command may not have run. */
  public static String howToAllow(String command) {
    return "a command of your own runs only if the config file has allowCommands: [%s]"
        .formatted(command);
  }

  /** Every kind that is read, declared or not. */
  public List<Kind<?>> allKinds() {
    return Stream.<Kind<?>>concat(
            Kinds.all().stream(), kinds.stream().map(each -> each.as(DeclaredObject.class)))
        .distinct()
        .toList();
  }

  /** Any kind that is read, by a name that it {@link Kind#answersTo}. */
  public Optional<Kind<?>> kindNamed(String name) {
    return allKinds().stream().filter(kind -> kind.answersTo(name)).findFirst();
  }

  /** The declared kinds with this name, or this plural and group. Projects may share a name. */
  public List<Kind<DeclaredObject>> declaredAs(String name) {
    return kinds.stream()
        .map(each -> each.as(DeclaredObject.class))
        .filter(kind -> kind.name().equals(name) || kind.resource().equals(name))
        .distinct()
        .toList();
  }

  public Optional<PodCommand> podCommand(String name) {
    return podCommands.stream().filter(each -> each.name().equals(name)).findFirst();
  }

  /** Whether the host script has an output of this name. */
  public boolean hasHostOutput(String name) {
    return HostCommand.OF_THE_SCRIPT.contains(name)
        || hostCommands.stream().anyMatch(each -> each.name().equals(name));
  }

  private boolean isEmpty() {
    return Stream.of(kinds, hostFiles, hostCommands, hostSoftware, podCommands)
        .allMatch(List::isEmpty);
  }

  private static Declarations load() {
    try (JsonParser parser = Documents.json(Resources.open(Kinds.DECLARATIONS))) {
      parser.nextToken();
      return Binder.STRICT.read(parser, Declarations.class);
    }
  }

  private static <T> List<T> sum(List<Declarations> all, Function<Declarations, List<T>> part) {
    return all.stream().map(part).flatMap(List::stream).distinct().toList();
  }
}
