package dev.gpumedic.facts.intent;

import com.google.re2j.Pattern;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.text.Resources;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The patterns of {@code facts/intent.yaml}. */
record IntentRules(
    String reasons,
    String notReasons,
    String owners,
    List<Agent> agents,
    String faultWhenTrue,
    String faultWhenFalse,
    String acceleratorWords,
    String plainWords) {
  /** A program that takes nodes out of service. */
  record Agent(String name, String mark, String warning) {}

  private static final Map<String, Pattern> PATTERNS = new ConcurrentHashMap<>();

  static final IntentRules BUILT_IN =
      Documents.read(Resources.text("facts/intent.yaml"), IntentRules.class);

  static boolean finds(String pattern, String text) {
    return PATTERNS
        .computeIfAbsent(pattern, unused -> Pattern.compile(pattern, Pattern.CASE_INSENSITIVE))
        .matcher(text)
        .find();
  }

  boolean isReason(String key, String value) {
    return finds(reasons, key + "=" + value) && !finds(notReasons, key + "=" + value);
  }
}
