package dev.gpumedic.playbook.fix;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.playbook.expression.Bindings;
import dev.gpumedic.support.document.Located;
import dev.gpumedic.support.document.Tree;
import java.util.regex.Pattern;

/** Fills a fix's templates in, and leaves the fix out where a name comes out empty. */
final class NonBlankTemplates {
  private static final Pattern NAME_FIELD = Pattern.compile("name|handler|.*Name");
  private static final Pattern EMPTY_WORD = Pattern.compile("(?<![^ =])''(?![^ =])");

  private NonBlankTemplates() {}

  static Tree tree(Bindings bindings, Tree template) {
    Tree filled = bindings.tree(template);
    // A document that one fact gives whole, such as an operator's example, has its own empty
    // fields.
    if (!(template instanceof Tree.Text) && emptyNames(filled) > emptyNames(template)) {
      throw blank(bindings);
    }
    return filled;
  }

  static String command(Bindings bindings, Located template) {
    String filled = bindings.command(template);
    if (filled.isEmpty() || emptyWords(filled) > emptyWords(template.text())) {
      throw blank(bindings);
    }
    return filled;
  }

  /** What a placeholder's own expression holds is not printed. */
  private static long emptyWords(String command) {
    return EMPTY_WORD.matcher(command.replaceAll("(?s)\\{\\{ .*? }}", "x")).results().count();
  }

  /** A name that is written empty, as in {@code storageClassName: ""}, is meant so. */
  private static long emptyNames(Tree tree) {
    return tree.items().stream().mapToLong(NonBlankTemplates::emptyNames).sum()
        + tree.fields().entrySet().stream()
            .mapToLong(
                field ->
                    field.getKey().isEmpty()
                            || (NAME_FIELD.matcher(field.getKey()).matches()
                                && field.getValue().equals(Tree.of("")))
                        ? 1
                        : emptyNames(field.getValue()))
            .sum();
  }

  private static Unknown blank(Bindings bindings) {
    return Unknown.because(
        "a fix for " + bindings.subject().ref(),
        "a name that it needs is missing from the evidence");
  }
}
