package dev.gpumedic.fleet.exercise;

import dev.gpumedic.change.MergePatches;
import dev.gpumedic.facts.driver.DeviceSupply;
import dev.gpumedic.facts.intent.FailedTest;
import dev.gpumedic.facts.intent.HealthAgents;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.facts.scheduling.ClaimableDevices;
import dev.gpumedic.facts.scheduling.NodeUsage;
import dev.gpumedic.facts.stack.Dra;
import dev.gpumedic.onboard.SampleWorkloads;
import dev.gpumedic.onboard.TestClaim;
import dev.gpumedic.onboard.TestPlan;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a test will run on a node.
 *
 * @param does what it does, to follow "It"
 * @param request the devices that its pod asks for, by resource or by DeviceClass
 * @param expected how many devices it must report on, at the least
 * @param gaps the devices that it cannot reach, a sentence each
 * @param obstacle why it cannot run at all, to end a sentence
 */
public record DeviceTestPlan(
    NodeFacts node,
    Depth depth,
    String does,
    String image,
    int minutes,
    Map<String, Long> request,
    Optional<TestClaim> claim,
    long expected,
    List<String> gaps,
    Optional<String> obstacle) {

  /** How much a pass proves. */
  public enum Depth {
    /** The vendor has no computation, so its devices are only listed inside a pod. */
    LISTING,
    QUICK,
    LONG
  }

  static DeviceTestPlan of(NodeFacts node, boolean thorough, Optional<String> image) {
    Vendor vendor =
        node.vendor()
            .orElseThrow(
                () -> Failure.usage(node.name() + " has no accelerator that gpumedic knows of."));
    Optional<TestPrograms.Program> program = TestPrograms.of(node, thorough);
    NodeUsage usage = NodeUsage.of(node);
    Map<String, Long> request = new TreeMap<>();
    List<String> holders = new ArrayList<>();
    for (String resource : new TreeMap<>(node.object().status().allocatable()).keySet()) {
      if (node.cluster().vendors().counts(vendor, resource)) {
        usage.holders(resource).forEach(holder -> holders.add(holder.pod().toString()));
        if (usage.free(resource).whole() > 0) {
          request.put(resource, usage.free(resource).whole());
        }
      }
    }
    Optional<ClaimableDevices> dra =
        Dra.serves(node) ? ClaimableDevices.on(node) : Optional.empty();
    dra.ifPresent(
        devices -> {
          request.put(devices.deviceClass(), devices.free());
          devices.holders().forEach(holder -> holders.add(holder.toString()));
        });
    long free = request.values().stream().mapToLong(Long::longValue).sum();
    long advertised = dra.map(ClaimableDevices::usable).orElseGet(node::allocatableDevices);
    String held =
        "%d of %s %s in use by %s."
            .formatted(
                advertised - free,
                Words.count(advertised, vendor.device()),
                advertised - free == 1 ? "is" : "are",
                Words.list(holders));
    List<String> gaps = new ArrayList<>();
    if (DeviceSupply.lacksDevices(node)) {
      gaps.add(
          "%s advertises only %d of %s; \"gpumedic diagnose node/%s --probe\" says why."
              .formatted(
                  node.name(),
                  advertised,
                  Words.count(DeviceSupply.expected(node), vendor.device()),
                  node.name()));
    }
    dra.flatMap(devices -> unclaimable(node, vendor, devices)).ifPresent(gaps::add);
    if (!holders.isEmpty()) {
      gaps.add(
          held
              + " \"gpumedic quarantine "
              + node.name()
              + " --reason TEXT --drain\" evicts the node's pods.");
    }
    Optional<String> obstacle = Optional.empty();
    if (program.isEmpty() && (thorough || vendor.test().command().isEmpty())) {
      obstacle =
          Optional.of(
              "no "
                  + (thorough ? "long " : "")
                  + "test is known for "
                  + vendor.name()
                  + ". The table \"device-tests\" can add one.");
    } else if (!node.ready()) {
      obstacle = Optional.of(node.name() + " is not Ready.");
    } else if (dra.isEmpty() && Dra.serves(node)) {
      obstacle = Optional.of(TestClaim.lacksClass(vendor));
    } else if (thorough && !holders.isEmpty()) {
      obstacle = Optional.of("its load would disturb the pods that use the devices.");
    } else if (free == 0) {
      obstacle = Optional.of("no " + vendor.device() + " is free.");
    }
    return new DeviceTestPlan(
        node,
        thorough ? Depth.LONG : program.isPresent() ? Depth.QUICK : Depth.LISTING,
        program
            .map(TestPrograms.Program::does)
            .orElse("lists the devices inside a pod, and computes nothing"),
        image.or(() -> program.map(TestPrograms.Program::image)).orElse(vendor.test().image()),
        program.map(TestPrograms.Program::minutes).orElse(0),
        request,
        dra.map(devices -> new TestClaim(devices.deviceClass(), devices.free())),
        dra.isPresent() ? free : expected(node, vendor, request, free),
        gaps,
        obstacle);
  }

  /** A DRA driver taints a faulty device, or stops publishing it. */
  private static Optional<String> unclaimable(
      NodeFacts node, Vendor vendor, ClaimableDevices devices) {
    String count = node.labels().getOrDefault(vendor.countLabel(), "");
    long known =
        Math.max(devices.published(), count.matches("\\d{1,6}") ? Long.parseLong(count) : 0);
    return devices.usable() < known
        ? Optional.of(
            "A claim of the class %s can get only %d of %s; the rest are tainted, not published or of another class."
                .formatted(
                    devices.deviceClass(), devices.usable(), Words.count(known, vendor.device())))
        : Optional.empty();
  }

  /** Many shares may be of one device. The label counts devices, and not their shares. */
  private static long expected(
      NodeFacts node, Vendor vendor, Map<String, Long> request, long free) {
    if (request.keySet().stream().noneMatch(resource -> TestPlan.isDivided(node, resource))) {
      return free;
    }
    String count = node.labels().getOrDefault(vendor.countLabel(), "");
    return count.matches("[1-9]\\d{0,5}") && free == node.allocatableDevices()
        ? Math.min(free, Long.parseLong(count))
        : 1;
  }

  /** The faults on record that a pass of this test does not disprove, a sentence each. */
  public List<String> standingFaults() {
    return Stream.concat(
            HealthAgents.reports(node.object()).stream()
                .map(
                    report ->
                        "A health agent reports a fault in "
                            + report.source()
                            + ": "
                            + report.text()),
            FailedTest.on(node.object())
                .filter(test -> !test.isSettledBy(depth == Depth.LONG))
                .map(test -> test.sentence(node.name()))
                .stream())
        .toList();
  }

  public Vendor vendor() {
    return node.vendor().orElseThrow();
  }

  Optional<TestPrograms.Program> program() {
    return TestPrograms.of(node, depth == Depth.LONG);
  }

  /** The node's sample workload, with this test's devices and program. */
  Tree pod() {
    Map.Entry<String, Long> first = request.entrySet().iterator().next();
    Tree sample = SampleWorkloads.sample(node, first.getKey(), first.getValue().intValue(), image);
    Tree container = sample.at("spec", "containers").items().get(0);
    for (Map.Entry<String, Long> each : request.entrySet()) {
      container =
          MergePatches.plain(
              container, Tree.of(each.getValue()).under("resources", "limits", each.getKey()));
    }
    Tree running =
        MergePatches.plain(
            container, program().map(TestPrograms.Program::container).orElse(Tree.mapping()));
    return sample.with(
        "spec", sample.at("spec").with("containers", new Tree.Items(List.of(running))));
  }
}
