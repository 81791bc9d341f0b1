package dev.gpumedic.onboard;

import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.facts.model.Vendor;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the vendor's tool printed in the test workload, and how it ended. */
public record TestOutput(String text, int exit) {
  static final String END = "gpumedic: exit status ";

  private static final Pattern ENDED = Pattern.compile("(?m)^" + END + "(\\d{1,3})$");
  private static final Pattern MODEL = Pattern.compile("^\\w+ \\d+ *: *(.+?) *\\(UUID");
  private static final int MOST_QUOTED = 300;

  /** Empty while the tool still runs. */
  static Optional<TestOutput> in(String log) {
    Matcher ended = ENDED.matcher(log);
    return ended.find()
        ? Optional.of(
            new TestOutput(
                Redaction.text(log.substring(0, ended.start())).strip(),
                Integer.parseInt(ended.group(1))))
        : Optional.empty();
  }

  /** Each device's model, or its whole line where the tool names none. */
  public List<String> devices(Vendor.Trial trial) {
    com.google.re2j.Pattern expected = com.google.re2j.Pattern.compile(trial.expect());
    return text.lines()
        .filter(line -> expected.matcher(line).find())
        .map(
            line ->
                MODEL
                    .matcher(line)
                    .results()
                    .map(found -> found.group(1))
                    .findFirst()
                    .orElse(line.strip()))
        .toList();
  }

  public String quoted() {
    String line = text.replaceAll("\\s+", " ");
    return line.isEmpty()
        ? "nothing"
        : "\"" + line.substring(Math.max(0, line.length() - MOST_QUOTED)) + "\"";
  }
}
