package dev.gpumedic.assistant;

import dev.gpumedic.change.Fix;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.diagnosis.Gate;
import dev.gpumedic.diagnosis.Probing;
import dev.gpumedic.evidence.Failure;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Ref;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.playbook.PlaybookDraft;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.playbook.spec.Playbook;
import dev.gpumedic.remedy.History;
import dev.gpumedic.remedy.Outcome;
import dev.gpumedic.remedy.Proposal;
import dev.gpumedic.remedy.Rediagnosis;
import dev.gpumedic.remedy.Verification;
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
 * terminal over: each returns at once, with a {@link Task} where there is an answer to come.
 */
public final class Assistant implements AutoCloseable {
  private final Contexts contexts;
  private final Clock clock;
  private final AtomicLong version = new AtomicLong();
  private final ExecutorService workers = Executors.newCachedThreadPool(Assistant::daemon);
  private final AtomicInteger running = new AtomicInteger();
  private volatile Follower follower;
  private volatile boolean switched;

  public Assistant(Contexts contexts, Clock clock) {
    this.contexts = contexts;
    this.clock = clock;
    this.follower = new Follower(contexts, Optional.empty(), clock, version::incrementAndGet);
  }

  /** Begins to read the cluster. A screen draws its first frame before this. */
  public void start() {
    follower.start();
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

  public Mode mode() {
    return situation().mode();
  }

  public Instant now() {
    return clock.instant();
  }

  public Situation situation() {
    return follower.situation();
  }

  /** Why not even one diagnosis could be made. */
  public Optional<Failure> refusal() {
    return follower.refusal();
  }

  /** Empty until the first diagnosis. */
  public Optional<Knowledge> knowledge() {
    Follower on = follower;
    return on.situation().board().map(unused -> on.backend().diagnostician().knowledge());
  }

  /** Reads logs and pages again, and retries what failed. */
  public void refresh() {
    follower.refresh(need -> false);
  }

  public Task<List<String>> contexts() {
    return task(contexts::names);
  }

  public void switchTo(String context) {
    Follower old = follower;
    switched = true;
    follower = new Follower(contexts, Optional.of(context), clock, version::incrementAndGet);
    follower.start();
    workers.execute(old::close);
  }

  /** Those that are known to hold pods. */
  public Task<List<String>> namespaces() {
    return onBoard(
        (reader, board) ->
            board.diagnosis().snapshot().seen(Kinds.POD).stream()
                .map(Pod::namespace)
                .distinct()
                .sorted()
                .toList());
  }

  public void narrowTo(Optional<String> namespace) {
    follower.narrow(namespace);
  }

  public Task<List<Ref>> targets(Playbook playbook) {
    return onBoard(
        (reader, board) -> new Walker(reader, board.diagnosis().snapshot()).targets(playbook));
  }

  public Task<Walk> walk(Playbook playbook, Ref target) {
    return onBoard(
        (reader, board) -> new Walker(reader, board.diagnosis().snapshot()).walk(playbook, target));
  }

  public Task<List<NodeReason>> reasons(Ref pod) {
    return onBoard((reader, board) -> NodeReason.all(reader, board.diagnosis().snapshot(), pod));
  }

  /** The logs that bear on these objects, those that hold one of the quotes first. */
  public Task<List<LogChoice>> logs(List<Ref> about, List<Quote> quotes) {
    return onBoard((reader, board) -> LogChoice.all(board.diagnosis().facts(), about, quotes));
  }

  public Task<LogText> log(Need.Log log, List<Quote> quotes) {
    return onBackend(
        backend -> LogText.of(backend.log(log), quotes, backend.diagnostician().knowledge()));
  }

  public Task<String> yaml(Ref ref) {
    return onBackend(backend -> backend.object(ref).yaml());
  }

  /** The nodes whose hosts would settle these traces, or else the nodes that they are about. */
  public Task<ProbePlan> planProbe(List<Trace> traces, List<Ref> about) {
    return onBoard(
        (reader, board) ->
            ProbePlan.of(follower.backend(), board.diagnosis().snapshot(), traces, about));
  }

  /** Its value says which nodes could not be looked at, and why. */
  public Task<List<String>> probe(ProbePlan plan) {
    Task<List<String>> task = new Task<>();
    Optional<String> refused = mode().whyNoProbe();
    if (refused.isPresent()) {
      task.run(() -> List.of(refused.get()));
    } else {
      follower.probe(new LinkedHashSet<>(plan.nodes()), task);
    }
    return task;
  }

  public Task<Treatment> previewFix(Diagnosis before, Finding finding, Fix fix) {
    Follower on = follower;
    return onBackend(
        backend ->
            new Treatment(
                backend.remedy(),
                backend.remedy().preview(Proposal.of(finding, fix)),
                new Rediagnosis(verifier(on, before, finding), before, finding, fix),
                Named.by(finding)));
  }

  public Task<Treatment> previewUndo(History.Item item) {
    return onBackend(
        backend ->
            new Treatment(
                backend.remedy(),
                backend.remedy().previewUndo(Optional.of(item.id())),
                Verification.NONE,
                item.subjects()));
  }

  /** Empty, and nothing happens, unless {@code typed} is what the preview's confirmation asks. */
  public Optional<Task<Outcome>> apply(Treatment treatment, String typed) {
    if (!treatment.preview().canBeApplied() || !treatment.preview().confirmation().accepts(typed)) {
      return Optional.empty();
    }
    Follower on = follower;
    return Optional.of(
        task(
            () -> {
              try {
                return treatment.apply(version::incrementAndGet);
              } finally {
                on.refresh(treatment::outdates);
              }
            }));
  }

  public Task<History> history() {
    return onBackend(backend -> backend.remedy().history());
  }

  /** Writes a new file in the folder, and gives its path. */
  public Task<Path> save(Path folder, BiFunction<Diagnosis, Gate, String> markdown) {
    return onBoard(
        (reader, board) ->
            IncidentFile.write(folder, now(), markdown.apply(board.diagnosis(), board.gate())));
  }

  /** The site playbook that would explain this unexplained finding. Nothing is written. */
  public Task<PlaybookDraft> draft(Finding finding) {
    return onBackend(
        backend ->
            PlaybookDraft.of(
                finding.conclusions().findFirst().orElseThrow(),
                backend.diagnostician().knowledge(),
                Optional.empty(),
                Optional.empty()));
  }

  /** Writes a new file among the user's playbooks, and gives its path. */
  public Task<Path> save(PlaybookDraft draft) {
    return onBackend(backend -> draft.save(backend.playbookFolder()));
  }

  /** Blocks, with the terminal in the hands of the kubeconfig's credential plugin. */
  public void login() {
    follower.backend().login();
  }

  /** Blocks, with the terminal in the hands of a root shell on the node. */
  public void shell(String node) {
    onNode(node, follower.backend()::shell);
  }

  /** Blocks, with the terminal in the hands of the onboarding dialogue. */
  public void onboard(String node) {
    onNode(node, follower.backend()::onboard);
  }

  @Override
  public void close() {
    workers.shutdownNow();
    follower.close();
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
      follower.refresh(new Need.OnHost(node)::equals);
    }
  }

