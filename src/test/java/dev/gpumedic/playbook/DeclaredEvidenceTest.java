package dev.gpumedic.playbook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.declaration.PodCommand;
import dev.gpumedic.evidence.kube.DeclaredObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.MetadataOnly;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.playbook.expression.Bindings;
import dev.gpumedic.playbook.spec.PlaybookFile;
import dev.gpumedic.support.document.Located;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeclaredEvidenceTest {
  private static final String DECLARED = "{kind: Pool, group: acme.example, versions: v1}";
  private static final Kind<DeclaredObject> POOL =
      PlaybookFile.read("", DECLARED).declarations().kinds().get(0).as(DeclaredObject.class);
  private static final List<String> WATCHED = List.of("/sys/acme/*/state", "/etc/acme/*");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cluster.objects('Pool').exists(o, o.spec.size == 2 && o.spec.zones[1] == 'b')",
        "cluster.objects('pools.acme.example').all(o, o.holds('Ready') && !o.holds('Full'))",
        "cluster.objects('Pool')[0].text('status.phase') == 'Up'",
        "cluster.objects('Pool').all(o, !has(o.status.absent) && o.spec.password != 'hunter22')",
        "node.host.file('/sys/acme/0/state').text == 'up'",
        "!node.host.file('/etc/acme/absent').exists",
        "node.host.file('/etc/acme/huge').exists",
        "node.host.glob('/sys/acme/*/state').map(f, f.path) == ['/sys/acme/0/state']",
        "node.host.output('acme').exit == 3",
        "node.host.files['/sys/acme/0/state'] == 'up' && size(node.host.files) == 1",
        "!('/etc/acme/absent' in node.host.files)",
        "node.host.file('/etc/unwatched').exists || true"
      })
  void answersFromWhatWasRead(String condition) {
    assertThat(holds(cluster(WATCHED), condition)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "node.host.file('/etc/unwatched').exists",
        "node.host.file('/etc/acme/huge').text == ''",
        "size(node.host.glob('/sys/*/*/state')) == 0",
        "node.host.output('other').succeeded",
        "'/etc/unwatched' in node.host.files",
        "'/etc/acme/huge' in node.host.files",
        "node.host.files['/etc/unwatched'] == ''"
      })
  void whatWasNotReadIsUnknown(String condition) {
    assertThatThrownBy(() -> holds(cluster(WATCHED), condition)).isInstanceOf(Unknown.class);
  }

  @Test
  void aBundleThatNamesNoGlobsKnowsOnlyThePathsOfItsFormat() {
    TestCluster old = cluster(List.of());
    assertThat(holds(old, "'/etc/docker/daemon.json' in node.host.files")).isFalse();
    assertThatThrownBy(() -> holds(old, "'/etc/acme/absent' in node.host.files"))
        .isInstanceOf(Unknown.class);
    assertThatThrownBy(() -> holds(old, "size(node.host.glob('/sys/acme/*/state')) == 0"))
        .isInstanceOf(Unknown.class);
  }

  @Test
  void aDeniedKindIsUnknown() {
    assertThatThrownBy(
            () -> holds(cluster(WATCHED).denying(POOL), "size(cluster.objects('Pool')) == 0"))
        .isInstanceOf(Unknown.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"RayJob", "Workload"})
  void aDeniedJobKindIsUnchecked(String name) {
    Kind<MetadataOnly> kind = Kinds.declared(name, MetadataOnly.class);
    assertThat(TestCluster.of(Manifest.node("a")).denying(kind).diagnose().unchecked())
        .anyMatch(each -> each.what().contains(kind.resource()));
  }

  @Test
  void aPodsCommandIsAskedFor() {
    ClusterFacts facts = TestCluster.of(Manifest.gpuPod("ml", "train", 1)).facts();
    Bindings pod = new Bindings(facts, facts.pod(facts.snapshot().list(Kinds.POD).get(0)), "");
    assertThatThrownBy(() -> pod.holds(new Located("pod.output('devices').succeeded", 1)))
        .isInstanceOfSatisfying(
            Unknown.class,
            unknown ->
                assertThat(unknown.needs())
                    .containsExactly(
                        new Need.Exec("ml", "train", "main", PodCommand.named("devices"))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {kind: Secret, versions: v1} | never reads Secrets
          {kind: Harmless, plural: secrets, versions: v1} | never reads Secrets
          {kind: Any, plural: '*', versions: v1} | a plural such as
          {kind: Any, group: a.b, versions: ../../api/v1} | versions such as
          {kind: ConfigMap, versions: v1} | by itself
          {hostFile: etc/acme} | absolute path
          {hostFile: /etc/../root/x} | absolute path
          {hostCommand: pci, run: lspci} | already uses
          {hostCommand: nvidia-smi, run: reboot} | already called
          {hostCommand: acme, run: acme-smi -q} | a list such as
          {podCommand: devices, run: ls} | already called
          {id: a, title: A, for: node, when: size(cluster.objects('Pol')) > 0} | no file declares
          {id: a, title: A, for: node, when: node.host.output('a').succeeded} | no file declares
          """)
  void refuses(String yaml, String problem) {
    assertThat(new PlaybookFolder(Map.of("site.yaml", yaml)).problems())
        .anyMatch(each -> each.toString().contains(problem));
  }

  private static boolean holds(TestCluster cluster, String condition) {
    ClusterFacts facts = cluster.facts();
    return new Bindings(facts, facts.nodes().get(0), "").holds(new Located(condition, 1));
  }

  private static TestCluster cluster(List<String> watched) {
    Manifest pool =
        Manifest.of(POOL, "ml", "a")
            .merge("spec: {size: 2, zones: [a, b], password: hunter22}")
            .merge("status: {phase: Up, conditions: [{type: Ready, status: 'True'}]}");
    String listing = "1 -rw-r--r-- /sys/acme/0/state\n1 -rw-r--r-- /etc/acme/huge\n";
    return TestCluster.of(Manifest.node("a"), pool)
        .playbooks(DECLARED)
        .host(
            new HostEvidence(
                "a",
                Map.of("/sys/acme/0/state", "up"),
                Map.of("listing", new CommandOutput(listing, 0), "acme", new CommandOutput("", 3)),
                Map.of("/etc/acme/huge", "it is huge"),
                watched));
  }
}
