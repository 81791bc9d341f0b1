package dev.gpumedic.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.change.Workstation;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.diagnosis.ProbePolicy;
import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.playbook.PlaybookFolder;
import dev.gpumedic.playbook.spec.Severity;
import dev.gpumedic.source.archive.merge.SavedEvidence;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** A small cluster in memory, in which every list is complete unless a test says otherwise. */
public final class TestCluster {
  public static final Instant NOW = Instant.parse("2026-09-14T09:00:00Z");
  public static final Workstation WORKSTATION =
      new Workstation("kubectl", List.of(), Workstation.DEFAULT_PROBE_IMAGE, "", "");

  private final List<Manifest> objects = new ArrayList<>();
  private final Set<Kind<?>> denied = new HashSet<>();
  private final Snapshot.Builder outputs = Snapshot.at(NOW);
  private Knowledge knowledge = Knowledge.builtIn();

  public static TestCluster of(Manifest... objects) {
    return new TestCluster().with(objects);
  }

  public TestCluster with(Manifest... more) {
    objects.addAll(List.of(more));
    return this;
  }

  /** Adds a pod, and its first container's log. */
  public TestCluster with(Manifest pod, String log) {
    outputs.log(
        new Need.Log(pod.ref().namespace(), pod.ref().name(), pod.containerName(), false), log);
    return with(pod);
  }

  public TestCluster event(Manifest about, String type, String reason, String message) {
    Ref ref = about.ref();
    Tree involved =
        Tree.mapping()
            .with("kind", about.kind().name())
            .with("namespace", ref.namespace())
            .with("name", ref.name());
    return with(
        Manifest.of(
                Kinds.EVENT,
                ref.namespace().isEmpty() ? "default" : ref.namespace(),
                "event-" + objects.size())
            .merge(
                Tree.mapping()
                    .with("involvedObject", involved)
                    .with("type", type)
                    .with("reason", reason)
                    .with("message", message)
                    .with("lastTimestamp", NOW.minusSeconds(30).toString())));
  }

  public TestCluster host(HostEvidence host) {
    outputs.host(host);
    return this;
  }

  /** Adds any other evidence: pages, the output of commands in pods, other logs. */
  public TestCluster evidence(Consumer<Snapshot.Builder> more) {
    more.accept(outputs);
    return this;
  }

  /** Makes the list of this kind fail, as a narrow role would. */
  public TestCluster denying(Kind<?> kind) {
    denied.add(kind);
    return this;
  }

  /** Adds a user's playbook file. */
  public TestCluster playbooks(String yaml) {
    knowledge = Knowledge.with(new PlaybookFolder(Map.of("site.yaml", yaml)));
    return this;
  }

  public Snapshot snapshot() {
    Snapshot.Builder snapshot = outputs.build().toBuilder();
    knowledge.declarations().allKinds().forEach(kind -> list(kind, snapshot));
    return snapshot.build();
  }

  public ClusterFacts facts() {
    return new ClusterFacts(snapshot(), knowledge.vendors());
  }

  public Diagnostician diagnostician() {
    return new Diagnostician(
        knowledge, new SavedEvidence("test", snapshot()), WORKSTATION, ProbePolicy.SUSPECTS);
  }

  public Diagnosis diagnose() {
    return diagnostician().diagnose(Focus.EVERYTHING);
  }

  /** The errors and warnings. Fails if a playbook broke on the way. */
  public List<Finding> alarms() {
    Diagnosis diagnosis = diagnose();
    assertThat(diagnosis.unchecked())
        .noneMatch(each -> each.why().contains("mistake in the playbook"));
    return diagnosis.findings().stream()
        .filter(finding -> finding.severity() != Severity.ADVICE)
        .toList();
  }

  /** Asserts that this is the only error or warning, and returns it. */
  public Finding only(String cause) {
    List<Finding> alarms = alarms();
    assertThat(alarms.stream().map(Finding::id)).containsExactly(cause);
    return alarms.get(0);
  }

  private <T extends ApiObject> void list(Kind<T> kind, Snapshot.Builder snapshot) {
    if (denied.contains(kind)) {
      snapshot.unread(new Need.Listing(kind, Scope.ALL), Unread.failed("denied"));
      return;
    }
    snapshot.list(
        kind,
        Scope.ALL,
        objects.stream()
            .filter(each -> each.kind().equals(kind))
            .map(each -> Documents.read(each.tree().json(), kind.type()))
            .toList());
  }
}
