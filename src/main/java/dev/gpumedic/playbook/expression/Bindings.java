package dev.gpumedic.playbook.expression;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.facts.published.SubjectKind;
import dev.gpumedic.support.document.Located;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.ShellWords;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Evaluates a playbook's expressions and templates for one subject. Every method may throw {@link
 * Unknown}, and {@link ExpressionError}.
 */
public final class Bindings {
  private final ClusterFacts cluster;
  private final Subject subject;
  private final SubjectKind kind;
  private final Map<String, Object> variables;

  /** {@code line} is the text that a signature matched, or empty. */
  public Bindings(ClusterFacts cluster, Subject subject, String line) {
    this.cluster = cluster;
    this.subject = subject;
    this.kind = SubjectKind.of(subject);
    this.variables =
        subject == cluster
            ? Map.of("cluster", cluster, "line", line)
            : Map.of("cluster", cluster, "line", line, kind.name(), subject);
  }

  public ClusterFacts cluster() {
    return cluster;
  }

  public Subject subject() {
    return subject;
  }

  /** The subject itself, or its fact that is named after the kind: a pod's {@code node}. */
  public Optional<Subject> as(String wantedKind) {
    if (kind.name().equals(wantedKind)) {
      return Optional.of(subject);
    }
    return wantedKind.equals("cluster")
        ? Optional.of(cluster)
        : FactReader.read(subject, wantedKind).map(Subject.class::cast);
  }

  public boolean holds(Located condition) {
    return Boolean.TRUE.equals(value(condition.text()));
  }

  /** In order, stopping at the first that is false, so that later ones ask for no evidence. */
  public boolean allHold(List<Located> conditions) {
    for (Located condition : conditions) {
      if (!holds(condition)) {
        return false;
      }
    }
    return true;
  }

  /** The values of an expression that gives one or a list. */
  public <T> List<T> all(Located expression, Class<T> type) {
    return items(value(expression.text())).stream().map(type::cast).toList();
  }

  /** The same, for an expression that gives subjects or references. */
  public List<Ref> refs(Located expression) {
    return items(value(expression.text())).stream()
        .map(each -> each instanceof Subject named ? named.ref() : (Ref) each)
        .toList();
  }

  public String text(Located template) {
    return Template.fill(template.text(), source -> Values.text(value(source))).strip();
  }

  /** A shell command: each value becomes one quoted word, and a list one word for each item. */
  public String command(Located template) {
    return template.text().startsWith("#")
        ? ShellWords.comment(text(template).substring(1).strip())
        : Template.fill(
                template.text(),
                source ->
                    ShellWords.command(items(value(source)).stream().map(Values::text).toList()))
            .strip();
  }

  /** A document. A scalar that is one placeholder takes the value's own shape. */
  public Tree tree(Tree template) {
    if (template instanceof Tree.Fields) {
      Map<String, Tree> fields = new LinkedHashMap<>();
      template
          .fields()
          .forEach(
              (key, value) ->
                  fields.put(
                      Template.fill(key, source -> Values.text(value(source))), tree(value)));
      return new Tree.Fields(fields);
    } else if (template instanceof Tree.Items) {
      return Tree.list(template.items(), this::tree);
    } else if (template instanceof Tree.Text) {
      return Template.whole(template.text())
          .map(source -> Values.tree(value(source)))
          .orElseGet(
              () -> Tree.of(Template.fill(template.text(), source -> Values.text(value(source)))));
    }
    return template;
  }

  private Object value(String source) {
    try {
      return Expressions.evaluate(kind, source, variables);
    } catch (ExpressionError mistake) {
      throw new ExpressionError(
          "\"" + source.strip() + "\": " + mistake.problem(), mistake.getCause());
    }
  }

  private static List<?> items(Object value) {
    return value instanceof Collection<?> items ? List.copyOf(items) : List.of(value);
  }
}
