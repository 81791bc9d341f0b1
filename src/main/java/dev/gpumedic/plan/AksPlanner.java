package dev.gpumedic.plan;

import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Spelling;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.ShellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Checks a GPU node pool against a subscription's quotas and restrictions, and writes the order.
 */
public final class AksPlanner {
  private static final String REGIONAL = "cores";
  private static final String SPOT = "lowPriorityCores";

  private static final Pattern UNSUPPORTED = Pattern.compile("(?i)Standard_NV\\d+ah?s_v4");

  private final AksRequest request;
  private final AzureCatalog catalog = AzureCatalog.load();
  private final List<PoolPlan.Check> checks = new ArrayList<>();
  private final List<Tree> quotas = new ArrayList<>();

  private AksPlanner(AksRequest request) {
    this.request = request;
  }

  /** {@code skus} is empty where the sizes cannot be had: the restrictions then go unchecked. */
  public static PoolPlan plan(
      AksRequest request,
      Supplier<AzureOutput.Text> usage,
      Supplier<Optional<AzureOutput.Text>> skus) {
    return new AksPlanner(request).plan(usage, skus.get().map(AzureOutput::skus));
  }

  private PoolPlan plan(Supplier<AzureOutput.Text> usage, Optional<List<AzureOutput.Sku>> skus) {
    requireRegion(skus.orElse(List.of()));
    AksSize size = AksSize.find(request, catalog, skus.orElse(List.of()));
    List<AzureOutput.Usage> usages = AzureOutput.usages(usage.get());
    checkSize(size);
    for (String quota : request.spot() ? List.of(SPOT) : List.of(size.family(), REGIONAL)) {
      checkQuota(quota, size, usages);
    }
    if (skus.isEmpty()) {
      add(
          "region",
          PoolPlan.Result.UNCHECKED,
          "whether this subscription may use the size there; pass --skus the output of: az "
              + ShellWords.command(AzureCli.skuArguments(request.region())));
    } else {
      size.offered()
          .ifPresentOrElse(
              this::checkRestrictions,
              () ->
                  add(
                      "region",
                      PoolPlan.Result.BLOCKED,
                      request.region()
                          + " does not offer "
                          + size.name()
                          + " to this subscription, according to the list of sizes; choose another region or size"));
    }
    boolean blocked = PoolPlan.blocks(checks);
    return new PoolPlan(
        Words.count(request.count(), "node") + " of " + size.name() + " in " + request.region(),
        checks,
        details(size),
        blocked ? List.of() : List.of(order(size)),
        blocked ? waysOut() : afterOrdering(size));
  }

  private List<String> waysOut() {
    boolean shortOfQuota =
        checks.stream()
            .anyMatch(
                check ->
                    check.topic().equals("quota") && check.result() == PoolPlan.Result.BLOCKED);
    return shortOfQuota
        ? List.of(
            "Request quota in the portal, under Quotas > Compute, for " + request.region() + ".")
        : List.of();
  }

  private List<String> afterOrdering(AksSize size) {
    List<String> notes = new ArrayList<>();
    notes.add(
        "Quota does not guarantee capacity: AllocationFailed means that the region or zone has no such"
            + " machines now.");
    notes.add(
        size.vendor().equals("nvidia")
            ? "AKS installs the driver and no device plugin. \"gpumedic onboard NODE\" adds one that tolerates sku=gpu, and tests it."
            : "AKS installs neither a driver nor a device plugin for these GPUs. \"gpumedic onboard NODE\" shows what is missing.");
    if (request.spot()) {
      notes.add(
          "Spot nodes have a second taint, kubernetes.azure.com/scalesetpriority=spot:NoSchedule, which the plugin and the workloads must tolerate too.");
    }
    return notes;
  }

