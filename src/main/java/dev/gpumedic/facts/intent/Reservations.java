package dev.gpumedic.facts.intent;

import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.facts.model.Vendors;
import java.util.List;
import java.util.regex.Pattern;

/** Tells a taint that keeps nodes for someone from one that only keeps ordinary pods off them. */
public final class Reservations {
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^A-Za-z0-9]+");
  private static final IntentRules RULES = IntentRules.builtIn();

  private Reservations() {}

  /** A taint whose value is the workload's namespace is its own team's. */
  public static boolean excludes(Taint taint, String namespace, Vendors vendors) {
    return !taint.value().equals(namespace) && !isOrdinary(taint, vendors);
  }

  /** ExtendedResourceToleration tolerates a resource's name with any value. */
  private static boolean isOrdinary(Taint taint, Vendors vendors) {
    if (vendors.all().stream().anyMatch(vendor -> vendor.resource().equals(taint.key()))) {
      return true;
    }
    String name = taint.key().substring(taint.key().indexOf('/') + 1);
    List<String> telling =
        BETWEEN_WORDS
            .splitAsStream(name + " " + taint.value())
            .filter(word -> !RULES.plainWords().finds(word))
            .toList();
    return !telling.isEmpty()
        && telling.stream().allMatch(word -> RULES.acceleratorWords().finds(word));
  }
}
