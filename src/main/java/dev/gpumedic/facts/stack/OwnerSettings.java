package dev.gpumedic.facts.stack;

import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tables;
import java.util.Map;
import java.util.Optional;

/**
 * A namespaced resource from which an operator makes DaemonSets, and overwrites any change to them.
 *
 * @param paths for each role, where the resource keeps each field of the pod or its container
 */
@Table(value = "owner-settings", fixed = true)
public record OwnerSettings(String kind, Map<String, Map<String, String>> paths) {
  public static Optional<OwnerSettings> ofKind(String kind) {
    return Tables.BUILT_IN.perVendor(OwnerSettings.class).stream()
        .filter(each -> each.kind.equalsIgnoreCase(kind))
        .findFirst();
  }
}
