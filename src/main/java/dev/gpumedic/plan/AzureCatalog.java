package dev.gpumedic.plan;

import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.text.Resources;
import java.util.List;

/** What {@code az} does not say: each GPU size's model and memory, and the names of the regions. */
record AzureCatalog(List<Family> families, List<String> regions) {
  /** {@code caution} is for sizes that are easily taken for others. */
  record Family(
      String family,
      String model,
      String vendor,
      int gpuMemoryGb,
      String caution,
      List<Size> sizes) {}

  /** {@code share} is the part of a GPU that a fractional size gets, or empty. */
  record Size(String name, int vcpus, int gpus, String share) {}

  /** A size with its family. */
  record Entry(Family family, Size size) {}

  static AzureCatalog load() {
    return Documents.read(Resources.text("plan/azure.yaml"), AzureCatalog.class);
  }

  List<Entry> entries() {
    return families.stream()
        .flatMap(family -> family.sizes().stream().map(size -> new Entry(family, size)))
        .toList();
  }
}
