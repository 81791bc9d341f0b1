package dev.gpumedic.cli;

import dev.gpumedic.playbook.BuiltIns;
import dev.gpumedic.playbook.expression.Expressions;
import dev.gpumedic.source.cluster.connect.Tls;
import dev.gpumedic.support.Background;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * Loads on a second core what a diagnosis will need, while the first reads the flags and waits for
 * evidence.
 */
public final class WarmUp {
  /** An empty cluster has answered by then, and needs no expression evaluated. */
  private static final Duration BEFORE_EXPRESSIONS = Duration.ofMillis(400);

  private static final Set<String> COMMANDS =
      Set.of("diagnose", "demo", "devices", "fit", "fix", "collect", "walk", "onboard");

  private WarmUp() {}

  public static void start(List<String> arguments) {
    if (Collections.disjoint(arguments, COMMANDS)) {
      return;
    }
    boolean live = !arguments.contains("demo") && !arguments.contains("--from");
    Background.start(
        "warm-up",
        () -> {
          if (live) {
            Tls.warmUp();
          }
          BuiltIns.warmUp();
          if (live) {
            Background.pause(BEFORE_EXPRESSIONS);
          }
          Expressions.warmUp();
          BuiltIns.warmUpFindings();
        });
  }
}