  private void requireRegion(List<AzureOutput.Sku> skus) {
    List<String> listed =
        skus.stream()
            .flatMap(sku -> sku.locations().stream())
            .map(AksRequest::regionName)
            .distinct()
            .toList();
    if (listed.contains(request.region())) {
      return;
    }
    if (!catalog.regions().contains(request.region())) {
      List<String> all =
          Stream.concat(listed.stream(), catalog.regions().stream()).distinct().toList();
      throw Failure.usage(
          "There is no region "
              + request.region()
              + ". The nearest names are "
              + Words.list(Spelling.closest(request.region(), all))
              + ".");
    }
    if (!listed.isEmpty()) {
      throw Failure.usage(
          "The list of sizes is for "
              + Words.list(listed)
              + ", not "
              + request.region()
              + "; pass the output of: az "
              + ShellWords.command(AzureCli.skuArguments(request.region())));
    }
  }

  private void checkSize(AksSize size) {
    if (size.gpus() == 0) {
      add(
          "size",
          PoolPlan.Result.BLOCKED,
          size.name()
              + " has no GPU; the GPU sizes start with Standard_NC, Standard_ND or Standard_NV");
      return;
    }
    String memory =
        size.offered()
            .flatMap(sku -> sku.capability("MemoryGB"))
            .map(amount -> ", " + amount + " GiB")
            .orElse("");
    add(
        "size",
        PoolPlan.Result.OK,
        size.describeGpus()
            + "; "
            + size.vcpus()
            + " vCPUs"
            + memory
            + "; family "
            + size.family());
    if (UNSUPPORTED.matcher(size.name()).matches()) {
      add(
          "size",
          PoolPlan.Result.BLOCKED,
          "AKS does not support the NVv4 series, whose GPUs are AMD's");
    }
    size.known()
        .map(entry -> entry.family().caution())
        .filter(caution -> !caution.isEmpty())
        .ifPresent(caution -> add("size", PoolPlan.Result.WARNING, size.name() + " " + caution));
  }

  private void checkQuota(String name, AksSize size, List<AzureOutput.Usage> usages) {
    long needed = (long) size.vcpus() * request.count();
    Optional<AzureOutput.Usage> found =
        usages.stream()
            .filter(each -> familyKey(each.name().value()).equals(familyKey(name)))
            .findFirst();
    if (found.isEmpty() && name.equals(REGIONAL)) {
      add(
          "quota",
          PoolPlan.Result.UNCHECKED,
          "Total Regional vCPUs, which is missing from the list of quotas; the pool needs "
              + needed);
      return;
    }
    long used = found.map(AzureOutput.Usage::currentValue).orElse(0L);
    long limit = found.flatMap(AzureOutput.Usage::limit).orElse(0L);
    String title = found.map(AzureOutput.Usage::displayName).orElse(name);
    String sums =
        title
            + (found.isEmpty() ? " (not in the list of quotas, so taken as 0)" : "")
            + ": needs "
            + needed
            + " ("
            + request.count()
            + " x "
            + size.vcpus()
            + "), "
            + Math.max(0, limit - used)
            + " of "
            + limit
            + " free";
    quotas.add(
        Tree.mapping()
            .with("name", name)
            .with("limit", Tree.of(limit))
            .with("used", Tree.of(used))
            .with("requiredLimit", Tree.of(used + needed)));
    if (used + needed > limit) {
      add(
          "quota",
          PoolPlan.Result.BLOCKED,
          sums
              + ". Request a limit of "
              + (used + needed)
              + ", which is "
              + (used + needed - limit)
              + " more");
    } else {
      add(
          "quota",
          PoolPlan.Result.OK,
          sums
              + (used + needed + size.vcpus() > limit
                  ? ", which leaves none for the extra node of an upgrade"
                  : ""));
    }
  }

