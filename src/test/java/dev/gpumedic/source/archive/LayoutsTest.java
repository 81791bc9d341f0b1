package dev.gpumedic.source.archive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.ContainerStatus;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.source.archive.merge.SavedEvidence;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LayoutsTest {
  private static final Need.Log PLUGIN_LOG =
      new Need.Log(
          "gpu-operator", "nvidia-device-plugin-daemonset-p75v9", "nvidia-device-plugin", false);
  private static final Manifest NODE = Manifest.gpuNode("gpu-1", 4);
  private static final Manifest PLUGIN = Manifest.devicePlugin().podOn("gpu-1");
  private static final Manifest TRAIN = Manifest.gpuPod("ml", "train", 1).runningOn("gpu-1");

  @TempDir Path folder;

  @Test
  void theSuggestedNameSettlesWhatAListCannotShow() throws IOException {
    Snapshot snapshot =
        new Saved()
            .with("nodes.json", Saved.list(NODE).json())
            .with("jobs.batch.all-namespaces.json", Saved.list().json())
            .with("statefulsets.apps.json", Saved.list().json())
            .read();

    assertThat(snapshot.inventory(Kinds.JOB).covers(Scope.ALL)).isTrue();
    assertThat(snapshot.inventory(Kinds.STATEFUL_SET).covers(Scope.ALL)).isFalse();
  }

  @Test
  void clusterInfoDumpIsTheSameAsFolderAndAsStream() {
    Snapshot archived = dump("cluster-info-dump.tar.gz");
    Snapshot stream = dump("cluster-info-dump.txt");

    for (Snapshot snapshot : List.of(archived, stream)) {
      assertThat(snapshot.list(Kinds.POD)).hasSize(3);
      assertThat(snapshot.list(Kinds.DAEMON_SET)).hasSize(1);
      assertThat(snapshot.list(Kinds.NODE)).hasSize(1);
      assertThat(snapshot.has(new Need.Listing(Kinds.RUNTIME_CLASS, Scope.ALL))).isFalse();
    }
    assertThat(stream.log(PLUGIN_LOG)).isEqualTo(archived.log(PLUGIN_LOG)).contains("NVML");
  }

  @Test
  void clusterInfoDumpOfSomeNamespacesCoversOnlyThose() throws IOException {
    Snapshot snapshot =
        new Saved()
            .with("dump/nodes.yaml", typed("NodeList", NODE).yaml())
            .with("dump/ml/pods.yaml", typed("PodList", TRAIN).yaml())
            .with(
                "dump/kube-system/pods.json",
                "{\"kind\":\"PodList\",\"apiVersion\":\"v1\",\"items\":null}")
            .with(
                "dump/ml/train/logs.txt",
                section("a", "no line end") + section("b", "Request log error: denied\n"))
            .read();

    assertThat(snapshot.inventory(Kinds.POD).coverage())
        .containsExactlyInAnyOrder(
            new Scope.InNamespace("ml"), new Scope.InNamespace("kube-system"));
    assertThat(snapshot.seen(Kinds.POD)).extracting(Pod::name).containsExactly("train");
    assertThat(snapshot.outputs())
        .containsExactly(
            Map.entry(
                new Need.Log("ml", "train", "a", false), new CommandOutput("no line end\n", 0)));
  }

  @Test
  void mustGatherCoversTheOperatorsNamespace() {
    Snapshot snapshot = dump("gpu-operator-must-gather");

    assertThat(snapshot.inventory(Kinds.POD).coverage())
        .containsExactly(new Scope.InNamespace("gpu-operator"));
    assertThat(snapshot.inventory(Kinds.NODE).coverage()).isEmpty();
    assertThat(snapshot.list(Kinds.CLUSTER_POLICY)).hasSize(1);
    assertThat(snapshot.outputs().keySet()).containsExactly(PLUGIN_LOG);
    assertThat(snapshot.log(PLUGIN_LOG)).startsWith("I1225 17:43:39.714198");
  }

  @Test
  void describeAgreesWithYaml() {
    Snapshot yaml = dump("get.yaml");
    String gathered = "gpu-operator-must-gather/gpu_operand_";
    Snapshot described =
        Saved.read(
            Saved.dump("describe-nodes.txt")
                + Saved.dump("describe-pod.txt")
                + Saved.dump(gathered + "pod_nvidia-device-plugin-daemonset-p75v9.descr")
                + Saved.dump(gathered + "ds_nvidia-device-plugin-daemonset.descr"));

    Node node = described.list(Kinds.NODE).get(0);
    assertThat(node.labels()).isEqualTo(yaml.list(Kinds.NODE).get(0).labels());
    assertThat(node.status())
        .usingRecursiveComparison()
        .ignoringFields("runtimeHandlers")
        .isEqualTo(yaml.list(Kinds.NODE).get(0).status());
    assertThat(described.seen(Kinds.POD)).hasSize(2);
    for (Pod pod : described.seen(Kinds.POD)) {
      Pod whole = yaml.find(Kinds.POD, pod.namespace(), pod.name()).orElseThrow();
      assertThat(pod.spec().nodeName()).isEqualTo(whole.spec().nodeName());
      assertThat(pod.spec().tolerations())
          .containsExactlyInAnyOrderElementsOf(whole.spec().tolerations());
      assertThat(pod.spec().containers().get(0).resources())
          .isEqualTo(whole.spec().containers().get(0).resources());
      assertThat(Condition.find(pod.status().conditions(), "PodScheduled").map(Condition::message))
          .isEqualTo(
              Condition.find(whole.status().conditions(), "PodScheduled").map(Condition::message));
    }
    ContainerStatus plugin = described.seen(Kinds.POD).get(1).status().containerStatuses().get(0);
    assertThat(plugin.state().waiting().orElseThrow().reason()).isEqualTo("CrashLoopBackOff");
    assertThat(plugin.lastEnd().orElseThrow().exitCode()).isEqualTo(1);
    assertThat(described.seen(Kinds.DAEMON_SET).get(0).podSpec().nodeSelector())
        .isEqualTo(yaml.seen(Kinds.DAEMON_SET).get(0).podSpec().nodeSelector());
  }

  @Test
  void readsOcAdmInspect() throws IOException {
    String root = "must-gather.local.1/quay-io-image/";
    Snapshot snapshot =
        new Saved()
            .with(root + "timestamp", "2026-09-14 11:00:00.5 +0200 CEST m=+0.1\n")
            .with(
                root + "cluster-scoped-resources/core/nodes/gpu-1.yaml",
                "---\n" + NODE.tree().yaml())
            .with(root + "cluster-scoped-resources/config.openshift.io/nodes.yaml", "not ours")
            .with(root + "namespaces/ml/core/pods.yaml", "---\n" + typed("PodList", TRAIN).yaml())
            .with(root + "namespaces/ml/pods/train/train.yaml", TRAIN.tree().yaml())
            .with(
                root + "namespaces/ml/pods/train/main/main/logs/previous.log",
                "2026-09-14T08:00:00.123456789Z boom\n")
            .read();

    assertThat(snapshot.now()).isEqualTo("2026-09-14T09:00:00.5Z");
    assertThat(snapshot.list(Kinds.NODE)).hasSize(1);
    assertThat(snapshot.seen(Kinds.POD)).hasSize(1);
    assertThat(snapshot.inventory(Kinds.POD).coverage())
        .containsExactly(new Scope.InNamespace("ml"));
    assertThat(snapshot.log(new Need.Log("ml", "train", "main", true))).isEqualTo("boom\n");
  }

  @Test
  void readsTroubleshootBundle() throws IOException {
    String root = "support-bundle-2026/cluster-resources/";
    Tree policy = Manifest.of(Kinds.CLUSTER_POLICY, "", "cluster-policy").tree();
    byte[] zip =
        new Saved()
            .with(root + "nodes.json", typed("NodeList", NODE).prettyJson())
            .with(root + "pods/ml.json", typed("PodList", TRAIN).prettyJson())
            .with(
                root + "custom-resources/clusterpolicies.nvidia.com.json",
                "[" + policy.prettyJson() + "]")
            .with(root + "pods/logs/ml/train/main-previous.log", "boom\n")
            .with(root + "daemonsets-errors.json", "{\"ml\": \"forbidden\"}")
            .zip();
    SavedEvidence saved = Saved.open(Files.write(folder.resolve("bundle.zip"), zip));
    Need daemonSets = new Need.Listing(Kinds.DAEMON_SET, Scope.ALL);
    Snapshot snapshot = saved.fetch(saved.start(), Set.of(daemonSets));

    assertThat(snapshot.list(Kinds.CLUSTER_POLICY)).hasSize(1);
    assertThat(snapshot.inventory(Kinds.POD).coverage())
        .containsExactly(new Scope.InNamespace("ml"));
    assertThat(snapshot.log(new Need.Log("ml", "train", "main", true))).isEqualTo("boom\n");
    assertThat(snapshot.whyUnread(daemonSets)).contains(Unread.failed("forbidden"));
  }

  @Test
  void listOfSeveralNamespacesCoversTheCluster() {
    assertThat(podCoverage(NODE, PLUGIN, TRAIN)).containsExactly(Scope.ALL);
    assertThat(podCoverage(NODE, TRAIN)).containsExactly(new Scope.InNamespace("ml"));
    assertThat(Saved.read(TRAIN.tree().yaml()).inventory(Kinds.POD).coverage()).isEmpty();
  }

  @Test
  void listThatTheOtherEvidenceContradictsCoversNothing() {
    Manifest waiting = Manifest.gpuPod("ci", "test", 1);
    Manifest onThreeNodes = Manifest.devicePlugin().merge("status: {currentNumberScheduled: 3}");

    assertThat(podCoverage(waiting, Manifest.gpuPod("ml", "other", 1))).isEmpty();
    assertThat(podCoverage(NODE, Manifest.gpuNode("gpu-2", 4), PLUGIN, TRAIN)).isEmpty();
    assertThat(podCoverage(onThreeNodes, PLUGIN, TRAIN)).isEmpty();
    assertThat(podCoverage(waiting.label("team", "a"), TRAIN.label("team", "a"))).isEmpty();
    assertThat(
            Saved.read(Saved.list(Manifest.node("cpu-1"), TRAIN).yaml())
                .inventory(Kinds.NODE)
                .coverage())
        .isEmpty();
  }

  @Test
  void kindOfAnotherGroupIsNotOurs() {
    Manifest kyverno =
        Manifest.of(Kinds.CLUSTER_POLICY, "", "labels").merge("apiVersion: kyverno.io/v1");

    assertThat(Saved.read(Saved.list(NODE, kyverno).json()).seen(Kinds.CLUSTER_POLICY)).isEmpty();
  }

  @Test
  void theSuggestedCommandsGiveFilesThatMerge() throws IOException {
    new Saved()
        .with("train_main.previous.log", "boom\n")
        .with("runtimeclasses.node.k8s.io.json", Saved.list().prettyJson())
        .with("pods.json", Saved.list(PLUGIN, TRAIN).prettyJson())
        .folder(folder);

    Snapshot snapshot =
        Saved.open(
                folder.resolve("train_main.previous.log"),
                folder.resolve("runtimeclasses.node.k8s.io.json"),
                folder.resolve("pods.json"))
            .start();

    assertThat(snapshot.list(Kinds.RUNTIME_CLASS)).isEmpty();
    assertThat(snapshot.log(new Need.Log("ml", "train", "main", true))).isEqualTo("boom\n");
  }

  @Test
  void laterCompleteListReplacesAnEarlierOne() throws IOException {
    new Saved()
        .with("monday/objects/pods.json", Saved.list(PLUGIN, TRAIN).json())
        .with("friday/objects/pods.json", Saved.list(TRAIN).json())
        .folder(folder);

    assertThat(
            Saved.open(folder.resolve("monday"), folder.resolve("friday")).start().list(Kinds.POD))
        .extracting(Pod::name)
        .containsExactly("train");
  }

  @Test
  void givesWholeObjectsRedacted() throws IOException {
    Manifest pod = TRAIN.inContainer("{workingDir: /data, env: [{name: DB, value: hunter2}]}");
    SavedEvidence saved = Saved.open(Files.writeString(folder.resolve("pod"), pod.tree().yaml()));

    assertThat(saved.whole(pod.ref()).orElseThrow().yaml())
        .contains("workingDir: /data")
        .doesNotContain("hunter2");
  }

  private static Snapshot dump(String name) {
    return Saved.open(Saved.resource("dumps/" + name)).start();
  }

  private static Set<Scope> podCoverage(Manifest... objects) {
    return Saved.read(Saved.list(objects).yaml()).inventory(Kinds.POD).coverage();
  }

  private static Tree typed(String kind, Manifest item) {
    return Saved.list()
        .with("items", new Tree.Items(List.of(item.tree().without("kind").without("apiVersion"))))
        .with("kind", kind);
  }

  private static String section(String container, String log) {
    String title = " logs for container " + container + " of pod ml/train ====\n";
    return "==== START" + title + log + "==== END" + title;
  }
}
