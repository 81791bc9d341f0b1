package dev.gpumedic.playbook;

import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.playbook.check.PlaybookProblem;
import dev.gpumedic.playbook.expression.Programs;
import dev.gpumedic.playbook.expression.TypeChecker;
import dev.gpumedic.playbook.spec.Playbook;
import dev.gpumedic.playbook.spec.PlaybookFile;
import dev.gpumedic.playbook.spec.Signature;
import dev.gpumedic.playbook.spec.Step;
import dev.gpumedic.playbook.spec.TableTypes;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.document.Binder;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.Resources;
import dev.gpumedic.support.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JsonParser;

/** The built-in playbooks. The build checks them and stores them in a form that loads fast. */
public final class BuiltIns {
  private static final String SYMPTOMS = "playbooks/playbooks.json";
  private static final String CAUSES = "playbooks/causes.json";
  private static final String SIGNATURES = "playbooks/signatures.json";

  /** Loaded once, by the first thread that asks. */
  private static final class Playbooks {
    static final List<PlaybookFile> FILES =
        load(SYMPTOMS).stream().map(file -> file.withPlaybooks(BuiltIns::withSteps)).toList();
  }

  /** A playbook's steps are stored apart, because most runs meet few of the symptoms. */
  private static final class StoredSteps extends AbstractList<Step> {
    private final Lazy<List<Step>> steps;

    StoredSteps(String playbook) {
      steps = new Lazy<>(() -> load(stepsOf(playbook), Playbook.class).steps());
    }

    @Override
    public Step get(int index) {
      return steps.get().get(index);
    }

    @Override
    public int size() {
      return steps.get().size();
    }
  }

  /** Stored apart, because a run that finds nothing wrong needs none. */
  private static final class Causes {
    static final List<PlaybookFile> FILES = load(CAUSES);
  }

  /** Stored apart, because most runs search no text. */
  private static final class Signatures {
    static final List<PlaybookFile> FILES = load(SIGNATURES);
  }

  private record Library(List<PlaybookFile> files) {}

  private BuiltIns() {}

  /** Run by the build, with the playbooks' folder and the classes' folder. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    Path classes = Path.of(arguments[1]);
    Map<String, String> texts = new LinkedHashMap<>();
    List<String> vendors = Files.readAllLines(folder.resolve("vendors/order.txt"));
    PlaybookFolder.yamlFiles(folder).stream()
        .map(folder::relativize)
        .sorted(loadOrder(vendors))
        .forEach(file -> texts.put("playbooks/" + file, TextFile.read(folder.resolve(file))));
    TypeChecker compiler = new TypeChecker();
    TableTypes.saveIndex(classes);
    PlaybookFolder builtIn = new PlaybookFolder(texts);
    // The checks already read the kinds, so these are saved first.
    if (builtIn.files().size() == texts.size()) {
      Files.writeString(
          classes.resolve(Kinds.DECLARATIONS), PlaybookFile.declarations(texts.values()).json());
    }
    TableTypes.saveDocuments(builtIn.files(), classes);
    List<PlaybookProblem> problems = builtIn.problems(List.of(), compiler);
    if (!problems.isEmpty()) {
      throw Failure.usage(
          problems.stream().map(problem -> "\n" + problem).collect(Collectors.joining()));
    }
    List<Tree> files =
        texts.entrySet().stream()
            .map(file -> PlaybookFile.tree(file.getKey(), file.getValue()))
            .toList();
    save(
        classes.resolve(SYMPTOMS),
        files,
        file ->
            file.without("signatures")
                .without("causes")
                .with(
                    "playbooks",
                    Tree.list(file.at("playbooks").items(), each -> each.without("steps"))));
    for (Tree playbook :
        files.stream().flatMap(file -> file.at("playbooks").items().stream()).toList()) {
      Path steps = classes.resolve(stepsOf(playbook.at("id").text()));
      Files.createDirectories(steps.getParent());
      Files.writeString(steps, playbook.at("steps").under("steps").json());
    }
    save(
        classes.resolve(CAUSES),
        files,
        file -> file.at("causes").under("causes").with("name", file.at("name")));
    save(classes.resolve(SIGNATURES), files, file -> file.at("signatures").under("signatures"));
    Programs.save(compiler, classes);
  }

  private static void save(Path path, List<Tree> files, Function<Tree, Tree> part)
      throws IOException {
    Files.writeString(path, Tree.list(files, part).under("files").json());
  }

  /** {@code vendors/NAME/node/x.yaml} comes right after {@code node/x.yaml}. */
  private static Comparator<Path> loadOrder(List<String> vendors) {
    Predicate<Path> ofVendor = file -> file.startsWith("vendors") && file.getNameCount() > 2;
    return Comparator.<Path, Path>comparing(
            file -> ofVendor.test(file) ? file.subpath(2, file.getNameCount()) : file)
        .thenComparing(ofVendor::test)
        .thenComparing(
            file -> vendors.indexOf(file.getName(1).toString()), Integer::compareUnsigned);
  }

  /** Loads what every diagnosis needs, for a caller with time to spare. */
  public static void warmUp() {
    playbooks();
  }

  /** The same, for what a diagnosis needs once it finds something. */
  public static void warmUpFindings() {
    causes();
    signatures();
  }

  static List<PlaybookFile> files() {
    return Stream.of(Playbooks.FILES, Causes.FILES, Signatures.FILES)
        .flatMap(List::stream)
        .toList();
  }

  static List<PlaybookFile> playbooks() {
    return Playbooks.FILES;
  }

  static List<PlaybookFile> causes() {
    return Causes.FILES;
  }

  static List<Signature> signatures() {
    return Signatures.FILES.stream().flatMap(file -> file.signatures().stream()).toList();
  }

  private static String stepsOf(String playbook) {
    return "playbooks/steps/" + playbook + ".json";
  }

  private static Playbook withSteps(Playbook symptom) {
    return symptom.withSteps(new StoredSteps(symptom.name()));
  }

  private static List<PlaybookFile> load(String resource) {
    return load(resource, Library.class).files();
  }

  private static <T> T load(String resource, Class<T> type) {
    try (JsonParser parser = Documents.json(Resources.open(resource))) {
      parser.nextToken();
      return Binder.STRICT.read(parser, type);
    }
  }
}
