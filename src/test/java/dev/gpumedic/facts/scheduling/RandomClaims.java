package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.testing.Manifest;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded DRA devices and claims. Each pod is held to a node of its own, so none meets another. */
final class RandomClaims {
  private static final String DRIVER = "gpu.nvidia.com";
  private static final List<String> CONDITIONS =
      List.of(
          "device.attributes['DRIVER'].model == 'h100'",
          "device.attributes['DRIVER'].model.matches('^[ah]100$')",
          "device.attributes['DRIVER'].numa in [0, 2]",
          "'link' in device.attributes['DRIVER'] && device.attributes['DRIVER'].link",
          "!has(device.attributes['other.example.com'].rack)",
          "cel.bind(gpu, device.attributes['DRIVER'], gpu.numa > 0 || gpu.model.startsWith('a'))",
          "device.attributes['DRIVER'].capability.isGreaterThan(semver('8.9.0'))",
          "device.capacity['DRIVER'].memory.compareTo(quantity('40Gi')) >= 0",
          "device.capacity['DRIVER'].memory.isLessThan(quantity('80G'))");

  /** A node, its devices, and a pod whose claim only they can meet. */
  record Trial(Manifest node, Manifest slice, Manifest template, Manifest pod) {}

  private final Random random;

  RandomClaims(long seed) {
    random = new Random(seed);
  }

  static List<Manifest> classes() {
    String own = "device.driver == 'DRIVER'";
    return List.of(
        Manifest.of(Kinds.DEVICE_CLASS, "", "any").merge("spec: {%s}".formatted(selectors(own))),
        Manifest.of(Kinds.DEVICE_CLASS, "", "recent")
            .merge(
                "spec: {%s}"
                    .formatted(selectors(own + " && device.attributes['DRIVER'].model != 't4'"))));
  }

  /** It can be scheduled as soon as the scheduler knows all of it. */
  static Trial sentinel() {
    return trial(
        "sentinel",
        List.of("{name: gpu-0, attributes: {model: {string: h100}}}"),
        "requests: [{name: only, exactly: {deviceClassName: recent}}]");
  }

  Trial trial(int index) {
    List<String> devices = IntStream.range(0, oneOf(2, 4, 5, 6)).mapToObj(this::device).toList();
    boolean constrained = random.nextBoolean();
    List<String> requests = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (int left = oneOf(1, 2, 2); left > 0; left--) {
      String name = "r" + left;
      if (random.nextInt(3) == 0) {
        names.add(oneOf(name, name + "/first"));
        requests.add(
            "{name: %s, firstAvailable: [{name: first, %s}, {name: second, %s}]}"
                .formatted(name, want("count: " + oneOf(2, 3)), want("count: " + oneOf(1, 2))));
      } else {
        // The scheduler gives up, and tries no other devices, when All breaks a constraint.
        boolean all = !constrained && random.nextInt(4) == 0;
        names.add(name);
        requests.add(
            "{name: %s, exactly: {%s}}"
                .formatted(name, want(all ? "allocationMode: All" : "count: " + oneOf(1, 2, 2))));
      }
    }
    String constraint =
        ", constraints: [{matchAttribute: %s/%s, requests: %s}]"
            .formatted(
                DRIVER,
                oneOf("numa", "model", "link"),
                random.nextBoolean() ? List.of() : names.subList(0, oneOf(1, names.size())));
    return trial(
        "trial-" + index, devices, "requests: " + requests + (constrained ? constraint : ""));
  }

  private static Trial trial(String name, List<String> devices, String claim) {
    return new Trial(
        Manifest.node(name),
        Manifest.of(Kinds.RESOURCE_SLICE, "", name)
            .merge(
                "spec: {driver: %s, nodeName: %s, pool: {name: %s, generation: 1, resourceSliceCount: 1}, devices: %s}"
                    .formatted(DRIVER, name, name, devices)),
        Manifest.of(Kinds.RESOURCE_CLAIM_TEMPLATE, "default", name)
            .merge("spec: {spec: {devices: {%s}}}".formatted(claim)),
        Manifest.pod("default", name)
            .inPodSpec("nodeSelector: {kubernetes.io/hostname: %s}".formatted(name))
            .inPodSpec(
                "resourceClaims: [{name: gpus, resourceClaimTemplateName: %s}]".formatted(name))
            .inContainer("resources: {claims: [{name: gpus}]}"));
  }

  private String device(int index) {
    return "{name: gpu-%d, attributes: {model: {string: %s}, %s: {int: %d}, capability: {version: %s}%s}, capacity: {memory: {value: %s}}}"
        .formatted(
            index,
            oneOf("t4", "a100", "h100", "h100"),
            oneOf("numa", DRIVER + "/numa"),
            random.nextInt(3),
            oneOf("7.5.0", "8.9.0", "9.0.0", "10.0.0"),
            oneOf("", ", link: {bool: true}", ", link: {bool: true}", ", link: {bool: false}"),
            oneOf("16Gi", "40960Mi", "80Gi"));
  }

  private String want(String amount) {
    String condition = CONDITIONS.get(random.nextInt(CONDITIONS.size()));
    return "deviceClassName: %s, %s%s"
        .formatted(
            oneOf("any", "any", "recent"),
            amount,
            random.nextInt(3) == 0 ? "" : ", " + selectors(condition));
  }

  private static String selectors(String condition) {
    return "selectors: [{cel: {expression: \"%s\"}}]"
        .formatted(condition.replace("DRIVER", DRIVER));
  }

  @SafeVarargs
  private <T> T oneOf(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
