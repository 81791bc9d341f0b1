package dev.gpumedic.facts.intent;

import dev.gpumedic.evidence.kube.Node;
import java.util.Optional;

/**
 * A device test that the node has failed and not passed since, as its annotation holds it.
 *
 * @param text which test, when, and each failing device with its error
 */
public record FailedTest(String text) {
  public static final String KEY = "gpumedic.dev/failed-test";
  private static final String LONG = "long";
  private static final int LONGEST = 2000;

  public static Optional<FailedTest> on(Node node) {
    return Optional.ofNullable(node.metadata().annotations().get(KEY)).map(FailedTest::new);
  }

  public static FailedTest of(boolean thorough, String time, String failures) {
    String text = (thorough ? LONG : "quick") + " test at " + time + ": " + failures;
    return new FailedTest(text.length() > LONGEST ? text.substring(0, LONGEST) + "…" : text);
  }

  /** The quick test cannot see what the long one found. */
  public boolean isSettledBy(boolean thorough) {
    return thorough || !text.startsWith(LONG);
  }

  public String sentence(String node) {
    return node + " failed the " + text + (text.endsWith(".") ? "" : ".");
  }
}
