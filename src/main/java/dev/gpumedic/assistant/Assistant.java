package dev.gpumedic.assistant;

import dev.gpumedic.change.Fix;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.diagnosis.ProbePolicy;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.driver.DeviceSupply;
import dev.gpumedic.fleet.CareAction;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.playbook.draft.PlaybookDraft;
import dev.gpumedic.playbook.spec.Playbook;
import dev.gpumedic.remedy.journal.History;
import dev.gpumedic.remedy.select.Proposal;
import dev.gpumedic.remedy.step.FixOutcome;
import dev.gpumedic.remedy.verify.Rediagnosis;
import dev.gpumedic.remedy.verify.Verification;
import dev.gpumedic.support.Failure;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * What an interactive view can ask for. No method waits on the cluster, except those that take the
 * terminal over: each returns at once, with a {@link BackgroundTask} where there is an answer to
 * come.
 */
public final class Assistant implements AutoCloseable {
  private final KubeContexts contexts;
  private final Clock clock;
  private final AtomicLong version = new AtomicLong();
  private final ExecutorService workers = Executors.newCachedThreadPool(Assistant::daemon);
  private final AtomicInteger running = new AtomicInteger();
  private volatile DashboardUpdater updater;
  private volatile boolean switched;

  public Assistant(KubeContexts contexts, Clock clock) {
    this.contexts = contexts;
    this.clock = clock;
    this.updater =
        new DashboardUpdater(contexts, Optional.empty(), clock, version::incrementAndGet);
  }

  /** Begins to read the cluster. A screen draws its first frame before this. */
  public void start() {
    updater.start();
  }

  /** Grows whenever there is something new to draw. */
  public long version() {
    return version.get();
  }

  /** Whether any work is under way. */
  public boolean isBusy() {
    return running.get() > 0 || !situation().activity().isEmpty();
  }

  /** Whether the user has left the context that the flags name. */
  public boolean hasSwitched() {
    return switched;
  }

  public AccessMode mode() {
    return situation().mode();
  }

  public Instant now() {
    return clock.instant();
  }

  public AssistantState situation() {
    return updater.situation();
  }

  /** Why not even one diagnosis could be made. */
  public Optional<Failure> refusal() {
    return updater.refusal();
  }

  /** Empty until the first diagnosis. */
  public Optional<Knowledge> knowledge() {
    DashboardUpdater on = updater;
    return on.situation().board().map(unused -> on.backend().diagnostician().knowledge());
  }

  /** Reads logs and pages again, and retries what failed. */
  public void refresh() {
    updater.refresh(need -> false);
  }

  public BackgroundTask<List<String>> contexts() {
    return task(contexts::names);
  }

  public void switchTo(String context) {
    DashboardUpdater old = updater;
    switched = true;
    updater = new DashboardUpdater(contexts, Optional.of(context), clock, version::incrementAndGet);
    updater.start();
    workers.execute(old::close);
  }

  /** Those that are known to hold pods. */
  public BackgroundTask<List<String>> namespaces() {
    return onBoard(
        (reader, dashboard) ->
            dashboard.diagnosis().snapshot().seen(Kinds.POD).stream()
                .map(Pod::namespace)
                .distinct()
                .sorted()
                .toList());
  }

  public void narrowTo(Optional<String> namespace) {
    updater.narrow(namespace);
  }

  public BackgroundTask<List<Ref>> targets(Playbook playbook) {
    return onBoard(
        (reader, dashboard) ->
            new PlaybookWalker(reader, dashboard.diagnosis().snapshot()).targets(playbook));
  }

  public BackgroundTask<Walk> walk(Playbook playbook, Ref target) {
    return onBoard(
        (reader, dashboard) ->
            new PlaybookWalker(reader, dashboard.diagnosis().snapshot()).walk(playbook, target));
  }

  public BackgroundTask<List<NodeReason>> reasons(Ref pod) {
    return onBoard(
        (reader, dashboard) -> NodeReason.all(reader, dashboard.diagnosis().snapshot(), pod));
  }

  public BackgroundTask<List<RankRow>> ranks(Ref pod) {
    return onBoard(
        (reader, dashboard) -> RankRow.all(reader, dashboard.diagnosis().snapshot(), pod));
  }

  /** The logs that bear on these objects, those that hold one of the quotes first. */
  public BackgroundTask<List<LogChoice>> logs(List<Ref> about, List<Quote> quotes) {
    return onBoard(
        (reader, dashboard) -> LogChoice.all(dashboard.diagnosis().facts(), about, quotes));
  }

  public BackgroundTask<LogText> log(Need.Log log, List<Quote> quotes) {
    return onBackend(
        backend -> LogText.of(backend.log(log), quotes, backend.diagnostician().knowledge()));
  }

  public BackgroundTask<String> yaml(Ref ref) {
    return onBackend(backend -> backend.object(ref).yaml());
  }

  /** The nodes whose hosts would settle these traces, or else the nodes that they are about. */
  public BackgroundTask<ProbePlan> planProbe(List<Trace> traces, List<Ref> about) {
    return onBoard(
        (reader, dashboard) ->
            ProbePlan.of(updater.backend(), dashboard.diagnosis().snapshot(), traces, about));
  }

  /** Its value says which nodes could not be looked at, and why. */
  public BackgroundTask<List<String>> probe(ProbePlan plan) {
    BackgroundTask<List<String>> task = new BackgroundTask<>();
    Optional<String> refused = mode().whyNoProbe();
    if (refused.isPresent()) {
      task.run(() -> List.of(refused.get()));
    } else {
      updater.probe(new LinkedHashSet<>(plan.nodes()), task);
    }
    return task;
  }

