package dev.gpumedic.cli.command;

import dev.gpumedic.assistant.AccessMode;
import dev.gpumedic.assistant.Backend;
import dev.gpumedic.assistant.watch.ChangeFeed;
import dev.gpumedic.assistant.watch.WatchFeed;
import dev.gpumedic.change.Workstation;
import dev.gpumedic.cli.wiring.Remedies;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.FailOnPolicy;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.fleet.CareAction;
import dev.gpumedic.remedy.PreviewOnlyRemedy;
import dev.gpumedic.remedy.Remedy;
import dev.gpumedic.source.archive.DemoRecording;
import dev.gpumedic.source.archive.merge.SavedEvidence;
import dev.gpumedic.source.cluster.Watch;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.source.cluster.pod.DiagnosticPod;
import dev.gpumedic.source.cluster.pod.DiagnosticPods;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.document.Tree;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.function.Supplier;

/** What the assistant needs of one session: its live cluster, or saved evidence. */
final class SessionBackend implements Backend {
  private static final int LOG_LINES = 5_000;

  private final Session session;
  private final AccessMode mode;
  private final List<String> targets;
  private final Lazy<Diagnostician> diagnostician;
  private final Lazy<Focus> focus = new Lazy<>(this::resolveFocus);
  private final Lazy<Remedy> remedy = new Lazy<>(this::openRemedy);
  private final WatchFeed watches = new WatchFeed(this::watch, Clock.systemUTC());

  SessionBackend(Session session, AccessMode mode, List<String> targets) {
    this.session = session;
    this.mode = mode;
    this.targets = targets;
    this.diagnostician =
        new Lazy<>(
            () ->
                session.diagnostician(
                    mode == AccessMode.RECORDING ? DemoRecording.open() : session.source()));
    session.cluster().unattended();
  }

  @Override
  public String name() {
    return mode.isLive()
        ? session.cluster().api().context()
        : diagnostician().source().origin().name();
  }

  @Override
  public AccessMode mode() {
    return mode == AccessMode.LIVE && session.options().readOnly ? AccessMode.READ_ONLY : mode;
  }

  @Override
  public Diagnostician diagnostician() {
    return diagnostician.get();
  }

  @Override
  public boolean probesAtStart() {
    return session.options().probe.isPresent();
  }

  @Override
  public Focus focus() {
    return focus.get();
  }

  @Override
  public FailOnPolicy gate() {
    return session.gate();
  }

  @Override
  public Path playbookFolder() {
    return session.ownPlaybooks();
  }

  @Override
  public Remedy remedy() {
    return remedy.get();
  }

  @Override
  public List<String> warnings() {
    return mode.isLive() ? new PendingRestores(session).warnings() : List.of();
  }

  @Override
  public ChangeFeed feed() {
    return mode.isLive() ? watches : ChangeFeed.STILL;
  }

  @Override
  public Tree object(Ref ref) {
    if (diagnostician().source() instanceof SavedEvidence saved) {
      return saved
          .whole(ref)
          .orElseThrow(() -> Failure.usage("The saved evidence does not include " + ref + "."));
    }
    Kind<?> kind =
        Kinds.named(ref.kind())
            .orElseThrow(
                () ->
                    Failure.usage(
                        "gpumedic does not read the kind of " + ref + "; kubectl get does."));
    return asking(
            ref.toString(), () -> session.cluster().api().get(kind, ref.namespace(), ref.name()))
        .map(Redaction::object)
        .orElseThrow(() -> Failure.usage("There is no " + ref + " any more."));
  }

  @Override
  public String log(Need.Log log) {
    if (mode.isLive()) {
      return Redaction.text(
          asking(log.describe(), () -> session.cluster().api().log(log, LOG_LINES)));
    }
    return Unknown.ifKnown(() -> diagnostician().source().start().log(log))
        .orElseThrow(
            () -> Failure.usage("The saved evidence does not include " + log.describe() + "."));
  }

  @Override
  public Tree probePod(String node) {
    return mode.isLive()
        ? session.cluster().pods().manifest(node, DiagnosticPod.Purpose.PROBE)
        : DiagnosticPods.example(node, Workstation.DEFAULT_PROBE_IMAGE);
  }

  @Override
  public void login() {
    session.cluster().login();
  }

  @Override
  public void shell(String node) {
    session.cluster().shell(node);
  }

  @Override
  public void onboard(String node) {
    OnboardCommand.fromScreen(session, node);
  }

  @Override
  public void care(String node, CareAction action) {
    NodeCareRun.fromScreen(session, node, action);
  }

  @Override
  public void close() {
    watches.close();
    session.close();
  }

  private Focus resolveFocus() {
    return session.focus(
        targets.isEmpty()
            ? List.of()
            : diagnostician().resolve(targets, session.options().namespace).value());
  }

  private Remedy openRemedy() {
    return mode == AccessMode.RECORDING
        ? new PreviewOnlyRemedy(name(), "This is a recording, so nothing can be changed.")
        : Remedies.open(session);
  }

  private <T extends ApiObject> Runnable watch(
      Kind<T> kind, Scope scope, Watch.Listener<T> listener) {
    return Watch.open(session.cluster().api(), kind, scope, listener)::close;
  }

  private static <T> T asking(String what, Supplier<T> request) {
    try {
      return request.get();
    } catch (ApiError error) {
      throw Failure.notDone("Cannot read " + what + ": " + error.said() + ".");
    }
  }
}
