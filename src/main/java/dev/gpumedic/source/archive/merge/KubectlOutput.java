package dev.gpumedic.source.archive.merge;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.source.archive.input.LineStream;
import dev.gpumedic.source.archive.input.LogTail;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.text.LineWrap;
import dev.gpumedic.support.text.Margin;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;

/**
 * Reads what kubectl printed, in any mix: JSON and YAML documents, describe text, and the logs of a
 * cluster-info dump. Prompts and other lines between them are passed over.
 */
public final class KubectlOutput {
  /** A file that shows none of kubectl's output by then is something else. */
  private static final int MOST_LEADING_LINES = 200;

  /** Above the size of any stored object. The YAML parser takes quadratic time on one line. */
  private static final long LONGEST_YAML_LINE = 4 << 20;

  private static final Pattern JSON_START = Pattern.compile("\\s*+(\\{|\\[\\s*+(\\{|\\]|$))");
  private static final Pattern JSON_LINE =
      Pattern.compile("[\\s{}\\],\"]|$|\\[\\s*+([{\\[\\]\"]|$)");
  private static final Pattern YAML_START =
      Pattern.compile("(- )?(apiVersion|kind|items|metadata):( |$)");
  private static final Pattern YAML_CONTINUES = Pattern.compile("$|[\\s#]|-( |$)");
  private static final Pattern YAML_KEY = Pattern.compile("(\\w++):( |$)");
  private static final Pattern LOG_START =
      Pattern.compile("==== START (logs for container (\\S+) of pod ([^/\\s]+)/(\\S+) ====)\\s*+");

  private final LineStream lines;
  private final Optional<Kind<?>> expected;
  private final MergedInputs inputs;
  private final List<SavedDocument> documents = new ArrayList<>();
  private final List<Kind<?>> described = new ArrayList<>();
  private int logs;
  private boolean ofKubernetes;

  private KubectlOutput(LineStream lines, Optional<Kind<?>> expected, MergedInputs inputs) {
    this.lines = lines;
    this.expected = expected;
    this.inputs = inputs;
  }

  /**
   * Adds the file's objects and logs to what is gathered. What they cover is the caller's to say.
   *
   * @throws Malformed if it holds Kubernetes objects and is damaged
   */
  public static KubectlOutput read(
      LineStream lines, Optional<Kind<?>> expected, MergedInputs inputs) throws IOException {
    KubectlOutput transcript = new KubectlOutput(lines, expected, inputs);
    transcript.readAll();
    return transcript;
  }

  /** The documents of a file that holds nothing but JSON. */
  public static List<SavedDocument> readJson(
      InputStream bytes, Kind<?> expected, MergedInputs inputs) throws IOException {
    KubectlOutput output =
        new KubectlOutput(new LineStream(Reader.nullReader()), Optional.of(expected), inputs);
    output.ofKubernetes = true;
    output.parse(() -> Documents.json(bytes), false, 1);
    return output.documents;
  }

  public List<SavedDocument> documents() {
    return documents;
  }

  /** The kind of each described object. */
  public List<Kind<?>> described() {
    return described;
  }

  public int logs() {
    return logs;
  }

  public boolean isEmpty() {
    return documents.isEmpty() && described.isEmpty() && logs == 0;
  }

  private void readAll() throws IOException {
    int passedOver = 0;
    String before = "";
    while (lines.hasNext() && (!isEmpty() || passedOver++ < MOST_LEADING_LINES)) {
      Margin.startedBy(lines.peek(), before)
          .filter(margin -> !margin.equals(Margin.NONE))
          .ifPresent(lines::dropMargin);
      before = lines.peek();
      String line = lines.peek();
      Matcher log = LOG_START.matcher(line);
      if (log.matches()) {
        log(log);
      } else if (JSON_START.matcher(line).lookingAt()) {
        documents(false, KubectlOutput::endsJson);
      } else if (YAML_START.matcher(line).lookingAt()) {
        documents(true, endOfYaml(line));
      } else if (DescribedObject.starts(line)) {
        DescribedObject.read(lines, inputs).ifPresent(described::add);
      } else {
        lines.next();
      }
    }
  }

