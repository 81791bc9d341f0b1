package dev.gpumedic.onboard;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.PodTrouble;
import dev.gpumedic.facts.runtime.PodRuntime;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.source.cluster.pod.StartedPods;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs a command in a pod that holds a node's devices. The pod is always removed. */
public final class TestPod {
  private static final Duration POLL = Duration.ofMillis(500);

  /** The scheduler may not have seen new devices yet, and a first sandbox may fail. */
  private static final Duration STUMBLE = Duration.ofSeconds(15);

  private static final int LOG_LINES = 20_000;

  /** How it ended. Each {@code why} ends a sentence. */
  public sealed interface Ending {}

  /** The command ran to its end. */
  public record Ran(Ref pod, TestOutput output) implements Ending {}

  /** The pod exists, and its command did not start or did not end. */
  public record Stalled(Ref pod, boolean scheduled, String why) implements Ending {}

  /** There is no pod to look into. */
  public record Absent(String why) implements Ending {}

  private final TestEnvironment bed;
  private final NodeInspector inspector;
  private final Duration patience;

  public TestPod(TestEnvironment bed, NodeInspector inspector, Duration patience) {
    this.bed = bed;
    this.inspector = inspector;
    this.patience = patience;
  }

  /**
   * Runs the sample on the node.
   *
   * @param claim takes the place of the sample's request on a node that a DRA driver serves
   * @param waiting is told how long the pod has taken: zero at first, then at every look
   * @param judge is called while the pod is still there
   */
  public <T> T run(
      Tree sample,
      Optional<TestClaim> claim,
      NodeFacts node,
      BiConsumer<Ref, Duration> waiting,
      Function<Ending, T> judge) {
    Tree metadata =
        StartedPods.metadata(
            "gpumedic-test-" + UUID.randomUUID().toString().substring(0, 8),
            bed.namespace(),
            "test");
    Tree manifest =
        SampleWorkloads.test(sample, node, metadata, bed.pullSecret(), patience.plusMinutes(5));
    Ref pod;
    try {
      pod = bed.ledger().create(claim.map(each -> each.usedBy(manifest)).orElse(manifest));
    } catch (ApiError refused) {
      return judge.apply(
          new Absent(
              "the API server rejected its pod ("
                  + refused.said()
                  + "). Name another namespace with -n."));
    }
    try {
      try {
        claim.ifPresent(each -> each.createFor(pod, bed.cluster()));
      } catch (ApiError refused) {
        return judge.apply(
            new Absent("the API server rejected its ResourceClaim (" + refused.said() + ")."));
      }
      waiting.accept(pod, Duration.ZERO);
      return judge.apply(await(pod, waiting));
    } finally {
      bed.ledger().delete(pod);
    }
  }

  private Ending await(Ref ref, BiConsumer<Ref, Duration> waiting) {
    Instant began = Instant.now();
    while (true) {
      Background.pause(POLL);
      Duration waited = Duration.between(began, Instant.now());
      Optional<Pod> found = bed.cluster().find(Kinds.POD, ref.namespace(), ref.name());
      if (found.isEmpty()) {
        return new Absent("something deleted its pod. Run this again.");
      }
      Pod pod = found.get();
      Optional<TestOutput> output = output(pod);
      if (output.isPresent()) {
        return new Ran(ref, output.get());
      }
      Optional<String> trouble =
          pod.isReady() ? Optional.empty() : trouble(ref, pod, waited.compareTo(STUMBLE) > 0);
      if (trouble.isPresent() || waited.compareTo(patience) > 0) {
        return new Stalled(
            ref,
            !pod.spec().nodeName().isEmpty(),
            trouble.orElse(
                "its pod did not finish in " + Words.age(patience) + "; --wait gives it longer."));
      }
      waiting.accept(ref, waited);
    }
  }

  private Optional<TestOutput> output(Pod pod) {
    return pod.status().containerStatuses().stream()
        .filter(container -> container.state().waiting().isEmpty())
        .flatMap(
            container ->
                TestOutput.in(
                    bed.cluster()
                        .log(
                            new Need.Log(bed.namespace(), pod.name(), container.name(), false),
                            LOG_LINES))
                    .stream())
        .findFirst();
  }

  /** Empty while the pod may still get there. A large image takes minutes to pull. */
  private Optional<String> trouble(Ref ref, Pod pod, boolean overdue) {
    if (!overdue && !pod.isFinished()) {
      return Optional.empty();
    } else if (pod.spec().nodeName().isEmpty()) {
      return Optional.of(
          "its pod was not scheduled."
              + Condition.find(pod.status().conditions(), "PodScheduled")
                  .map(each -> " " + each.message())
                  .orElse(""));
    }
    return inspector
        .ask(node -> trouble(node.cluster().pod(pod)))
        .value()
        .flatMap(said -> said)
        .or(() -> Optional.of(ref + " ended early.").filter(unused -> pod.isFinished()));
  }

  private static Optional<String> trouble(PodFacts pod) {
    PodTrouble trouble = pod.trouble();
    if (trouble.pullFails()) {
      return Optional.of(
          "the node cannot pull "
              + trouble.image()
              + ". Name an image that it can pull with --test-image.");
    }
    return trouble.failing() || pod.object().isFinished() || new PodRuntime(pod).lacksSandbox()
        ? Optional.of(
            "its pod failed: "
                + Stream.concat(trouble.messages().stream(), trouble.warnings().stream())
                    .findFirst()
                    .orElseGet(trouble::state)
                    .text())
        : Optional.empty();
  }
}
