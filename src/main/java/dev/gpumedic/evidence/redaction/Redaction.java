package dev.gpumedic.evidence.redaction;

import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Masks credentials before they enter a snapshot, a bundle or a view. */
public final class Redaction {
  public static final String MASK = "[redacted]";

  private static final Pattern KEPT_VARIABLE =
      Pattern.compile(RedactionRules.builtIn().keptVariables());
  private static final Pattern SECRET_VARIABLE =
      Pattern.compile(RedactionRules.builtIn().secretVariables());

  /** A manifest in a string, such as Ray's runtimeEnvYAML, whose variables may have any name. */
  private static final Pattern EMBEDDED_VARIABLES = Pattern.compile("env(?:_v|V)ars[\"']? *+:");

  private static final Pattern ENVIRONMENT = Pattern.compile("\"env\" *+:|\\benv:\\n");
  private static final String LAST_APPLIED = "last-applied-configuration";

  private static final Pattern VARIABLE_NAME = Pattern.compile("\\s*- name: \"?([\\w.-]+)\"?");
  private static final Pattern VARIABLE_VALUE = Pattern.compile("(\\s*value: )(.*)");

  /** Thousands of pods repeat a few names. */
  private static final Map<String, Boolean> KEPT_BY_NAME = new ConcurrentHashMap<>();

  private Redaction() {}

  /** Free text: a log, a command line, a host file. Keeps every line in its place. */
  public static String text(String text) {
    return CredentialPatterns.mask(text);
  }

  /** A command or its arguments, where a flag and its secret may be two items. */
  public static List<String> arguments(List<String> arguments) {
    if (arguments.isEmpty()) {
      return List.of();
    }
    String line = String.join(" ", arguments);
    List<CredentialPatterns.Span> secrets = CredentialPatterns.find(line);
    List<String> masked = new ArrayList<>(arguments.size());
    String previous = "";
    int start = 0;
    for (String argument : arguments) {
      masked.add(
          isSecretAfter(previous, argument)
              ? MASK
              : restOfValue(
                  CredentialPatterns.mask(line, secrets, start, start + argument.length())));
      start += argument.length() + 1;
      previous = argument;
    }
    return List.copyOf(masked);
  }

  /** Keeps only the values of the stack's and the frameworks' settings, and no token among them. */
  public static String environmentValue(String name, String value) {
    if (value.isEmpty()) {
      return value;
    }
    return KEPT_BY_NAME.computeIfAbsent(name, Redaction::isKept) ? text(value) : MASK;
  }

  private static boolean isKept(String variable) {
    return KEPT_VARIABLE.matcher(variable).matches() && !SECRET_VARIABLE.matcher(variable).find();
  }

  /** Deployment tools keep a copy of the whole manifest, environment and all, in an annotation. */
  public static String annotation(String key, String value) {
    return key.endsWith(LAST_APPLIED)
            || key.equals("objectset.rio.cattle.io/applied")
            || ENVIRONMENT.matcher(value).find()
        ? MASK
        : field(key, value);
  }

  /** Annotations as playbooks read them, or a ConfigMap's data. */
  public static Map<String, String> fields(Map<String, String> fields) {
    if (fields.isEmpty()) {
      return fields;
    }
    Map<String, String> masked = new LinkedHashMap<>(fields);
    masked.replaceAll((key, value) -> key.endsWith(LAST_APPLIED) ? MASK : field(key, value));
    return masked.equals(fields) ? fields : Collections.unmodifiableMap(masked);
  }

  static String field(String key, String value) {
    return (!value.isEmpty()
                && CredentialPatterns.namesSecret(key)
                && !NamedSetting.isHarmless(value))
            || EMBEDDED_VARIABLES.matcher(value).find()
        ? MASK
        : text(value);
  }

  /** A whole object, or a patch of one, without its {@code managedFields}. */
  public static Tree object(Tree object) {
    return object.at("kind").text().equals("Secret")
        ? TreeRedaction.mask("", object.without("data").without("stringData"))
        : TreeRedaction.mask("", object.without("binaryData"));
  }

  /** A unified diff of a host file or of an object's YAML. */
  public static String diff(String diff) {
    List<String> marks = new ArrayList<>();
    List<String> contents = new ArrayList<>();
    String variable = "";
    String flag = "";
    int hiddenBelow = Integer.MAX_VALUE;
    for (String line : diff.split("\n", -1)) {
      int marked = !line.isEmpty() && "+- ".indexOf(line.charAt(0)) >= 0 ? 1 : 0;
      String content = line.substring(marked);
      int indent = content.length() - content.stripLeading().length();
      Matcher name = VARIABLE_NAME.matcher(content);
      Matcher value = VARIABLE_VALUE.matcher(content);
      int annotation = content.indexOf(LAST_APPLIED + ": ");
      String item = content.startsWith("- ", indent) ? content.substring(indent + 2) : "";
      if (indent > hiddenBelow) {
        content = " ".repeat(indent) + MASK;
      } else if (annotation >= 0) {
        content = content.substring(0, annotation) + LAST_APPLIED + ": " + MASK;
        hiddenBelow = indent;
      } else if (value.matches() && !variable.isEmpty()) {
        String kept = environmentValue(variable, value.group(2));
        content = value.group(1) + kept;
        hiddenBelow = kept.equals(MASK) ? indent : Integer.MAX_VALUE;
      } else if (!item.isEmpty() && isSecretAfter(flag, item)) {
        content = " ".repeat(indent) + "- " + MASK;
      } else {
        flag = item;
        variable = name.matches() ? name.group(1) : "";
        hiddenBelow = Integer.MAX_VALUE;
      }
      marks.add(line.substring(0, marked));
      contents.add(content);
    }
    String[] masked = text(String.join("\n", contents)).split("\n", -1);
    return IntStream.range(0, masked.length)
        .mapToObj(at -> marks.get(at) + masked[at])
        .collect(Collectors.joining("\n"));
  }

  private static boolean isSecretAfter(String flag, String argument) {
    return flag.startsWith("-")
        && !flag.contains("=")
        && !argument.startsWith("-")
        && CredentialPatterns.namesSecret(flag)
        && !NamedSetting.isHarmless(argument);
  }

  /** In an argument such as {@code --password=two words}, no space ends the value. */
  private static String restOfValue(String argument) {
    int sign = argument.indexOf('=');
    return argument.startsWith("-")
            && argument.startsWith(MASK, sign + 1)
            && argument.lastIndexOf(' ', sign) < 0
        ? argument.substring(0, sign + 1) + MASK
        : argument;
  }
}
