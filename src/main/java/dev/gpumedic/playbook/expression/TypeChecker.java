package dev.gpumedic.playbook.expression;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOptions;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.CelValidationException;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.SimpleType;
import dev.cel.compiler.CelCompiler;
import dev.cel.compiler.CelCompilerBuilder;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.published.PublishedFacts;
import dev.gpumedic.facts.published.SubjectKind;
import dev.gpumedic.support.Spelling;
import dev.gpumedic.support.Words;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses and type-checks expressions. A run with built-in playbooks alone never loads it. */
public final class TypeChecker {
  /**
   * What an expression gives: {@code bool}, {@code string}, or a published class; one or a list.
   */
  public record Result(String type, boolean list) {}

  private static final Pattern UNKNOWN_NAME =
      Pattern.compile("(?:undefined field|undeclared reference to) '(\\w+)'");
  private static final Pattern COMPARED_TEXT =
      Pattern.compile("\\.(\\w+) *[!=]= *['\"]([\\w-]+)['\"]");

  private final FactTypes types = new FactTypes();
  private final Map<String, CelCompiler> byKind = new ConcurrentHashMap<>();
  private final Map<String, CelAbstractSyntaxTree> compiled = new ConcurrentHashMap<>();

  /**
   * Checks an expression in a playbook for this kind of subject.
   *
   * @throws ExpressionError with a suggestion, where there is one
   */
  public Result check(SubjectKind kind, String source) {
    CelType type = compile(kind, source).getResultType();
    COMPARED_TEXT
        .matcher(source)
        .results()
        .forEach(match -> checkConstant(match.group(1), match.group(2)));
    return type instanceof ListType list
        ? new Result(list.elemType().name(), true)
        : new Result(type.name(), false);
  }

  /** The overload ids of the facts that take a text. */
  List<String> functionIds() {
    return types.functions().stream()
        .flatMap(function -> function.overloads().stream())
        .map(CelOverloadDecl::overloadId)
        .toList();
  }

  /** All that has been compiled, by {@link Expressions#key}. */
  Map<String, CelAbstractSyntaxTree> compiled() {
    return compiled;
  }

  CelAbstractSyntaxTree compile(SubjectKind kind, String source) {
    return compiled.computeIfAbsent(
        Expressions.key(kind, source),
        unused -> {
          try {
            return byKind
                .computeIfAbsent(kind.name(), name -> build(kind))
                .compile(source)
                .getAst();
          } catch (CelValidationException exception) {
            String message =
                exception.getErrors().get(0).getMessage().replace(" (in container '')", "");
            throw new ExpressionError(message + "." + suggestion(kind, message), exception);
          }
        });
  }

  private CelCompiler build(SubjectKind kind) {
    CelCompilerBuilder builder =
        CelCompilerFactory.standardCelCompilerBuilder()
            .setOptions(CelOptions.current().enablePrattParser(true).build())
            .setTypeProvider(types)
            .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
            .addLibraries(CelExtensions.strings(), CelExtensions.bindings(), CelExtensions.lists())
            .addFunctionDeclarations(
                CelFunctionDecl.newFunctionDeclaration(
                    "count",
                    CelOverloadDecl.newGlobalOverload(
                        "count", SimpleType.STRING, SimpleType.INT, SimpleType.STRING)))
            .addFunctionDeclarations(types.functions())
            .addVar("line", SimpleType.STRING)
            .addVar("cluster", types.typeOf(ClusterFacts.class));
    return (kind.type() == ClusterFacts.class
            ? builder
            : builder.addVar(kind.name(), types.typeOf(kind.type())))
        .build();
  }

  private String suggestion(SubjectKind kind, String message) {
    Matcher name = UNKNOWN_NAME.matcher(message);
    if (!name.find()) {
      return "";
    }
    if (message.startsWith("undeclared")) {
      return " The variables here are " + kind.name() + " and cluster.";
    }
    return Spelling.hint(
        name.group(1),
        types.classes().values().stream()
            .flatMap(type -> PublishedFacts.of(type).keySet().stream())
            .toList());
  }

  /** A choice is a string to CEL, so a misspelt one would compile and never match. */
  private void checkConstant(String fact, String constant) {
    List<Class<?>> results =
        types.classes().values().stream()
            .flatMap(type -> Stream.ofNullable(PublishedFacts.of(type).get(fact)))
            .<Class<?>>map(java.lang.reflect.Method::getReturnType)
            .toList();
    if (results.isEmpty() || !results.stream().allMatch(Class::isEnum)) {
      return;
    }
    List<String> choices =
        results.stream()
            .flatMap(type -> Stream.of(type.getEnumConstants()))
            .map(each -> Words.of((Enum<?>) each))
            .distinct()
            .toList();
    if (!choices.contains(constant)) {
      throw new ExpressionError(
          fact
              + " is never \""
              + constant
              + "\"; it is one of "
              + String.join(", ", choices)
              + ".");
    }
  }
}
