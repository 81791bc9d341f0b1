package dev.gpumedic.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs the real command line in the test's own process, away from the user's files. */
public final class Cli {
  /** How a run ended, and what it printed. */
  public record Result(int exit, String out, String err) {
    public Tree json() {
      return Documents.read(out, Tree.class);
    }

    /** The cause ids of a JSON report. */
    public List<String> causes() {
      return json().at("findings").items().stream()
          .map(finding -> finding.at("cause").text())
          .toList();
    }
  }

  private final Map<String, String> environment = new HashMap<>();
  private byte[] input = new byte[0];

  public Cli(Path home) {
    environment.put("HOME", home.toString());
    environment.put("PATH", System.getenv("PATH"));
  }

  public Cli with(String variable, String value) {
    environment.put(variable, value);
    return this;
  }

  public Cli reading(byte[] bytes) {
    input = bytes.clone();
    return this;
  }

  public Result run(String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exit =
        Gpumedic.run(List.of(arguments), environment, new ByteArrayInputStream(input), out, err);
    return new Result(exit, out.toString(UTF_8), err.toString(UTF_8));
  }
}
