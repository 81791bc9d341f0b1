package dev.gpumedic.cli.wiring;

import dev.gpumedic.change.Workstation;
import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.connect.ConnectionFlags;
import dev.gpumedic.source.cluster.connect.Kubeconfig;
import dev.gpumedic.source.cluster.pod.DiagnosticPod;
import dev.gpumedic.source.cluster.pod.DiagnosticPods;
import dev.gpumedic.source.cluster.pod.PodRefused;
import dev.gpumedic.source.cluster.pod.PodSettings;
import dev.gpumedic.source.cluster.read.LiveSource;
import dev.gpumedic.support.Failure;
import dev.gpumedic.view.text.TerminalText;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The live cluster that the flags name. Nothing is loaded or contacted until it is used. */
public final class LiveCluster implements AutoCloseable {

  private final Session session;
  private @Nullable ProgressLine progress;
  private boolean unattended;

  private @Nullable ClusterApi api;
  private @Nullable DiagnosticPods pods;

  LiveCluster(Session session) {
    this.session = session;
  }

  public synchronized ClusterApi api() {
    if (api == null) {
      api = new ClusterApi(access(), session.options().readOnly);
    }
    return api;
  }

  public synchronized boolean wasUsed() {
    return api != null;
  }

  /** Keeps credential plugins off the terminal. Call it before the cluster is first used. */
  public synchronized void unattended() {
    unattended = true;
  }

  /** Gets the credential afresh, and lets a plugin use the terminal for that. */
  public void login() {
    api().login();
  }

  EvidenceSource source() {
    return new LiveSource(
        api(),
        session.options().namespace,
        session.onlyReports(),
        this::pods,
        session::declarations,
        progress());
  }

  public synchronized DiagnosticPods pods() {
    if (pods == null) {
      pods = new DiagnosticPods(api(), podSettings(), progress());
    }
    return pods;
  }

  public PodSettings podSettings() {
    return podSettings(
        new PodSettings(
            Workstation.DEFAULT_PROBE_IMAGE,
            api().namespace(),
            Optional.empty(),
            PodSettings.DEFAULT_LIMIT));
  }

  /** The flags, and {@code otherwise} for those that were not given. */
  public PodSettings podSettings(PodSettings otherwise) {
    Options options = session.options();
    return new PodSettings(
        options.probeImage.orElse(otherwise.image()),
        options.probeNamespace.orElse(otherwise.namespace()),
        options.probePullSecret.or(otherwise::pullSecret),
        options.probeTimeout.filter(limit -> !limit.isZero()).orElse(otherwise.limit()));
  }

  /** For commands that print line by line: says on a terminal what they are waiting for. */
  public void showProgress() {
    progress().enable();
  }

  /** A root shell that takes over the terminal. Returns its exit status. */
  public int shell(String node) {
    return shell(node, List.of(), true);
  }

  public int shell(String node, List<String> command, boolean withTerminal) {
    progress().show("Starting a pod on " + node);
    try (DiagnosticPod pod = pods().start(node, DiagnosticPod.Purpose.SHELL)) {
      progress().show("");
      if (withTerminal && command.isEmpty()) {
        session
            .console()
            .err()
            .println(
                TerminalText.line(
                    "You are root on %s (context %s). Leave with exit, which deletes the pod."
                        .formatted(node, api().context())));
      }
      return new RemoteShell(session.console()).run(pod, command, withTerminal);
    } catch (PodRefused refused) {
      throw Failure.cannotRun("No shell on " + node + ": " + refused.why() + ".");
    } finally {
      progress().show("");
    }
  }

  private synchronized ProgressLine progress() {
    if (progress == null) {
      progress = new ProgressLine(session.console());
    }
    return progress;
  }

  /** The names of the kubeconfig's contexts. */
  public List<String> contexts() {
    return new Kubeconfig(access()).contexts();
  }

  private synchronized ConnectionFlags access() {
    Console console = session.console();
    return session.connection(
        session.options(),
        !unattended && console.terminals().contains("0") && console.errIsTerminal());
  }

  @Override
  public synchronized void close() {
    if (pods != null) {
      pods.close();
    }
    if (api != null) {
      api.close();
    }
  }
}
