package dev.gpumedic.fleet.exercise;

import dev.gpumedic.change.Risk;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.fleet.CareJournal;
import dev.gpumedic.onboard.NodeInspector;
import dev.gpumedic.onboard.TestEnvironment;
import dev.gpumedic.onboard.TestPod;
import dev.gpumedic.remedy.journal.JournalEntry;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Exercises every free device of a node, cordoned or not, in one pod. It evicts nothing. */
public final class DeviceTest {
  private static final Duration TELL_EVERY = Duration.ofSeconds(30);

  /** {@code patience} covers the image's pull and the test. */
  public record Settings(boolean thorough, Optional<String> image, Duration patience) {}

  private final ClusterApi cluster;
  private final NodeInspector inspector;
  private final Supplier<TestEnvironment> environment;
  private final CareJournal journal;
  private final Settings settings;
  private final Consumer<String> progress;

  public DeviceTest(
      ClusterApi cluster,
      NodeInspector inspector,
      Supplier<TestEnvironment> environment,
      CareJournal journal,
      Settings settings,
      Consumer<String> progress) {
    this.cluster = cluster;
    this.inspector = inspector;
    this.environment = environment;
    this.journal = journal;
    this.settings = settings;
    this.progress = progress;
  }

  public boolean isThorough() {
    return settings.thorough();
  }

  /** It only reads. */
  public DeviceTestPlan plan() {
    return inspector.require(this::planOn);
  }

  /** Plans afresh, since pods may have come while the user read the plan. */
  public DeviceTestReport run() {
    record Ready(DeviceTestPlan plan, Tree pod) {}
    Ready ready =
        inspector.require(
            node -> {
              DeviceTestPlan plan = planOn(node);
              return new Ready(plan, plan.obstacle().isEmpty() ? plan.pod() : Tree.none());
            });
    DeviceTestPlan plan = ready.plan();
    if (plan.obstacle().isPresent()) {
      return DeviceTestReport.notRun(plan, plan.obstacle().get());
    }
    JournalEntry entry =
        journal.begin(
            "test",
            (settings.thorough() ? "Long test of " : "Test of ") + plan.node().name(),
            List.of(plan.node().ref()),
            Risk.SAFE);
    DeviceTestReport report =
        new TestPod(environment.get(), inspector, settings.patience())
            .run(
                ready.pod(),
                plan.claim(),
                plan.node(),
                telling(plan),
                ending -> report(plan, ending));
    journal.end(entry, report.passed(), report.summary());
    FailedTestWriter.write(cluster, report).ifPresent(progress);
    return report;
  }

  private DeviceTestPlan planOn(NodeFacts node) {
    return DeviceTestPlan.of(node, settings.thorough(), settings.image());
  }

  private BiConsumer<Ref, Duration> telling(DeviceTestPlan plan) {
    AtomicLong told = new AtomicLong(-1);
    return (pod, waited) -> {
      long period = waited.dividedBy(TELL_EVERY);
      if (told.getAndSet(period) != period) {
        progress.accept(
            period == 0
                ? "Testing in " + pod
                : "Still testing after "
                    + Words.age(waited)
                    + (plan.minutes() > 0 ? "; it takes about " + plan.minutes() + " min" : ""));
      }
    };
  }

  private static DeviceTestReport report(DeviceTestPlan plan, TestPod.Ending ending) {
    if (ending instanceof TestPod.Ran ran) {
      return DeviceTestReport.of(plan, ran.output());
    }
    return DeviceTestReport.notRun(
        plan,
        ending instanceof TestPod.Stalled stalled
            ? stalled.why()
            : ((TestPod.Absent) ending).why());
  }
}
