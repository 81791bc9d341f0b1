package dev.gpumedic.playbook;

import dev.gpumedic.evidence.declaration.Declarations;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.facts.model.Vendors;
import dev.gpumedic.facts.published.SubjectKind;
import dev.gpumedic.playbook.check.PlaybookProblem;
import dev.gpumedic.playbook.spec.Cause;
import dev.gpumedic.playbook.spec.ErrorCodes;
import dev.gpumedic.playbook.spec.Playbook;
import dev.gpumedic.playbook.spec.PlaybookFile;
import dev.gpumedic.playbook.spec.Signature;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.Spelling;
import dev.gpumedic.support.document.Tables;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The playbooks, causes, signatures and vendors in use. A user's replace built-in ones of the same
 * id.
 */
public final class Knowledge {
  private final Map<String, Playbook> playbooks = new LinkedHashMap<>();
  private final Lazy<Map<String, List<Cause>>> wordingsByCause;
  private final Lazy<List<Signature>> signatures;
  private final Map<String, List<Signature>> bySet = new ConcurrentHashMap<>();
  private final Lazy<Vendors> vendors;

  /** The user's files come first, so that their signatures and vendors are tried first. */
  Knowledge(List<PlaybookFile> files) {
    this(files, List::of, List::of);
  }

  private Knowledge(
      List<PlaybookFile> files,
      Supplier<List<PlaybookFile>> laterCauses,
      Supplier<List<Signature>> laterSignatures) {
    Map<String, Vendor> byId = new LinkedHashMap<>();
    for (PlaybookFile file : files) {
      file.playbooks().forEach(each -> playbooks.putIfAbsent(each.name(), each));
      file.vendors().forEach(each -> byId.putIfAbsent(each.id(), each));
    }
    Tables tables = new Tables(files.stream().flatMap(file -> file.tables().stream()).toList());
    wordingsByCause =
        new Lazy<>(() -> wordings(Stream.concat(files.stream(), laterCauses.get().stream())));
    signatures = new Lazy<>(() -> inOrder(files, laterSignatures.get(), tables));
    vendors =
        new Lazy<>(
            () ->
                new Vendors(
                    List.copyOf(byId.values()),
                    tables,
                    Declarations.with(files.stream().map(PlaybookFile::declarations).toList())));
  }

  /** The first file that has a cause gives all of its wordings. */
  private static Map<String, List<Cause>> wordings(Stream<PlaybookFile> files) {
    Map<String, List<Cause>> wordings = new LinkedHashMap<>();
    files.forEach(
        file ->
            file.causes().stream()
                .collect(
                    Collectors.groupingBy(Cause::name, LinkedHashMap::new, Collectors.toList()))
                .forEach(wordings::putIfAbsent));
    return wordings;
  }

  /** An error code says less than a signature that was written for the line, so it comes last. */
  private static List<Signature> inOrder(
      List<PlaybookFile> files, List<Signature> later, Tables tables) {
    Set<String> names = new HashSet<>();
    return Stream.of(
            files.stream().flatMap(file -> file.signatures().stream()),
            later.stream(),
            tables.get(ErrorCodes.class).signatures().stream())
        .flatMap(Function.identity())
        .filter(each -> names.add(each.name()))
        .flatMap(each -> each.withCodes(tables).stream())
        .toList();
  }

  public static Knowledge builtIn() {
    return new Knowledge(BuiltIns.playbooks(), BuiltIns::causes, BuiltIns::signatures);
  }

  /**
   * The built-in knowledge with the user's files.
   *
   * @throws Failure if they have problems
   */
  public static Knowledge with(PlaybookFolder users) {
    if (users.isEmpty()) {
      return builtIn();
    }
    List<PlaybookProblem> problems = users.problems(BuiltIns.files());
    if (!problems.isEmpty()) {
      throw Failure.usage(
          problems.get(0)
              + (problems.size() == 1
                  ? ""
                  : " \"gpumedic playbooks check\" lists all " + problems.size() + " problems."));
    }
    return new Knowledge(Stream.concat(users.files().stream(), BuiltIns.files().stream()).toList());
  }

  public List<Playbook> playbooks() {
    return List.copyOf(playbooks.values());
  }

  public Optional<Playbook> playbook(String id) {
    return Optional.ofNullable(playbooks.get(id));
  }

  /** The playbook that a user named. */
  public Playbook requirePlaybook(String id) {
    return playbook(id)
        .orElseThrow(() -> unknown("playbook", id, playbooks.keySet(), "playbooks list"));
  }

  /** The cause that a user named. */
  public Cause requireCause(String id) {
    return cause(id)
        .orElseThrow(() -> unknown("cause", id, wordingsByCause.get().keySet(), "explain"));
  }

  private static Failure unknown(String sort, String id, Set<String> known, String command) {
    String hint = Spelling.hint(id, known);
    return Failure.usage(
        "There is no "
            + sort
            + " \""
            + id
            + "\"."
            + (hint.isEmpty() ? " \"gpumedic " + command + "\" lists them." : hint));
  }

  public List<Cause> causes() {
    return wordingsByCause.get().values().stream().map(wordings -> wordings.get(0)).toList();
  }

  public Optional<Cause> cause(String id) {
    return Optional.ofNullable(wordingsByCause.get().get(id)).map(wordings -> wordings.get(0));
  }

  /** A file may word one cause for several kinds of subject. This kind's, or else the first. */
  Optional<Cause> cause(String id, SubjectKind kind) {
    return wordingsByCause.get().getOrDefault(id, List.of()).stream()
        .filter(each -> each.isFor(kind))
        .findFirst()
        .or(() -> cause(id));
  }

  public List<Signature> signatures() {
    return signatures.get();
  }

  /** Those of one set, in the order in which they are tried. */
  public List<Signature> signatures(String set) {
    return bySet.computeIfAbsent(
        set, unused -> signatures().stream().filter(each -> each.set().contains(set)).toList());
  }

  public Declarations declarations() {
    return vendors().declarations();
  }

  public Vendors vendors() {
    return vendors.get();
  }
}
