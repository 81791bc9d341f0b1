package dev.gpumedic.source.archive.merge;

import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tables;
import java.util.List;

/** The "app" labels of the operators that have a must-gather, and its files that are not read. */
@Table(value = "must-gather", fixed = true)
public record MustGatherNames(List<String> operatorApp, Regex unused) {
  public static MustGatherNames builtIn() {
    return Tables.BUILT_IN.get(MustGatherNames.class);
  }
}
