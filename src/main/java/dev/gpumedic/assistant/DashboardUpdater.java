package dev.gpumedic.assistant;

import dev.gpumedic.assistant.watch.ChangeFeed;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.ProbePolicy;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.health.SubjectSelection;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.facts.scheduling.DeviceTable;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Keeps one cluster's board up to date, on a thread of its own. Only the first diagnosis, as far as
 * the flags allow, and {@link #probe} start diagnostic pods: news from a watch never does.
 */
final class DashboardUpdater implements AutoCloseable {
  private static final Duration TICK = Duration.ofMillis(100);
  private static final Duration DEBOUNCE = Duration.ofMillis(500);
  private static final Duration RETRY = Duration.ofSeconds(3);

  /** Ages grow, and logs and pages change, without any news. */
  private static final Duration REREAD = Duration.ofSeconds(30);

  private static final Duration PROBE_KEPT = Duration.ofMinutes(30);

  private static final ProbePolicy UNASKED =
      ProbePolicy.refused("it needs a diagnostic pod, which only reads; p offers one");

  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(Assistant::daemon);

  private final IncidentLog incident = new IncidentLog();
  private final Supplier<Backend> opener;
  private final Clock clock;
  private final Runnable changed;
  private volatile AssistantState situation;
  private volatile Optional<Backend> backend = Optional.empty();
  private volatile Optional<Failure> refusal = Optional.empty();

  // Only the follower's thread touches these.
  private FindingTracker sightings = new FindingTracker();
  private Optional<Snapshot> snapshot = Optional.empty();
  private Instant notBefore = Instant.MIN;
  private Instant reread = Instant.MIN;
  private Instant lastTrue;
  private Optional<Instant> probed = Optional.empty();
  private boolean begun;
  private boolean failed;

  DashboardUpdater(KubeContexts contexts, Optional<String> context, Clock clock, Runnable changed) {

    this.clock = clock;
    this.changed = changed;
    this.lastTrue = clock.instant();
    this.situation =
        new AssistantState(
            context.orElse(""),
            contexts.mode(),
            Optional.empty(),
            Optional.empty(),
            "connecting",
            Optional.empty());
    this.opener = () -> contexts.open(context);
  }

  void start() {
    Future<?> unused =
        thread.scheduleWithFixedDelay(this::tick, 0, TICK.toMillis(), TimeUnit.MILLISECONDS);
  }

  AssistantState situation() {
    return situation;
  }

  IncidentLog incident() {
    return incident;
  }

  /** Why there has not been one diagnosis yet. */
  Optional<Failure> refusal() {
    return refusal;
  }

  Backend backend() {
    return backend.orElseThrow(
        () -> Failure.cannotRun("There is no connection to " + situation.context() + " yet."));
  }

  /** For a view's questions, which read what they lack and start no pod. */
  Diagnostician reader() {
    Diagnostician flagged = backend().diagnostician();
    return situation.mode().whyNoProbe().isEmpty() ? flagged.probing(UNASKED) : flagged;
  }

  /** Reads all again that is not followed, and drops what these probes read. */
  void refresh(Predicate<Need> stale) {
    thread.execute(
        () ->
            attempt(
                () -> {
                  reread(stale);
                  diagnose("reading");
                }));
  }

  void narrow(Optional<String> namespace) {
    thread.execute(
        () ->
            attempt(
                () -> {
                  sightings = new FindingTracker();
                  show(situation.narrowed(namespace));
                  diagnose("reading");
                }));
  }

  /** Gives the sentences that say which nodes could not be looked at. */
  void probe(Set<String> nodes, BackgroundTask<List<String>> task) {
    thread.execute(
        () -> {
          task.run(
              () -> {
                forget(
                    need ->
                        need instanceof Need.Exec
                            || (need instanceof Need.OnHost host && nodes.contains(host.node())));
                probed = Optional.of(clock.instant());
                Snapshot after =
                    diagnose(
                        backend().diagnostician().probing(ProbePolicy.of(nodes)),
                        "probing " + Words.list(List.copyOf(nodes)));
                return nodes.stream()
                    .flatMap(
                        node ->
                            after
                                .whyUnread(new Need.OnHost(node))
                                .map(why -> node + ": " + why.why())
                                .stream())
                    .toList();
              });
          show(situation.doing(""));
        });
  }

  @Override
  public void close() {
    thread.shutdownNow();
    backend.ifPresent(Backend::close);
  }

  private void tick() {
    attempt(
        () -> {
          Instant now = clock.instant();
          Optional<String> outage = backend.flatMap(open -> open.feed().outage());
          if (outage.isPresent()) {
            // A role that may list but not watch still brings news, each time it lists.
            if (backend().feed().hasNews() && !now.isBefore(notBefore)) {
              diagnose("");
            }
            lapse(outage.get());
          } else if (!now.isBefore(notBefore)) {
            follow(now);
          }
        });
  }

  private void follow(Instant now) {
    if (snapshot.isEmpty()) {
      diagnose("reading");
    } else if (situation.mode().isLive()
        && (failed || situation.trouble().isPresent() || now.isAfter(reread.plus(REREAD)))) {
      reread(need -> false);
      diagnose("");
    } else if (backend().feed().hasNews()) {
      diagnose("");
    } else {
      lastTrue = now;
    }
  }

  /** What a probe read is kept for a while, since nothing may read it again unasked. */
  private void reread(Predicate<Need> staleProbes) {
    reread = clock.instant();
    boolean expired = probed.filter(then -> then.plus(PROBE_KEPT).isBefore(reread)).isPresent();
    snapshot = snapshot.map(backend().feed()::withoutUnfollowed);
    forget(need -> staleProbes.test(need) || (expired && need.probes()));
    probed = expired ? Optional.empty() : probed;
  }

  private void forget(Predicate<Need> stale) {
    if (situation.mode().isLive()) {
      snapshot = snapshot.map(known -> known.toBuilder().forget(stale).build());
    }
  }

  private void diagnose(String activity) {
    if (backend.isEmpty()) {
      backend = Optional.of(opener.get());
    }
    if (!begun) {
      Backend opened = backend();
      show(
          new AssistantState(
              opened.name(),
              opened.mode(),
              Optional.empty(),
              Optional.empty(),
              activity,
              situation.trouble()));
      show(situation.narrowed(opened.focus().namespace()));
    }
    // Once only: a first diagnosis that fails is tried again, and must not start pods each time.
    boolean probing = !begun && backend().probesAtStart();
    begun = true;
    probed = probing ? Optional.of(clock.instant()) : probed;
    diagnose(probing ? backend().diagnostician() : reader(), activity);
  }

  private Snapshot diagnose(Diagnostician diagnostician, String activity) {
    show(situation.doing(activity));
    Instant began = clock.instant();
    ChangeFeed feed = backend().feed();
    Focus flagged = backend().focus();
    Focus focus = new Focus(flagged.targets(), situation.namespace(), flagged.nodes());
    if (snapshot.isEmpty()) {
      reread = began;
    }
    Diagnosis diagnosis =
        diagnostician.diagnose(
            focus, snapshot.map(feed::update).orElseGet(diagnostician.source()::start));
    snapshot = Optional.of(diagnosis.snapshot());
    SubjectSelection survey = new SubjectSelection(diagnosis.facts(), focus);
    Dashboard dashboard =
        new Dashboard(
            diagnosis,
            backend().gate(),
            sightings.after(diagnosis, clock.instant()),
            NodeRow.all(survey, diagnosis, devices(survey)),
            UnwellPod.all(survey, diagnosis),
            backend().warnings());
    incident.saw(dashboard.sightings());
    failed = false;
    refusal = Optional.empty();
    lastTrue = began;
    // On a big cluster under churn, diagnosing takes at most a third of one core.
    Duration rest =
        activity.isEmpty()
            ? Duration.between(began, clock.instant()).multipliedBy(2)
            : Duration.ZERO;
    notBefore = clock.instant().plus(Collections.max(List.of(DEBOUNCE, rest)));
    show(
        situation
            .showing(dashboard)
            .troubled(feed.outage().map(why -> new AssistantState.Lapse(why, began))));
    feed.follow(diagnosis);
    return diagnosis.snapshot();
  }

  /** The table may need a list that the diagnosis did not, which is then kept and followed too. */
  private DeviceTable devices(SubjectSelection survey) {
    return Unknown.ifKnown(() -> DeviceTable.of(survey.cluster(), survey.nodes()))
        .orElseGet(
            () -> {
              Diagnostician.Answer<Optional<DeviceTable>> answer =
                  reader()
                      .ask(
                          survey.cluster().snapshot(),
                          (facts, wants) ->
                              DeviceTable.of(
                                  facts, new SubjectSelection(facts, survey.focus()).nodes()));
              snapshot = Optional.of(answer.facts().snapshot());
              return answer.value().orElse(new DeviceTable(List.of()));
            });
  }

  private void attempt(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException thrown) {
      failed = true;
      notBefore = clock.instant().plus(RETRY);
      if (snapshot.isEmpty()) {
        refusal =
            Optional.of(
                thrown instanceof Failure known
                    ? known
                    : Failure.cannotRun(BackgroundTask.sentence(thrown)));
      }
      lapse(BackgroundTask.sentence(thrown));
    }
  }

  private void lapse(String sentence) {
    Optional<AssistantState.Lapse> lapse =
        Optional.of(new AssistantState.Lapse(sentence, lastTrue));
    if (!lapse.equals(situation.trouble()) || !situation.activity().isEmpty()) {
      show(situation.doing("").troubled(lapse));
    }
  }

  private void show(AssistantState now) {
    situation = now;
    changed.run();
  }
}
