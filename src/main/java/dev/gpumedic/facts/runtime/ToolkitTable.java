package dev.gpumedic.facts.runtime;

import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tables;
import java.util.Optional;

/** The names of a vendor's container toolkit. The built-in toolkit.yaml explains each. */
@Table("toolkit")
record ToolkitTable(
    String packagedConfig,
    String operatedConfig,
    String cliSection,
    String runtimeSection,
    String acceptsEnvironment,
    String acceptsMounts,
    String deployLabel,
    String variable,
    Regex imagesWithVariable,
    String remoteVariable,
    Regex complaints,
    String podCommand,
    Regex listedDevice) {

  static ToolkitTable of(NodeFacts node) {
    return of(node.cluster().vendors().tables(), node.vendor());
  }

  /** A vendor that describes no toolkit is taken to use a described one. */
  static ToolkitTable of(Tables tables, Optional<Vendor> vendor) {
    return vendor
        .flatMap(own -> tables.find(ToolkitTable.class, own.id()))
        .orElseGet(() -> tables.get(ToolkitTable.class));
  }
}
