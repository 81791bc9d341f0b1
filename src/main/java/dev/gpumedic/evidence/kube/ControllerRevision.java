package dev.gpumedic.evidence.kube;

/** One template that a DaemonSet or a StatefulSet has had. */
public record ControllerRevision(Meta metadata, long revision, Data data) implements ApiObject {
  /** The patch that would restore it. */
  public record Data(Spec spec) {}

  /** The part of the controller's spec that a revision keeps. */
  public record Spec(Controller.Template template) {}
}
