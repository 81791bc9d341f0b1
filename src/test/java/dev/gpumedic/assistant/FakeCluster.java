package dev.gpumedic.assistant;

import dev.gpumedic.assistant.watch.ChangeFeed;
import dev.gpumedic.assistant.watch.WatchFeed;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.FailOnPolicy;
import dev.gpumedic.diagnosis.ProbePolicy;
import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.fleet.CareAction;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.remedy.Remedy;
import dev.gpumedic.source.cluster.Watch;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.TestCluster;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;

/** A backend whose cluster a test changes by hand. Its watches feed the real {@link WatchFeed}. */
public final class FakeCluster implements Backend, KubeContexts, EvidenceSource {
  private final AccessMode mode;
  private final List<Runnable> relists = new CopyOnWriteArrayList<>();
  private final List<Watch.Listener<?>> listeners = new CopyOnWriteArrayList<>();
  private final WatchFeed feed =
      new WatchFeed(this::watch, Clock.fixed(TestCluster.NOW, ZoneOffset.UTC));
  private final CountDownLatch answering = new CountDownLatch(1);
  private volatile Snapshot truth;
  private volatile Optional<String> down = Optional.empty();
  private volatile Optional<Path> playbooks = Optional.empty();
  private volatile String name = "prod-eu";

  /** Every need that was fetched, and every shell, in order. */
  public final List<Object> requests = new CopyOnWriteArrayList<>();

  /** The threads on which they came. */
  public final Set<Thread> requesters = ConcurrentHashMap.newKeySet();

  public final FakeRemedy remedy = new FakeRemedy();

  public volatile List<String> warnings = List.of();

  /** A probe takes a permit, so draining these keeps one under way. */
  public final Semaphore probesMayEnd = new Semaphore(Integer.MAX_VALUE);

  /** It answers nothing until {@link #answer}. */
  public FakeCluster(AccessMode mode, TestCluster cluster) {
    this(mode, cluster.snapshot());
  }

  public FakeCluster(AccessMode mode, Snapshot truth) {
    this.mode = mode;
    this.truth = truth;
  }

  public FakeCluster answer() {
    answering.countDown();
    return this;
  }

  public void become(TestCluster cluster) {
    truth = cluster.snapshot();
    down = Optional.empty();
    relists.forEach(Runnable::run);
  }

  public void goDown(String why) {
    down = Optional.of(why);
    listeners.forEach(listener -> listener.broke(why));
  }

  @Override
  public Origin origin() {
    return new Origin(Origin.Sort.LIVE, name);
  }

  @Override
  public Snapshot start() {
    return Snapshot.at(truth.now()).build();
  }

  @Override
  public Snapshot fetch(Snapshot known, Set<Need> needs) {
    Snapshot.Builder into = known.toBuilder();
    for (Need need : needs) {
      request(need);
      if (need.probes()) {
        probesMayEnd.acquireUninterruptibly();
      }
      if (!truth.has(need)) {
        into.unread(need, truth.whyUnread(need).orElse(Unread.unavailable("it did not answer")));
      } else if (need instanceof Need.Listing list) {
        copy(list.kind(), list.scope(), into);
      } else if (need instanceof Need.OnHost host) {
        into.host(truth.host(host.node()));
      } else if (need instanceof Need.Log log) {
        into.log(log, truth.log(log));
      }
    }
    return into.build();
  }

  @Override
  public List<String> names() {
    return List.of("prod-eu", "staging");
  }

  @Override
  public Backend open(Optional<String> context) {
    context.ifPresent(other -> name = other);
    return this;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public AccessMode mode() {
    return mode;
  }

  @Override
  public Diagnostician diagnostician() {
    return new Diagnostician(Knowledge.builtIn(), this, TestCluster.WORKSTATION, ProbePolicy.NONE);
  }

  @Override
  public boolean probesAtStart() {
    return false;
  }

  @Override
  public Focus focus() {
    return Focus.EVERYTHING;
  }

  @Override
  public FailOnPolicy gate() {
    return FailOnPolicy.DEFAULT;
  }

  @Override
  public Path playbookFolder() {
    return playbooks.orElseThrow();
  }

  public FakeCluster savingPlaybooksIn(Path folder) {
    playbooks = Optional.of(folder);
    return this;
  }

  @Override
  public Remedy remedy() {
    return remedy;
  }

  @Override
  public List<String> warnings() {
    return warnings;
  }

  @Override
  public ChangeFeed feed() {
    return feed;
  }

  @Override
  public Tree object(Ref ref) {
    request(ref);
    return Tree.of(ref.name()).under("metadata", "name");
  }

  @Override
  public String log(Need.Log log) {
    request(log);
    return truth.has(log) ? truth.log(log) : "";
  }

  @Override
  public Tree probePod(String node) {
    return Tree.of(node).under("spec", "nodeName");
  }

  @Override
  public void login() {
    requests.add("login");
  }

  @Override
  public void shell(String node) {
    requests.add("shell " + node);
  }

  @Override
  public void onboard(String node) {
    requests.add("onboard " + node);
  }

  @Override
  public void care(String node, CareAction action) {
    requests.add(action + " " + node);
  }

  @Override
  public void close() {}

  private void request(Object what) {
    requesters.add(Thread.currentThread());
    try {
      answering.await();
    } catch (InterruptedException closed) {
      throw Failure.cannotRun("Closed.");
    }
    Optional<String> why = down;
    if (why.isPresent()) {
      throw Failure.cannotRun(why.get());
    }
    requests.add(what);
  }

  private <T extends ApiObject> void copy(Kind<T> kind, Scope scope, Snapshot.Builder into) {
    into.list(kind, scope, truth.list(kind, scope));
  }

  private <T extends ApiObject> Runnable watch(
      Kind<T> kind, Scope scope, Watch.Listener<T> listener) {
    Runnable relist = () -> listener.listed(truth.inventory(kind).within(scope));
    relists.add(relist);
    listeners.add(listener);
    relist.run();
    down.ifPresent(listener::broke);
    return () -> relists.remove(relist);
  }
}