  private void documents(boolean yaml, Predicate<String> boundary) throws IOException {
    int first = lines.number();
    ofKubernetes = yaml || expected.isPresent() || !isEmpty() || showsKubernetes(lines.peek());
    DocumentWrap wrap = new DocumentWrap(lines.peek());
    Reader text =
        lines.until(
            yaml ? LONGEST_YAML_LINE : Long.MAX_VALUE,
            line -> {
              ofKubernetes = ofKubernetes || showsKubernetes(line);
              boolean continues = wrap.continues(line, lines.number());
              // YAML that ended at a wrapped line would parse, so the parser must meet that line.
              return boundary.test(line) && !(yaml && continues);
            });
    try {
      parse(
          () ->
              yaml
                  ? Documents.yaml(text)
                  : Documents.JSON.createParser(ObjectReadContext.empty(), text),
          yaml,
          first);
    } catch (Malformed malformed) {
      throw wrap.firstWrapped().isPresent()
          ? new Malformed(wrap.firstWrapped().getAsInt(), LineWrap.PROBLEM)
          : malformed;
    }
  }

  private void parse(Supplier<JsonParser> opener, boolean yaml, int first) throws IOException {
    try (JsonParser parser = opener.get()) {
      while (parser.nextToken() != null) {
        new ObjectReader(parser, yaml, expected, inputs).read().ifPresent(documents::add);
      }
    } catch (JacksonException exception) {
      for (Throwable cause = exception; cause != null; cause = cause.getCause()) {
        if (cause instanceof IOException broken) {
          throw broken;
        }
      }
      refuse(Malformed.of(exception), first);
    } catch (Malformed malformed) {
      refuse(malformed, first);
    }
  }

  /** Other JSON lies about in dumps, and whether it parses is not our business. */
  private void refuse(Malformed malformed, int firstLine) {
    if (ofKubernetes) {
      throw new Malformed(firstLine + malformed.line() - 1, inPlainWords(malformed.problem()));
    }
  }

  private static String inPlainWords(String problem) {
    if (problem.contains("CTRL-CHAR, code 10")) {
      return "the line ends within a string, so the JSON is cut short or its long lines are wrapped";
    }
    if (problem.contains("(TAB)")) {
      return "the YAML is indented with tabs, where it needs spaces";
    }
    if (problem.contains("expected <block end>")) {
      return "the YAML's indentation is wrong, as when a chat tool collapses spaces";
    }
    return problem.startsWith("Unexpected end-of-input")
        ? "the JSON ends in the middle, so it is cut short"
        : problem;
  }

  private static boolean showsKubernetes(String line) {
    return line.contains("\"apiVersion\"") || line.contains("\"kind\"");
  }

  private static boolean endsJson(String line) {
    return !line.startsWith(" ") && !JSON_LINE.matcher(line).lookingAt();
  }

  /** A key that comes again starts the next document: {@code cat} puts no dashes between files. */
  private static Predicate<String> endOfYaml(String firstLine) {
    Set<String> keys = new HashSet<>(Set.of(firstLine.split(":", 2)[0]));
    return line -> {
      if (YAML_CONTINUES.matcher(line).lookingAt()) {
        return false;
      }
      Matcher key = YAML_KEY.matcher(line);
      return !key.lookingAt() || DescribedObject.starts(line) || !keys.add(key.group(1));
    };
  }

  private void log(Matcher start) throws IOException {
    int first = lines.number();
    String end = "==== END " + start.group(1);
    LogTail tail = new LogTail();
    lines.next();
    while (lines.hasNext()) {
      String whole = lines.next();
      String line = whole.stripTrailing();
      if (!line.endsWith(end)) {
        tail.add(whole);
        continue;
      }
      if (!line.equals(end)) {
        tail.add(line.substring(0, line.length() - end.length()));
      }
      inputs.log(new Need.Log(start.group(3), start.group(4), start.group(2), false), tail);
      logs++;
      return;
    }
    throw new Malformed(first, "the log that starts here has no END line, so it is cut short");
  }
}
