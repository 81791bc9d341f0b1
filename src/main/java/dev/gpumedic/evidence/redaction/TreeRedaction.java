package dev.gpumedic.evidence.redaction;

import dev.gpumedic.support.document.Tree;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Masks the fields of an object of any kind, by their names and by where they stand. */
final class TreeRedaction {
  /** The fields that hold variables or headers, in pods and in custom resources. */
  private static final Pattern VARIABLES =
      Pattern.compile("(env|\\w+Env)(s|_?[vV]ar(iable)?s|ironment(Variables)?)?|httpHeaders");

  /** Names that other objects refer to. Masking one would change what selects what. */
  private static final Set<String> IDENTIFIERS =
      Set.of("labels", "matchLabels", "nodeSelector", "selector", "name", "image", "imageID");

  private static final Pattern REFERENCE_FIELD =
      Pattern.compile(RedactionRules.builtIn().referenceFields());

  private TreeRedaction() {}

  static Tree mask(String key, Tree value) {
    if (IDENTIFIERS.contains(key)) {
      return value;
    } else if (value instanceof Tree.Text) {
      return Tree.of(Redaction.field(key, value.text()));
    } else if (CredentialPatterns.namesSecret(key) || holdsSecrets(key, value)) {
      return secret(value);
    } else if (value instanceof Tree.Literal) {
      return value;
    } else if (value instanceof Tree.Items) {
      return items(key, value);
    }
    boolean variables = VARIABLES.matcher(key).matches();
    Map<String, Tree> fields = new LinkedHashMap<>(value.fields());
    fields.remove("managedFields");
    fields.replaceAll(
        (name, field) -> {
          if (field instanceof Tree.Text && key.equals("annotations")) {
            return Tree.of(Redaction.annotation(name, field.text()));
          }
          return variables && (field instanceof Tree.Text || field.text().matches("-?\\d.*"))
              ? Tree.of(Redaction.environmentValue(name, field.text()))
              : mask(name, field);
        });
    return new Tree.Fields(fields);
  }

  private static Tree items(String key, Tree list) {
    if (key.equals("command") || key.equals("args")) {
      return Tree.texts(Redaction.arguments(list.items().stream().map(Tree::text).toList()));
    }
    boolean variables = VARIABLES.matcher(key).matches();
    return Tree.list(
        list.items(),
        item ->
            variables || CredentialPatterns.namesSecret(item.at("name").text())
                ? variable(item)
                : mask("", item));
  }

  /** A plural such as {@code apiKeys}. One with a number, such as {@code tokens}, is a count. */
  private static boolean holdsSecrets(String key, Tree value) {
    return !(value instanceof Tree.Literal)
        && key.endsWith("s")
        && CredentialPatterns.namesSecret(key.substring(0, key.length() - 1));
  }

  /** Everything under a secret's name, but for what only says where a secret is kept. */
  private static Tree secret(Tree value) {
    if (value instanceof Tree.Items) {
      return Tree.list(value.items(), TreeRedaction::secret);
    } else if (!(value instanceof Tree.Fields)) {
      return value.text().isEmpty() || NamedSetting.isHarmless(value.text())
          ? value
          : Tree.of(Redaction.MASK);
    }
    boolean refers = !value.at("name").isNull() || !value.at("path").isNull();
    Map<String, Tree> fields = new LinkedHashMap<>(value.fields());
    fields.replaceAll(
        (name, field) ->
            REFERENCE_FIELD.matcher(name).matches() || (refers && name.equals("key"))
                ? mask("", field)
                : secret(field));
    return new Tree.Fields(fields);
  }

  /** Either {@code NAME=value}, or a mapping with a name and a value. */
  private static Tree variable(Tree variable) {
    int sign = variable.text().indexOf('=');
    if (sign > 0) {
      String name = variable.text().substring(0, sign);
      return Tree.of(
          name + "=" + Redaction.environmentValue(name, variable.text().substring(sign + 1)));
    }
    Tree value = variable.at("value");
    return value.isNull()
        ? mask("", variable)
        : variable.with(
            "value", Redaction.environmentValue(variable.at("name").text(), value.text()));
  }
}
