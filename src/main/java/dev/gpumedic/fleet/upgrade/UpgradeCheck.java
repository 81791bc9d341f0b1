package dev.gpumedic.fleet.upgrade;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.driver.DeviceSupply;
import dev.gpumedic.facts.driver.Driver;
import dev.gpumedic.facts.health.SubjectSelection;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.support.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds each accelerator node, as it would be after an upgrade, against its vendor's table. */
public final class UpgradeCheck {
  /**
   * What an upgrade would meet.
   *
   * @param tables the date of each table that was used, by vendor
   */
  public record Result(
      Map<Part, Version> targets, int nodes, List<Concern> concerns, Map<String, String> tables) {
    /** The gravest effect. */
    public Optional<Concern.Effect> worst() {
      return concerns.stream().map(Concern::effect).min(Comparator.naturalOrder());
    }
  }

  private record Heading(Concern.Effect effect, String text) {}

  private final Map<Part, Version> targets;
  private final Consumer<Unknown> lacking;
  private final Map<Heading, Set<Ref>> found = new LinkedHashMap<>();
  private final Map<String, String> tables = new TreeMap<>();
  private final List<NodeFacts> newDriver = new ArrayList<>();

  private UpgradeCheck(Map<Part, Version> targets, Consumer<Unknown> lacking) {
    this.targets = targets;
    this.lacking = lacking;
  }

  /**
   * With no targets, it checks today's versions. {@code lacking} is told what could not be read.
   */
  public static Result run(
      SubjectSelection selection, Map<Part, Version> targets, Consumer<Unknown> lacking) {
    UpgradeCheck check = new UpgradeCheck(targets, lacking);
    selection.nodes().forEach(node -> check.attempt(node.ref(), () -> check.check(node)));
    check.newDriver.forEach(
        node -> check.attempt(node.ref(), () -> Evictions.on(node, lacking).forEach(check::note)));
    selection.unknowns().forEach(lacking);
    return new Result(
        targets,
        selection.nodes().size(),
        check.found.entrySet().stream()
            .map(
                each ->
                    new Concern(
                        each.getKey().effect, each.getKey().text, List.copyOf(each.getValue())))
            .sorted(Comparator.comparing(Concern::effect))
            .toList(),
        check.tables);
  }

  private void attempt(Ref node, Runnable work) {
    Unknown.askToRun(
        unknown -> {
          lacking.accept(unknown);
          note(
              new Concern(
                  Concern.Effect.UNKNOWN, "Some evidence could not be read", List.of(node)));
        },
        work);
  }

  private void check(NodeFacts node) {
    Vendor vendor = node.vendor().orElseThrow();
    Optional<Compatibility> known =
        node.cluster().vendors().tables().find(Compatibility.class, vendor.id());
    if (known.isEmpty()) {
      note(
          Concern.Effect.UNKNOWN,
          "gpumedic has no table of " + vendor.name() + " versions; choose other nodes with -l",
          node);
      return;
    }
    Compatibility table = known.get();
    tables.put(vendor.name(), table.date());
    Map<Part, Version> today = InstalledVersions.on(node);
    Map<Part, Version> then = afterUpgrade(node, table, today);
    if (changes(Part.DRIVER, today, then)) {
      InstalledVersions.api(node, table.imageApi()).ifPresent(api -> then.put(Part.API, api));
    }
    // A new chart changes the driver's pod template, which rolls it even at the same version.
    if (changes(Part.DRIVER, today, then)
        || (changes(Part.OPERATOR, today, then) && hasDriverPod(node))) {
      newDriver.add(node);
    }
    List<String> models = DeviceModels.on(node);
    checkKnown(node, table, then);
    checkModels(node, models);
    if (!today.containsKey(Part.DRIVER)) {
      Unknown.askFor(lacking, node::host);
    }
    if (isOlderBranch(then.get(Part.DRIVER), today.get(Part.DRIVER))) {
      note(
          Concern.Effect.UNKNOWN,
          "This goes back to an older driver branch, and the table does not list the oldest driver of every model",
          node);
    }
    for (Compatibility.Rule rule : table.rules()) {
      Part part = rule.needs().part();
      if (rule.isBrokenBy(models, then)) {
        // What is wrong today, and stays so, is no reason against this upgrade.
        boolean old =
            !targets.isEmpty() && rule.isBrokenBy(models, today) && !changes(part, today, then);
        note(
            old ? Concern.Effect.WARNING : rule.effect(),
            "%s %s%s: %s"
                .formatted(name(part), then.get(part), remark(part, today, then), rule.why()),
            node);
      } else if (rule.isLeftOpenBy(models, then)) {
        note(
            targets.isEmpty() || changes(part, today, then)
                ? Concern.Effect.UNKNOWN
                : Concern.Effect.WARNING,
            "%s %s is not a full version, so this may apply: %s"
                .formatted(name(part), then.get(part), rule.why()),
            node);
      }
    }
  }

