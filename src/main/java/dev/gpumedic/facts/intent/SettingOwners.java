package dev.gpumedic.facts.intent;

import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.redaction.Redaction;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Who to ask about a setting of an object. */
public final class SettingOwners {
  private static final int LONGEST_VALUE = 120;

  private SettingOwners() {}

  /** The person or team that a label or annotation names, or else who wrote the spec's field. */
  public static Optional<String> of(Meta metadata, String field) {
    return named(metadata)
        .or(() -> metadata.managerOf(field).map(manager -> "whoever set it through " + manager));
  }

  /** Who did it ("cordoned-by") comes before whose it is. */
  public static Optional<String> named(Meta metadata) {
    return marks(metadata)
        .filter(mark -> IntentRules.builtIn().owners().finds(mark.getKey()))
        .filter(mark -> !mark.getKey().startsWith("app.kubernetes.io/"))
        .sorted(Comparator.comparing(mark -> !mark.getKey().endsWith("by")))
        .map(mark -> shown(mark.getValue()))
        .filter(name -> !name.isEmpty())
        .findFirst();
  }

  static Stream<Map.Entry<String, String>> marks(Meta metadata) {
    return Stream.concat(
        metadata.labels().entrySet().stream(), metadata.annotations().entrySet().stream());
  }

  /** Empty for a value that is too long for a sentence, or holds a credential. */
  static String shown(String value) {
    return value.length() > LONGEST_VALUE || Redaction.text(value).contains(Redaction.MASK)
        ? ""
        : value.strip().replaceAll("\\s+", " ");
  }
}