  private void checkRestrictions(AzureOutput.Sku sku) {
    List<AzureOutput.Restriction> here =
        sku.restrictions().stream()
            .filter(
                each ->
                    (each.values().isEmpty() && each.restrictionInfo().locations().isEmpty())
                        || request.isIn(each.values())
                        || request.isIn(each.restrictionInfo().locations()))
            .toList();
    Optional<AzureOutput.Restriction> whole =
        here.stream().filter(each -> each.type().equalsIgnoreCase("Location")).findFirst();
    if (whole.isPresent()) {
      add(
          "region",
          PoolPlan.Result.BLOCKED,
          sku.name()
              + " is restricted in "
              + request.region()
              + " ("
              + whole.get().reasonCode()
              + "); choose another region, or ask support for access");
      return;
    }
    add("region", PoolPlan.Result.OK, request.region() + " offers it to this subscription");
    List<String> closed =
        here.stream()
            .flatMap(each -> each.restrictionInfo().zones().stream())
            .distinct()
            .sorted()
            .toList();
    List<String> open =
        sku.locationInfo().stream()
            .flatMap(each -> each.zones().stream())
            .filter(zone -> !closed.contains(zone))
            .distinct()
            .sorted()
            .toList();
    String choice =
        open.isEmpty()
            ? "no zone is open, so order it without --zones"
            : "open: " + Words.list(open);
    List<String> refused = request.zones().stream().filter(zone -> !open.contains(zone)).toList();
    if (!refused.isEmpty()) {
      add(
          "zones",
          PoolPlan.Result.BLOCKED,
          "it is not available in zone " + Words.list(refused) + "; " + choice);
    } else if (!closed.isEmpty()) {
      add(
          "zones",
          request.zones().isEmpty() ? PoolPlan.Result.WARNING : PoolPlan.Result.OK,
          "restricted in zone " + Words.list(closed) + "; " + choice);
    }
    if (request.spot()
        && sku.capability("LowPriorityCapable").filter("False"::equalsIgnoreCase).isPresent()) {
      add("spot", PoolPlan.Result.BLOCKED, sku.name() + " is not sold as Spot");
    }
  }

  private String order(AksSize size) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "az aks nodepool add --resource-group "
            + request.resourceGroup().map(ShellWords::quote).orElse("\"$RESOURCE_GROUP\"")
            + " --cluster-name "
            + request.cluster().map(ShellWords::quote).orElse("\"$CLUSTER\""));
    lines.add(
        ShellWords.command(
            List.of(
                "--name",
                request.name(),
                "--mode",
                "User",
                "--node-vm-size",
                size.name(),
                "--node-count",
                Integer.toString(request.count()))));
    lines.add(
        "--node-taints sku=gpu:NoSchedule --labels accelerator="
            + size.vendor()
            + (size.vendor().equals("nvidia") ? "" : " --gpu-driver none"));
    if (!request.zones().isEmpty()) {
      lines.add("--zones " + ShellWords.command(request.zones()));
    }
    if (request.spot()) {
      lines.add("--priority Spot --eviction-policy Delete --spot-max-price -1");
    }
    return String.join(" \\\n  ", lines);
  }

  private Tree details(AksSize size) {
    return Tree.mapping()
        .with("size", size.name())
        .with("family", size.family())
        .with(
            "gpuModel",
            size.known().map(entry -> Tree.of(entry.family().model())).orElse(Tree.none()))
        .with(
            "gpuMemoryGb",
            size.known().map(entry -> Tree.of(entry.family().gpuMemoryGb())).orElse(Tree.none()))
        .with("gpusPerNode", Tree.of(size.gpus()))
        .with("vcpusNeeded", Tree.of((long) size.vcpus() * request.count()))
        .with("quotas", new Tree.Items(quotas));
  }

  private void add(String topic, PoolPlan.Result result, String text) {
    checks.add(new PoolPlan.Check(topic, result, text));
  }

  /** Azure spells one family with and without spaces, in several cases. */
  private static String familyKey(String family) {
    return family.replaceAll("[ _]", "").toLowerCase(Locale.ROOT);
  }
}