  private Map<Part, Version> afterUpgrade(
      NodeFacts node, Compatibility table, Map<Part, Version> today) {
    Map<Part, Version> then = new EnumMap<>(Part.class);
    then.putAll(today);
    Version operator = targets.get(Part.OPERATOR);
    Version from = today.get(Part.OPERATOR);
    if (operator != null && from == null) {
      note(Concern.Effect.UNKNOWN, "No operator of a known version manages these nodes", node);
    } else if (operator != null && from != null && changes(Part.OPERATOR, today, targets)) {
      List<String> skipped = table.releasesBetween(from, operator);
      if (!skipped.isEmpty()) {
        note(
            Concern.Effect.UNSUPPORTED,
            "Operator %s to %s skips %s; upgrade one release at a time"
                .formatted(from, operator, Words.list(skipped)),
            node);
      }
      if (then.remove(Part.TOOLKIT_IMAGE) != null) {
        then.remove(Part.TOOLKIT);
      }
      if (hasDriverPod(node) && !targets.containsKey(Part.DRIVER)) {
        table
            .defaultDriver(operator)
            .ifPresentOrElse(
                driver -> then.put(Part.DRIVER, driver),
                () ->
                    note(
                        Concern.Effect.UNKNOWN,
                        "The default driver of operator "
                            + operator
                            + " is not known; name it with --driver",
                        node));
      }
    }
    then.putAll(targets);
    if (targets.containsKey(Part.TOOLKIT) && today.containsKey(Part.TOOLKIT_IMAGE)) {
      then.put(Part.TOOLKIT_IMAGE, targets.get(Part.TOOLKIT));
    }
    return then;
  }

  private void checkKnown(NodeFacts node, Compatibility table, Map<Part, Version> then) {
    for (Part part : Part.UPGRADED) {
      Version version = then.get(part);
      if (version != null && !table.knows(part, version)) {
        note(
            Concern.Effect.UNKNOWN,
            "%s %s is newer than the compatibility table, which is dated %s"
                .formatted(name(part), version, table.date()),
            node);
      } else if (version == null && targets.isEmpty() && part != Part.OPERATOR) {
        noteMissingVersion(node, part);
      }
    }
  }

  private void noteMissingVersion(NodeFacts node, Part part) {
    String word = Words.of(part);
    // Some platforms have no toolkit, so a host that shows none leaves nothing in doubt.
    if (part == Part.TOOLKIT && node.probed()) {
      lacking.accept(
          Unknown.because(
              "the toolkit of " + node.ref(),
              "no pod or host shows its version; if there is one, name it with --toolkit"));
      return;
    }
    note(
        Concern.Effect.UNKNOWN,
        "The %s's version is not known, so it was not checked; name it with --%s"
            .formatted(word, word),
        node);
    Unknown.askFor(lacking, node::host);
  }

  private void checkModels(NodeFacts node, List<String> models) {
    Driver driver = Driver.of(node);
    boolean refused =
        node.probed() && !Unknown.ifKnown(driver::unsupported).orElse(List.of()).isEmpty();
    if (refused) {
      String needs = driver.needs();
      note(
          targets.isEmpty() ? Concern.Effect.BREAKS : Concern.Effect.WARNING,
          "The driver that is installed today does not support the devices"
              + (needs.isEmpty()
                  ? ""
                  : needs.matches("\\d+")
                      ? ", which need the legacy driver " + needs
                      : ", which need the " + needs + " kernel module"),
          node);
    }
    // Devices that are advertised show that today's driver supports them.
    if (models.isEmpty()
        && (newDriver.contains(node)
            || (targets.isEmpty()
                && !refused
                && Unknown.ifKnown(() -> DeviceSupply.lacksDevices(node)).orElse(false)))) {
      note(
          Concern.Effect.UNKNOWN,
          "The devices' model is not known, so the driver may not support them",
          node);
      Unknown.askFor(lacking, node::host);
    }
  }

  private String remark(Part part, Map<Part, Version> today, Map<Part, Version> then) {
    return part == Part.DRIVER && !targets.containsKey(part) && changes(part, today, then)
        ? " (the operator's default, unless you pin a version)"
        : "";
  }

  private static boolean isOlderBranch(@Nullable Version target, @Nullable Version today) {
    return target != null && today != null && target.numbers().get(0) < today.numbers().get(0);
  }

  private static boolean hasDriverPod(NodeFacts node) {
    return node.stackPods().stream().anyMatch(pod -> pod.role() == Role.DRIVER);
  }

  private static boolean changes(Part part, Map<Part, Version> today, Map<Part, Version> then) {
    return then.containsKey(part) && !then.get(part).equals(today.get(part));
  }

  private static String name(Part part) {
    String word = Words.of(part);
    return part == Part.CONTAINERD
        ? word
        : word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
  }

  private void note(Concern.Effect effect, String text, NodeFacts node) {
    note(new Concern(effect, text, List.of(node.ref())));
  }

  private void note(Concern concern) {
    found
        .computeIfAbsent(new Heading(concern.effect(), concern.text()), unused -> new TreeSet<>())
        .addAll(concern.subjects());
  }
}
