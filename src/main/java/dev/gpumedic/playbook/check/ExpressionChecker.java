package dev.gpumedic.playbook.check;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.declaration.Declarations;
import dev.gpumedic.facts.published.SubjectKind;
import dev.gpumedic.playbook.expression.ExpressionError;
import dev.gpumedic.playbook.expression.FactTypes;
import dev.gpumedic.playbook.expression.Template;
import dev.gpumedic.playbook.expression.TypeChecker;
import dev.gpumedic.playbook.spec.EvidenceRecipe;
import dev.gpumedic.support.document.Located;
import dev.gpumedic.support.document.Tree;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** Checks the expressions and templates of one document, and collects its problems. */
public final class ExpressionChecker {
  private final TypeChecker compiler;
  private final Declarations declared;
  private final SubjectKind kind;
  private final Located document;
  private final BiConsumer<Located, String> report;

  public ExpressionChecker(
      TypeChecker compiler,
      Declarations declared,
      SubjectKind kind,
      Located document,
      BiConsumer<Located, String> report) {
    this.compiler = compiler;
    this.declared = declared;
    this.kind = kind;
    this.document = document;
    this.report = report;
  }

  public SubjectKind kind() {
    return kind;
  }

  public void require(boolean right, Located where, String problem) {
    if (!right) {
      report.accept(where.line() > 0 ? where : document, problem);
    }
  }

  public void condition(Located expression) {
    result(expression, expression.text())
        .ifPresent(
            result ->
                require(
                    result.equals(new TypeChecker.Result("bool", false)),
                    expression,
                    "this should be true or false, and is " + describe(result)));
  }

  /** An expression that gives one or a list of this class. */
  public void gives(Located expression, Class<?> type) {
    result(expression, expression.text())
        .ifPresent(
            result ->
                require(
                    result.type().equals(FactTypes.nameOf(type)),
                    expression,
                    "this should give " + FactTypes.nameOf(type) + ", and is " + describe(result)));
  }

  /** An expression that gives subjects; the playbook's own kind if there is none. */
  public Optional<SubjectKind> subjects(Located expression) {
    if (!expression.isGiven()) {
      return Optional.of(kind);
    }
    return result(expression, expression.text())
        .flatMap(
            result -> {
              require(
                  kindOf(result).isPresent(),
                  expression,
                  "this should give a node, a pod or another subject, and is " + describe(result));
              return kindOf(result);
            });
  }

  /** An expression that gives subjects or references. */
  public void refs(Located expression) {
    result(expression, expression.text())
        .ifPresent(
            result ->
                require(
                    result.type().equals("Ref") || kindOf(result).isPresent(),
                    expression,
                    "this should give subjects or references, and is " + describe(result)));
  }

  public void template(Located template) {
    Template.expressions(template.text()).forEach(source -> result(template, source));
    // Other braces may be meant for kubectl or docker, and stay as they are.
    require(
        !Pattern.compile("\\{\\{\\s*(" + kind.name() + "|cluster)\\.")
            .matcher(Template.fill(template.text(), unused -> ""))
            .find(),
        template,
        "a placeholder needs a space inside each pair of braces, as in {{ "
            + kind.name()
            + ".name }}");
  }

  public void command(Located template) {
    template(template);
    require(
        !Template.quotesPlaceholder(template.text()),
        template,
        "a placeholder in a command is quoted for you; move it outside the quotes");
  }

  public void tree(Tree template, Located near) {
    template
        .fields()
        .forEach(
            (key, value) -> {
              tree(Tree.of(key), near);
              tree(value, near);
            });
    template.items().forEach(item -> tree(item, near));
    template(new Located(template.text(), near.line()));
  }

  public void evidence(EvidenceRecipe evidence) {
    require(
        evidence.quotes().isGiven() != evidence.text().isGiven(),
        evidence.source(),
        "evidence is an expression, or a source and a text");
    gives(evidence.quotes(), Quote.class);
    template(evidence.source());
    template(evidence.text());
  }

  private Optional<TypeChecker.Result> result(Located where, String source) {
    DeclarationChecker.problems(source, declared)
        .forEach(problem -> require(false, where, problem));
    try {
      return source.isEmpty() ? Optional.empty() : Optional.of(compiler.check(kind, source));
    } catch (ExpressionError mistake) {
      require(false, where, ExpressionAdvice.on(mistake.problem(), kind, source));
      return Optional.empty();
    }
  }

  private static Optional<SubjectKind> kindOf(TypeChecker.Result result) {
    return SubjectKind.ALL.stream()
        .filter(each -> FactTypes.nameOf(each.type()).equals(result.type()))
        .findFirst();
  }

  private static String describe(TypeChecker.Result result) {
    return (result.list() ? "a list of " : "") + result.type();
  }
}