  private <T> Task<T> onBackend(Function<Backend, T> work) {
    Follower on = follower;
    return task(() -> work.apply(on.backend()));
  }

  private <T> Task<T> onBoard(BiFunction<Diagnostician, Board, T> work) {
    Follower on = follower;
    return task(
        () -> {
          Board board =
              on.situation()
                  .board()
                  .orElseThrow(() -> Failure.cannotRun("The cluster has not been read yet."));
          return work.apply(on.reader(), board);
        });
  }

  private <T> Task<T> task(Supplier<T> work) {
    Task<T> task = new Task<>();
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
  private static Diagnostician verifier(Follower on, Diagnosis before, Finding finding) {
    Set<String> probed =
        finding.subjects().stream()
            .filter(
                ref ->
                    ref.kind().equals("node") && before.snapshot().hosts().containsKey(ref.name()))
            .map(Ref::name)
            .collect(Collectors.toSet());
    boolean showsElsewhere =
        !finding.affected().isEmpty()
            || probed.stream()
                .anyMatch(
                    node ->
                        Unknown.ifKnown(() -> before.facts().node(node).orElseThrow().impaired())
                            .orElse(false));
    return showsElsewhere || on.situation().mode() != Mode.LIVE
        ? on.reader()
        : on.reader().probing(Probing.of(probed));
  }
}
