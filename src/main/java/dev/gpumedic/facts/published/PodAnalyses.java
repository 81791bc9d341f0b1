package dev.gpumedic.facts.published;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.driver.DriverBlame;
import dev.gpumedic.facts.fabric.PodFabric;
import dev.gpumedic.facts.health.PodHealth;
import dev.gpumedic.facts.health.StackTrouble;
import dev.gpumedic.facts.job.JobFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.PodTrouble;
import dev.gpumedic.facts.monitoring.ExporterPod;
import dev.gpumedic.facts.monitoring.IdleDevices;
import dev.gpumedic.facts.operator.OperandPod;
import dev.gpumedic.facts.queue.QueuedJob;
import dev.gpumedic.facts.queue.QueuedJobs;
import dev.gpumedic.facts.runtime.PodRuntime;
import dev.gpumedic.facts.scheduling.ScaleUp;
import dev.gpumedic.facts.scheduling.Scheduling;
import dev.gpumedic.facts.scheduling.Sharing;
import dev.gpumedic.facts.workload.ContainerFacts;
import dev.gpumedic.facts.workload.DeviceUse;
import dev.gpumedic.support.Fact;
import dev.gpumedic.vendor.rebellions.PodNpus;
import java.util.List;
import java.util.Optional;

/** The facts of a pod that an analysis works out. */
public final class PodAnalyses {
  private PodAnalyses() {}

  @Fact("Whether it has a node, and is unwell there or has not started yet")
  public static boolean unsteady(PodFacts pod) {
    return PodHealth.unsteady(pod);
  }

  @Fact("Whether its state shows a trouble that some finding must account for")
  public static boolean unwell(PodFacts pod) {
    return PodHealth.unwell(pod);
  }

  @Fact("The way in which it is unwell, from its state alone")
  public static PodHealth health(PodFacts pod) {
    return PodHealth.of(pod);
  }

  @Fact("What the scheduler decides about it, node by node")
  public static Scheduling scheduling(PodFacts pod) {
    return Scheduling.of(pod);
  }

  @Fact("Its job, if Kueue admitted that on quota which the nodes of its flavor cannot honour")
  public static List<QueuedJob> admittedInVain(PodFacts pod) {
    return QueuedJobs.of(pod.cluster()).admittedInVain(pod);
  }

  @Fact("The job that it is a rank of, if its pods depend on each other")
  public static Optional<JobFacts> job(PodFacts pod) {
    return JobFacts.of(pod);
  }

  @Fact("What an autoscaler does about it")
  public static ScaleUp scaleUp(PodFacts pod) {
    return ScaleUp.of(pod);
  }

  @Fact("How it uses the devices that it was given")
  public static DeviceUse deviceUse(PodFacts pod) {
    return new DeviceUse(pod);
  }

  @Fact("The container that fails, or else the first that asks for a device")
  public static ContainerFacts container(PodFacts pod) {
    return ContainerFacts.of(pod, () -> PodHealth.unsteady(pod));
  }

  @Fact("How it reaches its peers")
  public static PodFabric fabric(PodFacts pod) {
    return new PodFabric(pod);
  }

  @Fact("How the container runtime gives it devices")
  public static PodRuntime runtime(PodFacts pod) {
    return new PodRuntime(pod);
  }

  @Fact("The NPUs that its containers see")
  public static PodNpus npus(PodFacts pod) {
    return new PodNpus(pod);
  }

  @Fact("It, seen as a metrics exporter")
  public static ExporterPod exporter(PodFacts pod) {
    return new ExporterPod(pod);
  }

  @Fact("It, seen as an operator's operand")
  public static OperandPod operand(PodFacts pod) {
    return new OperandPod(pod);
  }

  @Fact(
      "Whether its status or its log speaks of the driver or of a device, and it has not been overtaken by a pod that works")
  public static boolean blamesDriver(PodTrouble trouble) {
    return DriverBlame.blamesDriver(trouble);
  }

  @Fact("Whether it has failed for good, and a newer pod has got a device on its node and works")
  public static boolean outlived(PodTrouble trouble) {
    return DriverBlame.outlived(trouble);
  }

  @Fact("The same, seen among the other pods of the accelerator stack")
  public static StackTrouble stack(PodTrouble trouble) {
    return new StackTrouble(trouble.pod());
  }

  @Fact("The other pods that may share its device's memory, where its node shares devices")
  public static List<Ref> sharers(DeviceUse use) {
    return Sharing.sharers(use.pod());
  }

  @Fact(
      "Whether it has held devices for three hours without using them, where Prometheus has the history")
  public static boolean idle(PodFacts pod) {
    return IdleDevices.of(pod.cluster()).includes(pod);
  }
}
