package dev.gpumedic.cli.wiring;

import java.util.Map;
import java.util.Stack;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/**
 * Gives {@code --probe} a value only after "=", so that in {@code --probe node/a} the node stays a
 * target.
 */
final class ProbeFlag implements CommandLine.IParameterPreprocessor {
  static final String SUSPECTS = "true";

  @Override
  @SuppressWarnings("JdkObsolete") // The library's signature.
  public boolean preprocess(
      Stack<String> rest, CommandSpec command, ArgSpec flag, Map<String, Object> context) {
    if (" ".equals(context.get("separator")) && (rest.isEmpty() || !rest.peek().equals("all"))) {
      rest.push(SUSPECTS);
    }
    return false;
  }
}
