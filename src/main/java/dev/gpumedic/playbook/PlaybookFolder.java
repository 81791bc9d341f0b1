package dev.gpumedic.playbook;

import dev.gpumedic.playbook.check.PlaybookProblem;
import dev.gpumedic.playbook.expression.TypeChecker;
import dev.gpumedic.playbook.spec.PlaybookFile;
import dev.gpumedic.playbook.spec.TableTypes;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.text.TextFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The playbook files under some folders. Reading them runs nothing. */
public final class PlaybookFolder {
  private final List<PlaybookFile> files = new ArrayList<>();
  private final List<PlaybookProblem> unreadable = new ArrayList<>();

  /** Files by name, with their text. */
  public PlaybookFolder(Map<String, String> texts) {
    texts.forEach(
        (name, text) -> {
          try {
            files.add(PlaybookFile.read(name, text));
          } catch (Malformed malformed) {
            unreadable.add(new PlaybookProblem(name, malformed.line(), malformed.problem()));
          }
        });
  }

  /** Reads every YAML file under these folders; a path may also name one file. */
  public static PlaybookFolder read(List<Path> folders) {
    Map<String, String> texts = new LinkedHashMap<>();
    folders.stream()
        .flatMap(folder -> yamlFiles(folder).stream())
        .forEach(file -> texts.put(file.toString(), TextFile.read(file)));
    return new PlaybookFolder(texts);
  }

  static List<Path> yamlFiles(Path folder) {
    try (Stream<Path> paths = Files.walk(folder.toRealPath())) {
      Path real = folder.toRealPath();
      // A mounted ConfigMap shows each file twice, once under a hidden folder.
      return paths
          .map(real::relativize)
          .filter(path -> !path.toString().startsWith("."))
          .map(folder::resolve)
          .filter(
              path ->
                  Files.isRegularFile(path)
                      && (path.equals(folder) || path.toString().matches("(?i).*\\.ya?ml")))
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException exception) {
      throw Failure.usage(
          "Cannot read the playbooks in " + folder + ": " + TextFile.reason(exception) + ".");
    }
  }

  public boolean isEmpty() {
    return files.isEmpty() && unreadable.isEmpty();
  }

  public List<PlaybookFile> files() {
    return Collections.unmodifiableList(files);
  }

  /** The mistakes in these files, when they stand beside the built-in ones. */
  public List<PlaybookProblem> problems() {
    return problems(BuiltIns.files());
  }

  List<PlaybookProblem> problems(List<PlaybookFile> others) {
    List<PlaybookProblem> problems = new ArrayList<>(problems(others, new TypeChecker()));
    for (PlaybookFile file : files) {
      file.tables().stream()
          .filter(TableTypes::changesFixedTable)
          .forEach(
              each ->
                  problems.add(
                      new PlaybookProblem(
                          file.name(),
                          1,
                          "the table "
                              + each.at("table").text()
                              + " is built in and cannot be changed")));
    }
    return problems;
  }

  List<PlaybookProblem> problems(List<PlaybookFile> others, TypeChecker compiler) {
    if (!unreadable.isEmpty()) {
      return unreadable;
    }
    return new PlaybookChecker(
            new Knowledge(Stream.concat(files.stream(), others.stream()).toList()), compiler)
        .check(files);
  }
}
