package dev.gpumedic.playbook.spec;

import dev.gpumedic.evidence.declaration.Declarations;
import dev.gpumedic.evidence.declaration.HostCommand;
import dev.gpumedic.evidence.declaration.HostFiles;
import dev.gpumedic.evidence.declaration.HostSoftware;
import dev.gpumedic.evidence.declaration.PodCommand;
import dev.gpumedic.evidence.kube.KindDeclaration;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.support.Spelling;
import dev.gpumedic.support.document.Binder;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.document.Tree;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;

/** The documents of one YAML file. */
public record PlaybookFile(
    String name,
    List<Playbook> playbooks,
    List<Cause> causes,
    List<Signature> signatures,
    List<Vendor> vendors,
    List<Tree> tables,
    Declarations declarations) {
  private static final List<String> SORTS =
      List.of(
          "table",
          "id",
          "cause",
          "signature",
          "vendor",
          "kind",
          "hostFile",
          "hostCommand",
          "hostSoftware",
          "podCommand");

  /**
   * Reads it strictly.
   *
   * @throws Malformed at its first mistake
   */
  public static PlaybookFile read(String name, String text) {
    Declarations declared =
        new Declarations(
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>());
    PlaybookFile file =
        new PlaybookFile(
            name,
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            declared);
    YamlPitfalls.refuse(text);
    Iterator<Tree> documents = documents(text).iterator();
    try (JsonParser parser = Documents.yaml(new StringReader(text))) {
      while (parser.nextToken() != null) {
        Tree document = documents.next();
        switch (sortOf(document)) {
          case "id" -> file.playbooks.add(Binder.STRICT.read(parser, Playbook.class));
          case "cause" -> file.causes.add(Binder.STRICT.read(parser, Cause.class));
          case "signature" -> file.signatures.add(Binder.STRICT.read(parser, Signature.class));
          case "vendor" -> file.vendors.add(vendor(parser));
          case "table" -> file.tables.add(table(document, parser));
          case "kind" ->
              declared
                  .kinds()
                  .add(checked(parser, KindDeclaration.class, KindDeclaration::problem));
          case "hostFile" ->
              declared.hostFiles().add(checked(parser, HostFiles.class, HostFiles::problem));
          case "hostCommand" ->
              declared.hostCommands().add(checked(parser, HostCommand.class, HostCommand::problem));
          case "hostSoftware" ->
              declared
                  .hostSoftware()
                  .add(checked(parser, HostSoftware.class, HostSoftware::problem));
          case "podCommand" ->
              declared.podCommands().add(checked(parser, PodCommand.class, PodCommand::problem));
          default -> requireEmpty(document, parser);
        }
      }
    }
    return file;
  }

  public PlaybookFile withPlaybooks(UnaryOperator<Playbook> change) {
    return new PlaybookFile(
        name,
        playbooks.stream().map(change).toList(),
        causes,
        signatures,
        vendors,
        tables,
        declarations);
  }

  /** The same file as one value that binds to this record, which loads faster than YAML. */
  public static Tree tree(String name, String text) {
    Map<String, List<Tree>> bySort =
        documents(text).stream().collect(Collectors.groupingBy(PlaybookFile::sortOf));
    Function<String, Tree> all = sort -> new Tree.Items(bySort.getOrDefault(sort, List.of()));
    return Tree.mapping()
        .with("name", name)
        .with("playbooks", all.apply("id"))
        .with("causes", all.apply("cause"))
        .with("signatures", all.apply("signature"))
        .with("vendors", all.apply("vendor"));
  }

  /** What these files declare, as one value that binds to {@link Declarations}. */
  public static Tree declarations(Collection<String> texts) {
    Map<String, List<Tree>> bySort =
        texts.stream()
            .flatMap(text -> documents(text).stream())
            .collect(Collectors.groupingBy(PlaybookFile::sortOf));
    Function<String, Tree> all = sort -> new Tree.Items(bySort.getOrDefault(sort, List.of()));
    return Tree.mapping()
        .with("kinds", all.apply("kind"))
        .with("hostFiles", all.apply("hostFile"))
        .with("hostCommands", all.apply("hostCommand"))
        .with("hostSoftware", all.apply("hostSoftware"))
        .with("podCommands", all.apply("podCommand"));
  }

  private static <T> T checked(
      JsonParser parser, Class<T> type, Function<T, Optional<String>> check) {
    int line = parser.currentTokenLocation().getLineNr();
    T declaration = Binder.STRICT.read(parser, type);
    Optional<String> problem = check.apply(declaration);
    if (problem.isPresent()) {
      throw new Malformed(line, problem.get());
    }
    return declaration;
  }

  private static List<Tree> documents(String text) {
    List<Tree> documents = new ArrayList<>();
    try (JsonParser parser = Documents.yaml(new StringReader(text))) {
      while (parser.nextToken() != null) {
        documents.add(Tree.read(parser));
      }
    } catch (JacksonException exception) {
      throw Malformed.of(exception);
    }
    return documents;
  }

  private static Vendor vendor(JsonParser parser) {
    int line = parser.currentTokenLocation().getLineNr();
    Vendor vendor = Binder.STRICT.read(parser, Vendor.class);
    if (!vendor.problems().isEmpty()) {
      throw new Malformed(
          line, "vendor " + vendor.id() + ": " + String.join("; ", vendor.problems()));
    }
    return vendor;
  }

  private static Tree table(Tree document, JsonParser parser) {
    String name = document.at("table").text();
    if (!TableTypes.names().contains(name)) {
      throw Malformed.at(
          parser, "there is no table \"" + name + "\"." + Spelling.hint(name, TableTypes.names()));
    }
    Binder.STRICT.read(parser, TableTypes.of(name));
    return document;
  }

  private static String sortOf(Tree document) {
    return SORTS.stream().filter(document.fields()::containsKey).findFirst().orElse("");
  }

  private static void requireEmpty(Tree document, JsonParser parser) {
    if (document instanceof Tree.Items) {
      throw Malformed.at(
          parser,
          "a file is not a list; leave out the dashes, and put a line of --- between documents");
    }
    if (!document.isNull() && !document.equals(Tree.of(""))) {
      throw Malformed.at(
          parser,
          "a document needs one of the fields id (a playbook), cause, signature, vendor, table, kind, hostFile, hostCommand, hostSoftware or podCommand");
    }
  }
}
