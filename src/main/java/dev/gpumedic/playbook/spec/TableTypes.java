package dev.gpumedic.playbook.spec;

import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tables;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.Resources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Which record each table binds to. The build finds them, so that no list is kept by hand. */
public final class TableTypes {
  private static final String INDEX = "playbooks/tables.json";

  private TableTypes() {}

  public static Set<String> names() {
    return index().fields().keySet();
  }

  public static Class<?> of(String table) {
    return load(index().at(table).text());
  }

  /** Whether a user's document would have no effect, since only the built-in ones are read. */
  public static boolean changesFixedTable(Tree document) {
    String name = document.at("table").text();
    return of(name).getAnnotation(Table.class).fixed()
        && !Documents.read(Resources.text(Tables.resource(name)), Tree.class)
            .items()
            .contains(document);
  }

  /** Writes the index of the records in this folder that are marked {@link Table}. */
  public static void saveIndex(Path classes) throws IOException {
    Map<String, Tree> types = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(classes)) {
      for (Path file : paths.filter(path -> path.toString().endsWith(".class")).toList()) {
        if (Files.readString(file, StandardCharsets.ISO_8859_1)
            .contains(Table.class.descriptorString())) {
          String path = classes.relativize(file).toString();
          Class<?> type = load(path.replaceAll("\\.class$", "").replaceAll("[/\\\\]", "."));
          Table table = type.getAnnotation(Table.class);
          if (table != null && types.put(table.value(), Tree.of(type.getName())) != null) {
            throw new IllegalStateException("Two records bind the table " + table.value());
          }
        }
      }
    }
    Files.createDirectories(classes.resolve("playbooks/tables"));
    Files.writeString(classes.resolve(INDEX), new Tree.Fields(types).json());
  }

  /** Stores each table's documents apart, so that a run reads only the tables that it uses. */
  public static void saveDocuments(List<PlaybookFile> files, Path classes) throws IOException {
    for (String name : names()) {
      List<Tree> documents =
          files.stream()
              .flatMap(file -> file.tables().stream())
              .filter(document -> document.at("table").text().equals(name))
              .toList();
      Files.writeString(classes.resolve(Tables.resource(name)), new Tree.Items(documents).json());
    }
  }

  private static Tree index() {
    return Documents.read(Resources.text(INDEX), Tree.class);
  }

  private static Class<?> load(String name) {
    try {
      return Class.forName(name, false, TableTypes.class.getClassLoader());
    } catch (ClassNotFoundException exception) {
      throw new IllegalStateException(exception);
    }
  }
}
