package dev.gpumedic.source.cluster.pod;

import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.ContainerStatus;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** Says why a diagnostic pod cannot be used, and the way round that. */
public final class PodRefusalAdvice {
  private static final Set<String> PULL_FAILURES =
      Set.of(
          "ErrImagePull",
          "ImagePullBackOff",
          "InvalidImageName",
          "ErrImageNeverPull",
          "ImageInspectError",
          "RegistryUnavailable",
          "SignatureValidationFailed");
  private static final Set<String> START_FAILURES =
      Set.of("CreateContainerConfigError", "CreateContainerError", "RunContainerError");
  private static final int MOST_QUOTED = 300;

  private PodRefusalAdvice() {}

  /** What rules a pod out before one is tried. */
  static Optional<PodRefused> ofNode(Node node) {
    if (node.status().nodeInfo().operatingSystem().equals("windows")) {
      return Optional.of(new PodRefused("the node runs Windows, and diagnostic pods need Linux"));
    }
    // A node that lacks only its pod network still starts a pod on the host's.
    return Condition.find(node.status().conditions(), "Ready")
        .filter(
            ready ->
                !ready.holds()
                    && !ready.message().startsWith("container runtime network not ready"))
        .map(
            ready ->
                withScript(
                    "the node is not Ready"
                        + quoted(ready.message())
                        + ", so no pod can start on it;",
                    node.name()));
  }

  public static PodRefused ofCreation(ApiError error, String namespace, String node) {
    String said = error.said();
    String elsewhere = "; name a namespace that allows privileged pods with --probe-namespace, or";
    if (said.contains("violates PodSecurity")) {
      return withScript(
          "Pod Security rejects a privileged pod in namespace " + namespace + elsewhere, node);
    }
    if (said.contains("security context constraint")) {
      return withScript(
          "no security context constraint (SCC) allows a privileged pod in namespace %s; grant one with \"oc adm policy add-scc-to-user privileged -z default -n %s\", use another --probe-namespace, or"
              .formatted(namespace, namespace),
          node);
    }
    if (error.isNotFound()) {
      return new PodRefused(
          "namespace " + namespace + " does not exist; name another with --probe-namespace");
    }
    if (said.contains("cannot create resource")) {
      return withScript(
          "you are not allowed to create pods in namespace "
              + namespace
              + "; get the role that \"gpumedic rbac probe\" prints, use another --probe-namespace, or",
          node);
    }
    return withScript(
        "the API server rejected the pod in namespace "
            + namespace
            + quoted(said)
            + (error.status() / 100 == 4 ? elsewhere : "; try again, or"),
        node);
  }

  /** Empty while it may still start. */
  static Optional<PodRefused> ofStatus(Pod pod, String image) {
    String node = pod.spec().nodeName();
    for (ContainerStatus container : pod.status().containerStatuses()) {
      Optional<ContainerStatus.Waiting> waiting = container.state().waiting();
      if (waiting.isPresent() && PULL_FAILURES.contains(waiting.get().reason())) {
        return Optional.of(
            withScript(
                "the node cannot pull the image "
                    + image
                    + quoted(waiting.get().message())
                    + "; name one with busybox that it can pull with --probe-image (and --probe-pull-secret), or",
                node));
      }
      Optional<String> failure =
          waiting
              .filter(state -> START_FAILURES.contains(state.reason()))
              .map(state -> state.message())
              .or(
                  () ->
                      container
                          .state()
                          .terminated()
                          .map(end -> (end.reason() + " " + end.message()).strip()));
      if (failure.isPresent()) {
        return Optional.of(
            withScript(
                "the pod's container did not start"
                    + quoted(failure.get())
                    + "; check that --probe-image has busybox, or",
                node));
      }
    }
    return pod.isFinished()
        ? Optional.of(
            withScript(
                "the kubelet ended the pod"
                    + quoted(pod.status().reason() + ": " + pod.status().message())
                    + ";",
                node))
        : Optional.empty();
  }

  /** A sandbox that fails shows only in events. A runtime that is restarting may yet come back. */
  static Optional<PodRefused> ofEvent(Tree event, String node) {
    String message = event.at("message").text();
    return event.at("reason").text().equals("FailedCreatePodSandBox")
            && !message.contains("code = Unavailable")
        ? Optional.of(
            withScript("the node's runtime cannot start a pod" + quoted(message) + ";", node))
        : Optional.empty();
  }

  static PodRefused late(Duration limit, boolean seenByKubelet, String node) {
    return withScript(
        "the pod did not start in "
            + Words.age(limit)
            + (seenByKubelet ? "" : ", and the kubelet never picked it up")
            + "; wait longer with --probe-timeout, or",
        node);
  }

  static PodRefused ofExec(ApiError error, String namespace, String node) {
    if (error.isDenied()) {
      return withScript(execDenied(namespace) + ", or", node);
    }
    String advice =
        error.status() == ApiError.TIMED_OUT
            ? "; wait longer with --probe-timeout, or"
            : "; try again, or";
    return withScript("the command in the pod failed" + quoted(error.said()) + advice, node);
  }

  static String execDenied(String namespace) {
    return "exec into pods is denied in namespace "
        + namespace
        + "; get pods/exec, as in the role that \"gpumedic rbac probe\" prints";
  }

  static PodRefused withScript(String reason, String node) {
    return new PodRefused(reason + " " + HostScript.offer(node));
  }

  private static String quoted(String message) {
    String line = Redaction.text(message).strip().replaceAll("\\s+", " ");
    // Runtimes wrap their errors, so the cause is at the end.
    return line.isEmpty()
        ? ""
        : " ("
            + (line.length() > MOST_QUOTED
                ? "..." + line.substring(line.length() - MOST_QUOTED)
                : line)
            + ")";
  }
}