  public BackgroundTask<PreviewedChange> previewFix(Diagnosis before, Finding finding, Fix fix) {
    DashboardUpdater on = updater;
    return onBackend(
        backend ->
            new PreviewedChange(
                backend.remedy(),
                backend.remedy().preview(Proposal.of(finding, fix)),
                new Rediagnosis(verifier(on, before, finding), before, finding, fix),
                NamedObjects.by(finding),
                Optional.of(finding)));
  }

  public BackgroundTask<PreviewedChange> previewUndo(History.Item item) {
    return onBackend(
        backend ->
            new PreviewedChange(
                backend.remedy(),
                backend.remedy().previewUndo(Optional.of(item.id())),
                Verification.NONE,
                item.subjects(),
                Optional.empty()));
  }

  /** Empty, and nothing happens, unless {@code typed} is what the preview's confirmation asks. */
  public Optional<BackgroundTask<FixOutcome>> apply(PreviewedChange previewed, String typed) {
    if (!previewed.preview().canBeApplied() || !previewed.preview().confirmation().accepts(typed)) {
      return Optional.empty();
    }
    DashboardUpdater on = updater;
    return Optional.of(
        task(
            () -> {
              Instant began = now();
              try {
                FixOutcome outcome = previewed.apply(version::incrementAndGet);
                on.incident().did(began, previewed.preview(), previewed.finding(), outcome);
                return outcome;
              } finally {
                on.refresh(previewed::outdates);
              }
            }));
  }

  public BackgroundTask<History> history() {
    return onBackend(backend -> backend.remedy().history());
  }

  /** Writes a new file in the folder, and gives its path. */
  public BackgroundTask<Path> save(Path folder, Function<Incident, String> markdown) {
    DashboardUpdater on = updater;
    return onBoard(
        (reader, dashboard) -> {
          History journal =
              mode().isLive() ? on.backend().remedy().history() : new History(List.of(), List.of());
          Incident incident =
              on.incident().tell(dashboard, journal, on.situation().context(), now());
          return IncidentFile.write(folder, now(), markdown.apply(incident));
        });
  }

  /** The site playbook that would explain this unexplained finding. Nothing is written. */
  public BackgroundTask<PlaybookDraft> draft(Finding finding) {
    return onBackend(
        backend ->
            PlaybookDraft.of(
                finding.conclusions().findFirst().orElseThrow(),
                backend.diagnostician().knowledge(),
                Optional.empty(),
                Optional.empty()));
  }

  /** Writes a new file among the user's playbooks, and gives its path. */
  public BackgroundTask<Path> save(PlaybookDraft draft) {
    return onBackend(backend -> draft.save(backend.playbookFolder()));
  }

  /** Blocks, with the terminal in the hands of the kubeconfig's credential plugin. */
  public void login() {
    updater.backend().login();
  }

  /** Blocks, with the terminal in the hands of a root shell on the node. */
  public void shell(String node) {
    onNode(node, updater.backend()::shell);
  }

  /** Blocks, with the terminal in the hands of the onboarding dialogue. */
  public void onboard(String node) {
    onNode(node, updater.backend()::onboard);
  }

  /** Blocks, with the terminal in the hands of the command. */
  public void care(String node, CareAction action) {
    onNode(node, name -> updater.backend().care(name, action));
  }

  @Override
  public void close() {
    workers.shutdownNow();
    updater.close();
  }

  static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "assistant");
    thread.setDaemon(true);
    return thread;
  }

  private void onNode(String node, Consumer<String> work) {
    Optional<String> refused = mode().whyNoPod();
    if (refused.isPresent()) {
      throw Failure.usage(refused.get());
    }
    try {
      work.accept(node);
    } finally {
      updater.refresh(new Need.OnHost(node)::equals);
    }
  }

  private <T> BackgroundTask<T> onBackend(Function<Backend, T> work) {
    DashboardUpdater on = updater;
    return task(() -> work.apply(on.backend()));
  }

  private <T> BackgroundTask<T> onBoard(BiFunction<Diagnostician, Dashboard, T> work) {
    DashboardUpdater on = updater;
    return task(
        () -> {
          Dashboard dashboard =
              on.situation()
                  .board()
                  .orElseThrow(() -> Failure.cannotRun("The cluster has not been read yet."));
          return work.apply(on.reader(), dashboard);
        });
  }

  private <T> BackgroundTask<T> task(Supplier<T> work) {
    BackgroundTask<T> task = new BackgroundTask<>();
    running.incrementAndGet();
    workers.execute(
        () -> {
          task.run(work);
          running.decrementAndGet();
          version.incrementAndGet();
        });
    return task;
  }

  /** A fault that only a probe shows can be seen to have gone only by another. */
  private static Diagnostician verifier(DashboardUpdater on, Diagnosis before, Finding finding) {
    Set<String> probed =
        finding.subjects().stream()
            .filter(ref -> ref.is(Kinds.NODE) && before.snapshot().hosts().containsKey(ref.name()))
            .map(Ref::name)
            .collect(Collectors.toSet());
    boolean showsElsewhere =
        !finding.affected().isEmpty()
            || probed.stream()
                .anyMatch(
                    node ->
                        Unknown.ifKnown(
                                () ->
                                    DeviceSupply.impaired(before.facts().node(node).orElseThrow()))
                            .orElse(false));
    return showsElsewhere || on.situation().mode() != AccessMode.LIVE
        ? on.reader()
        : on.reader().probing(ProbePolicy.of(probed));
  }
}
