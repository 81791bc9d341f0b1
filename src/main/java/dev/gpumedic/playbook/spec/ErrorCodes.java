package dev.gpumedic.playbook.spec;

import com.google.re2j.Pattern;
import dev.gpumedic.support.document.Binder;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Key;
import dev.gpumedic.support.document.Located;
import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JsonParser;

/** The error codes of libraries such as CUDA. Each code becomes a signature. */
@Table(ErrorCodes.TABLE)
public record ErrorCodes(List<Library> libraries) {
  public static final String TABLE = "error-codes";

  /**
   * One library's codes.
   *
   * @param matches how programs report an error, with {@code <code>} for its number or its text
   * @param candidates those of a code that has none of its own; likewise {@code set}
   */
  public record Library(
      String library,
      @Key("in") String set,
      String matches,
      List<Located> candidates,
      List<Code> codes) {

    private Stream<Signature> signatures() {
      return codes.stream()
          .map(this::setOf)
          .distinct()
          .flatMap(
              each -> signatures(codes.stream().filter(code -> setOf(code).equals(each)).toList()));
    }

    /** They share one pattern as {@code within}, so that a long log is read once for all. */
    private Stream<Signature> signatures(List<Code> ofOneSet) {
      Located any = pattern(ofOneSet);
      return ofOneSet.stream()
          .map(
              code ->
                  new Signature(
                      new Located(library + "-error-" + code.code(), 1),
                      List.of(setOf(code)),
                      pattern(List.of(code)),
                      any,
                      Located.NOTHING,
                      false,
                      code.means(),
                      code.candidates().isEmpty() ? candidates : code.candidates()));
    }

    private String setOf(Code code) {
      return code.set().isEmpty() ? set : code.set();
    }

    private Located pattern(List<Code> some) {
      String reported =
          matches.replace(
              "<code>",
              anyOf(
                  some.stream()
                      .flatMap(
                          code -> Stream.concat(Stream.of(code.code()), code.text().stream()))));
      List<String> names = some.stream().flatMap(code -> code.names().stream()).toList();
      return new Located(names.isEmpty() ? reported : reported + "|\\b" + anyOf(names.stream()), 1);
    }

    private static String anyOf(Stream<String> words) {
      return words.map(Pattern::quote).collect(Collectors.joining("|", "(?:", ")\\b"));
    }
  }

  /**
   * One code.
   *
   * @param names its constants, which are recognised wherever they stand
   * @param text how the library words it, or how that begins
   */
  public record Code(
      String code,
      List<String> names,
      List<String> text,
      String means,
      List<Located> candidates,
      @Key("in") String set) {}

  /** One document of the table. */
  public static ErrorCodes read(Tree document) {
    try (JsonParser parser = Documents.json(document.json())) {
      parser.nextToken();
      return Binder.STRICT.read(parser, ErrorCodes.class);
    }
  }

  public List<Signature> signatures() {
    return libraries.stream().flatMap(Library::signatures).toList();
  }
}
