package dev.gpumedic.plan;

import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Spelling;
import dev.gpumedic.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A VM size, from what the subscription lists and what the catalog adds. */
record AksSize(
    String name,
    String family,
    int vcpus,
    int gpus,
    Optional<AzureCatalog.Entry> known,
    Optional<AzureOutput.Sku> offered) {
  private static final String PREFIX = "Standard_";

  static AksSize find(AksRequest request, AzureCatalog catalog, List<AzureOutput.Sku> skus) {
    String wanted =
        request.size().regionMatches(true, 0, PREFIX, 0, PREFIX.length())
            ? request.size()
            : PREFIX + request.size();
    Optional<AzureCatalog.Entry> known =
        catalog.entries().stream()
            .filter(entry -> entry.size().name().equalsIgnoreCase(wanted))
            .findFirst();
    List<AzureOutput.Sku> listed =
        skus.stream().filter(sku -> sku.name().equalsIgnoreCase(wanted)).toList();
    Optional<AzureOutput.Sku> offered =
        listed.stream().filter(sku -> request.isIn(sku.locations())).findFirst();
    Optional<AzureOutput.Sku> sku = offered.or(() -> listed.stream().findFirst());
    String name =
        sku.map(AzureOutput.Sku::name)
            .or(() -> known.map(entry -> entry.size().name()))
            .orElseThrow(() -> unknown(wanted, catalog, skus));
    return new AksSize(
        name,
        sku.map(AzureOutput.Sku::family)
            .filter(family -> !family.isEmpty())
            .or(() -> known.map(entry -> entry.family().family()))
            .orElse(""),
        sku.flatMap(each -> each.number("vCPUs"))
            .or(() -> known.map(entry -> entry.size().vcpus()))
            .orElseThrow(
                () ->
                    Failure.usage(
                        "The list of sizes gives no vCPUs for "
                            + name
                            + "; pass the whole output of az vm list-skus.")),
        sku.flatMap(each -> each.number("GPUs"))
            .or(() -> known.map(entry -> entry.size().gpus()))
            .orElse(0),
        known,
        offered);
  }

  String vendor() {
    return known.map(entry -> entry.family().vendor()).orElse("nvidia");
  }

  /** Such as "2 x A100, 80 GB each". */
  String describeGpus() {
    return known
        .map(
            entry ->
                (entry.size().share().isEmpty() ? gpus + " x " : entry.size().share() + " of one ")
                    + entry.family().model()
                    + ", "
                    + entry.family().gpuMemoryGb()
                    + " GB"
                    + (gpus > 1 ? " each" : ""))
        .orElse(Words.count(gpus, "GPU") + " of a model that gpumedic does not know");
  }

  private static Failure unknown(String wanted, AzureCatalog catalog, List<AzureOutput.Sku> skus) {
    List<String> names =
        Stream.concat(
                catalog.entries().stream().map(entry -> entry.size().name()),
                skus.stream()
                    .filter(sku -> sku.number("GPUs").isPresent())
                    .map(AzureOutput.Sku::name))
            .distinct()
            .toList();
    // People name the GPU where the size is asked for.
    List<String> ofModel =
        catalog.entries().stream()
            .filter(
                entry ->
                    (PREFIX + entry.family().model().split(" ", -1)[0]).equalsIgnoreCase(wanted))
            .map(entry -> entry.size().name())
            .toList();
    if (!ofModel.isEmpty()) {
      return Failure.usage(
          "--size takes a VM size, not a GPU. The sizes with that GPU are "
              + String.join(", ", ofModel)
              + ".");
    }
    return Failure.usage(
        (skus.isEmpty()
                ? "gpumedic knows no GPU size " + wanted + "; for a new one, pass --skus"
                : "The list of sizes has no " + wanted)
            + ". The nearest GPU sizes are "
            + Words.list(Spelling.closest(wanted, names))
            + ".");
  }
}
