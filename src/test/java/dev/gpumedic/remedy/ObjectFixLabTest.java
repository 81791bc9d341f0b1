package dev.gpumedic.remedy;

import static dev.gpumedic.remedy.LabRemedy.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.change.Cordon;
import dev.gpumedic.change.CreateObject;
import dev.gpumedic.change.MergePatches;
import dev.gpumedic.change.ObjectChange;
import dev.gpumedic.change.Patch;
import dev.gpumedic.change.PatchTemplate;
import dev.gpumedic.change.RecreateWorkload;
import dev.gpumedic.change.RestartPods;
import dev.gpumedic.change.Risk;
import dev.gpumedic.change.SetLabel;
import dev.gpumedic.change.SetTaint;
import dev.gpumedic.change.SetVariables;
import dev.gpumedic.change.TemplatePath;
import dev.gpumedic.cli.Cli;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.remedy.journal.History;
import dev.gpumedic.remedy.preview.FixExport;
import dev.gpumedic.remedy.preview.Preview;
import dev.gpumedic.remedy.step.DesiredState;
import dev.gpumedic.remedy.step.FixObstacle;
import dev.gpumedic.remedy.step.FixOutcome;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.connect.ConnectionFlags;
import dev.gpumedic.source.cluster.write.ObjectAddress;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.TestCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every kind of cluster change, against the real API server. */
@OnLab(Lab.Shape.CONTROL_PLANE)
class ObjectFixLabTest {
  private static final Ref NODE = Ref.node("gpu-1");
  private static final Ref EXPORTER = new Ref("daemonset", "default", "exporter");
  private static final Ref POLICY = new Ref("clusterpolicy", "", "policy");
  private static final Ref MONITOR = new Ref("servicemonitor", "default", "exporter");

  private static final String DEFINITION =
      """
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: %2$s.%3$s}
      spec:
        group: %3$s
        scope: %4$s
        names: {kind: %1$s, plural: %2$s}
        versions:
        - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
      ---
      """;

  @TempDir Path state;

  @BeforeAll
  static void plant(Lab lab) {
    lab.apply(
        DEFINITION.formatted("ClusterPolicy", "clusterpolicies", "nvidia.com", "Cluster")
            + DEFINITION.formatted(
                "ServiceMonitor", "servicemonitors", "monitoring.coreos.com", "Namespaced")
            + DEFINITION.formatted("TrainingRun", "trainingruns", "example.com", "Namespaced"));
    lab.kubectl("wait", "--for=condition=Established", "crd", "--all", "--timeout=120s");
    lab.apply(
        """
        apiVersion: v1
        kind: Node
        metadata: {name: gpu-1, labels: {pool: a}}
        spec: {taints: [{key: sku, value: gpu, effect: NoSchedule}]}
        ---
        apiVersion: apps/v1
        kind: DaemonSet
        metadata: {name: exporter, namespace: default}
        spec:
          selector: {matchLabels: {app: exporter}}
          template:
            metadata: {labels: {app: exporter}}
            spec:
              tolerations: [{key: kept, operator: Exists}]
              containers:
              - name: exporter
                image: nvcr.io/nvidia/k8s/dcgm-exporter:4.4.1
                env: [{name: API_TOKEN, value: hunter2}]
                resources: {limits: {memory: 128Mi}}
                livenessProbe: {httpGet: {port: 9400}, initialDelaySeconds: 5}
              - {name: sidecar, image: busybox}
        ---
        apiVersion: nvidia.com/v1
        kind: ClusterPolicy
        metadata: {name: policy}
        spec: {toolkit: {env: [{name: PROXY_PASSWORD, value: hunter2}]}, devicePlugin: {enabled: true}}
        ---
        apiVersion: monitoring.coreos.com/v1
        kind: ServiceMonitor
        metadata: {name: exporter, namespace: default}
        spec: {endpoints: [{port: metrics}]}
        ---
        apiVersion: example.com/v1
        kind: TrainingRun
        metadata: {name: patched, namespace: default}
        spec:
          template:
            spec:
              containers:
              - {name: proxy, image: busybox, args: ["it's 100%", "$HOME"]}
              - {name: main, image: app, env: [{name: API_TOKEN, value: hunter2}, {name: CUDA_VISIBLE_DEVICES, value: "3"}]}
        """);
  }

  static Stream<ObjectChange> objectChanges() {
    List<Tree> variable = yaml("[{name: CONTAINERD_SOCKET, value: /run/k3s.sock}]").items();
    return Stream.of(
        new SetLabel(NODE, "pool", Optional.of("b")),
        new SetLabel(NODE, "pool", Optional.empty()),
        new SetLabel(MONITOR, "release", Optional.of("prometheus")),
        new SetLabel(
            new Ref("namespace", "", "default"),
            "pod-security.kubernetes.io/warn",
            Optional.of("privileged")),
        new SetTaint("gpu-1", new Taint("nvidia.com/gpu", "", "NoSchedule"), true),
        new SetTaint("gpu-1", new Taint("sku", "gpu", "NoSchedule"), false),
        new Cordon("gpu-1", true),
        podSpec("tolerations: [{key: kept, operator: Exists}, {key: more, operator: Exists}]"),
        podSpec("nodeSelector: {nvidia.com/gpu.present: 'true'}"),
        podSpec("runtimeClassName: nvidia"),
        podSpec(
            "containers: [{name: exporter, resources: {limits: {memory: 1Gi}}, livenessProbe: {initialDelaySeconds: 60}}]"),
        podSpec(
            "containers: [{name: exporter, livenessProbe: null, env: [{name: API_TOKEN, $patch: delete}, {name: DCGM_EXPORTER_INTERVAL, value: '5'}]}]"),
        new Patch(
            POLICY,
            Patch.Type.MERGE,
            yaml("spec: {daemonsets: {tolerations: [{operator: Exists}]}}"),
            Tree.none(),
            Risk.RESTART),
        new Patch(
            MONITOR,
            Patch.Type.JSON,
            yaml("[{op: replace, path: /spec/endpoints/0/port, value: gpu}]"),
            Tree.none(),
            Risk.SAFE),
        new SetVariables(POLICY, "toolkit", variable, List.of()),
        new SetVariables(POLICY, "devicePlugin", variable, List.of()),
        inCustomResource("runtimeClassName: nvidia"),
        inCustomResource(
            "{volumes: [{name: shm, emptyDir: {medium: Memory}}], containers: [{name: main, env: [{name: CUDA_VISIBLE_DEVICES, $patch: delete}]}]}"));
  }

  private static PatchTemplate inCustomResource(String podSpec) {
    return new PatchTemplate(
        new Ref("trainingrun", "default", "patched"),
        new TemplatePath("spec.template.spec"),
        yaml(podSpec),
        Tree.none());
  }

  @ParameterizedTest
  @MethodSource("objectChanges")
  void aChangeDoesWhatItsPrintedCommandDoesAndIsUndone(ObjectChange change, Lab lab) {
    try (LabRemedy remedy = new LabRemedy(lab, state)) {
      Tree original = essence(lab, change.target());
      Preview preview = remedy.preview(change);
      assertThat(preview.dryRun()).isEqualTo(Preview.DryRun.ACCEPTED);
      assertThat(preview.steps().get(0).diff()).isNotEmpty().doesNotContain("hunter2");
      assertThat(essence(lab, change.target())).isEqualTo(original);

      Instant confirmed = Instant.now();
      FixOutcome outcome =
          remedy.apply(preview, () -> !essence(lab, change.target()).equals(original));

      assertThat(outcome.status()).isEqualTo(FixOutcome.Status.VERIFIED);
      assertThat(remedy.lastRecorded()).isAfterOrEqualTo(confirmed);
      Tree applied = essence(lab, change.target());
      remedy.undo();
      assertThat(essence(lab, change.target())).isEqualTo(original);
      assertThat(remedy.states()).containsExactly(History.State.UNDONE);

      assertThat(lab.paste(String.join("\n", change.commands(TestCluster.WORKSTATION))).exit())
          .isZero();
      Tree pasted = essence(lab, change.target());
      lab.kubectl(
          on(
              change.target(),
              "patch",
              "--type",
              "merge",
              "-p",
              MergePatches.between(pasted, original).json()));
      assertThat(unordered(pasted)).isEqualTo(unordered(applied));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: nvidia}, handler: nvidia}",
        "{apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, metadata: {name: new, namespace: default}, spec: {}}",
        """
    {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: plugin, namespace: kube-system}, spec: {selector: {matchLabels: {a: b}},
     template: {metadata: {labels: {a: b}}, spec: {containers: [{name: plugin, image: k8s-device-plugin}]}}}}"""
      })
  void anObjectIsCreatedOnceAndDeletedByTheUndo(String manifest, Lab lab) {
    CreateObject create = new CreateObject(yaml(manifest));
    BooleanSupplier exists =
        () -> !lab.kubectl(on(create.target(), "get", "--ignore-not-found")).isEmpty();
    try (LabRemedy remedy = new LabRemedy(lab, state)) {
      assertThat(remedy.apply(remedy.preview(create), exists).status())
          .isEqualTo(FixOutcome.Status.VERIFIED);
      assertThat(remedy.preview(create).obstacles().get(0).sentence()).contains("in place already");

      remedy.undo();

      assertThat(exists.getAsBoolean()).isFalse();
    }
  }

  @Test
  void aRestartDeletesTheComponentsPodsAndNoOthers(Lab lab) {
    lab.apply(
        """
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: component, namespace: default}
        spec:
          selector: {matchLabels: {app: component}}
          template:
            metadata: {labels: {app: component}}
            spec: {containers: [{name: exporter, image: "nvcr.io/nvidia/k8s/dcgm-exporter:4.4.1"}]}
        ---
        apiVersion: v1
        kind: Pod
        metadata: {name: look-alike, namespace: default, labels: {app: component}}
        spec: {containers: [{name: main, image: busybox}]}
        """);
    Supplier<List<String>> pods =
        () -> lab.kubectl("get", "pods", "-l", "app=component", "-o", "name").lines().toList();
    Lab.await("the component's pod", () -> pods.get().size() == 2);
    List<String> before = pods.get();
    try (LabRemedy remedy = new LabRemedy(lab, state)) {
      remedy.apply(
          remedy.preview(
              new RestartPods(
                  new Ref("deployment", "default", "component"),
                  LabelSelector.parse("app=component"),
                  "")),
          () -> pods.get().size() == 2);
    }
    assertThat(pods.get().stream().filter(before::contains)).containsExactly("pod/look-alike");
  }

  @Test
  void restartingADriverThatAPodUsesNeedsMoreThanYes(Lab lab) {
    lab.apply(
        """
        apiVersion: v1
        kind: Node
        metadata: {name: driven}
        ---
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: nvidia-driver, namespace: default}
        spec:
          selector: {matchLabels: {app: nvidia-driver}}
          template:
            metadata: {labels: {app: nvidia-driver}}
            spec:
              nodeName: driven
              containers: [{name: driver, image: "nvcr.io/nvidia/driver:580.82.07-ubuntu22.04"}]
        """);
    Lab.await(
        "the driver's pod",
        () -> !lab.kubectl("get", "pods", "-l", "app=nvidia-driver", "-o", "name").isBlank());
    RestartPods restart =
        new RestartPods(
            new Ref("deployment", "default", "nvidia-driver"),
            LabelSelector.parse("app=nvidia-driver"),
            "");
    try (LabRemedy remedy = new LabRemedy(lab, state)) {
      assertThat(remedy.preview(restart).refusesYes(false)).isEmpty();

      lab.apply(
          """
          apiVersion: v1
          kind: Pod
          metadata: {name: holder, namespace: default}
          spec:
            nodeName: driven
            containers: [{name: main, image: trainer, resources: {limits: {nvidia.com/gpu: 1}}}]
          """);
      lab.kubectl(
          "patch",
          "pod/holder",
          "--subresource",
          "status",
          "-p",
          yaml("status: {phase: Running}").json());

      assertThat(remedy.preview(restart).refusesYes(false).orElseThrow())
          .contains("pod/default/holder", "--allow-disruption");
      assertThat(remedy.preview(restart).refusesYes(true)).isEmpty();
    }
  }

  @Test
  void aTargetThatChangedAfterThePreviewIsLeftAloneBeforeAnyStep(Lab lab) {
    try (LabRemedy remedy = new LabRemedy(lab, state)) {
      Preview preview =
          remedy.preview(
              new SetLabel(NODE, "first", Optional.of("step")),
              podSpec("runtimeClassName: nvidia"));
      lab.kubectl("set", "image", "daemonset/exporter", "sidecar=after-preview");

      FixOutcome outcome = remedy.apply(preview);

      assertThat(outcome.status()).isEqualTo(FixOutcome.Status.REFUSED);
      assertThat(outcome.diff()).containsPattern("\\+.*image: after-preview");
      assertThat(essence(lab, NODE).at("metadata", "labels").fields()).doesNotContainKey("first");
      assertThat(remedy.states()).isEmpty();
    }
  }

  @Test
  void whatControllersWriteIsNoChange(Lab lab) {
    try (LabRemedy remedy = new LabRemedy(lab, state)) {
      Preview preview =
          remedy.preview(
              new SetTaint("gpu-1", new Taint("more", "", "NoSchedule"), true),
              podSpec("priorityClassName: high"));
      lab.kubectl(
          "patch",
          "daemonset/exporter",
          "--subresource",
          "status",
          "--type",
          "merge",
          "-p",
          "{\"status\":{\"collisionCount\":3}}");
      lab.kubectl("label", "node/gpu-1", "nvidia.com/gfd.timestamp=1");
      lab.kubectl("taint", "node", "gpu-1", "node.kubernetes.io/disk-pressure:NoSchedule");

      assertThat(remedy.apply(preview).status()).isEqualTo(FixOutcome.Status.APPLIED);
      remedy.undo();

      assertThat(lab.get("node/gpu-1").without("status").at("spec").json())
          .contains("disk-pressure", "sku")
          .doesNotContain("more");
      assertThat(essence(lab, NODE).json()).contains("gfd.timestamp");
    }
  }

  @Test
  void anUndoRefusesWhatHasChangedSinceAndShowsIt(Lab lab) {
    try (LabRemedy remedy = new LabRemedy(lab, state)) {
      remedy.apply(remedy.preview(new SetLabel(NODE, "team", Optional.of("ours"))));
      lab.kubectl("label", "node/gpu-1", "team=theirs", "--overwrite");

      FixObstacle obstacle = remedy.previewUndo().obstacles().get(0);

      assertThat(obstacle.sentence()).contains("node/gpu-1 has changed since the fix");
      assertThat(obstacle.diff()).contains("-    team: ours", "+    team: theirs");
    }
  }

  @Test
  void aDeniedSecondStepIsSaidBeforeTheFirst(Lab lab) {
    lab.kubectl(
        "create", "clusterrole", "nodes-only", "--verb=get,patch", "--resource=nodes,namespaces");
    lab.kubectl("create", "clusterrole", "read-daemonsets", "--verb=get", "--resource=daemonsets");
    lab.kubectl(
        "create", "clusterrolebinding", "nodes-only", "--clusterrole=nodes-only", "--user=viewer");
    lab.kubectl(
        "create",
        "clusterrolebinding",
        "read-daemonsets",
        "--clusterrole=read-daemonsets",
        "--user=viewer");
    ClusterApi viewer =
        new ClusterApi(
            ConnectionFlags.of(Map.of("KUBECONFIG", lab.viewerKubeconfig().toString()), state),
            false);
    try (LabRemedy remedy = new LabRemedy(viewer, state, Duration.ofMinutes(2))) {
      Optional<String> value = Optional.of("denied");

      Preview preview =
          remedy.preview(
              new SetLabel(NODE, "one", value),
              podSpec("runtimeClassName: nvidia"),
              new SetLabel(new Ref("namespace", "", "default"), "three", value));

      assertThat(preview.obstacles())
          .singleElement()
          .extracting(FixObstacle::sentence)
          .asString()
          .startsWith(
              "Step 2 is denied: you are not allowed to patch daemonsets.apps/exporter in namespace default.");
      assertThat(essence(lab, NODE).json()).doesNotContain("denied");
    }
  }

  @Test
  void whatTheServerRejectsIsKnownFromTheDryRun(Lab lab) {
    try (LabRemedy remedy = new LabRemedy(lab, state)) {
      Preview preview = remedy.preview(podSpec("runtimeClasName: nvidia"));

      assertThat(preview.dryRun()).isEqualTo(Preview.DryRun.REJECTED);
      assertThat(preview.obstacles().get(0).sentence())
          .contains("unknown field", "runtimeClasName");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCorrectedPodAndJobAreAccepted(boolean exported, Lab lab) {
    String name = exported ? "exported" : "pasted";
    lab.kubectl("create", "job", name, "--image=busybox");
    lab.kubectl(
        "run",
        name,
        "--image=busybox",
        "--overrides={\"spec\":{\"nodeName\":\"gpu-1\",\"terminationGracePeriodSeconds\":0}}");
    Tree selector = yaml("nodeSelector: {pool: b}");
    for (RecreateWorkload recreate :
        List.of(
            new RecreateWorkload(
                new Ref("job", "default", name), RecreateWorkload.Shape.JOB, selector, Tree.none()),
            new RecreateWorkload(
                Ref.pod("default", name), RecreateWorkload.Shape.POD, selector, Tree.none()))) {
      String commands =
          exported
              ? "kubectl replace --force -f " + export(lab, recreate)
              : "cd "
                  + state
                  + "\n"
                  + String.join("\n", recreate.commands(TestCluster.WORKSTATION));
      Cli.Result result = lab.paste(commands);
      assertThat(result.exit()).as(result.err()).isZero();
    }
    assertThat(lab.get("job/" + name).at("spec", "template", "spec", "nodeSelector", "pool").text())
        .isEqualTo("b");
    assertThat(lab.get("pod/" + name).at("spec").fields())
        .containsKey("nodeSelector")
        .doesNotContainKey("nodeName");
  }

  @Test
  void anOwnerOfAnotherKindIsCorrectedInTheTemplateOfThatPod(Lab lab) {
    lab.apply(
        """
        apiVersion: example.com/v1
        kind: TrainingRun
        metadata: {name: run, namespace: default}
        spec:
          launcher: {spec: {containers: [{name: launcher}]}}
          workers: [{spec: {containers: [{name: worker, resources: {limits: {nvidia.com/gpu: 9}}}]}}]
        """);
    RecreateWorkload recreate =
        new RecreateWorkload(
            new Ref("trainingrun", "default", "run"),
            RecreateWorkload.Shape.UNKNOWN,
            yaml("containers: [{name: worker, resources: {limits: {nvidia.com/gpu: 8}}}]"),
            Tree.none());

    lab.kubectl("replace", "--force", "-f", export(lab, recreate).toString());

    assertThat(lab.get("trainingrun/run").at("spec"))
        .isEqualTo(
            yaml(
                """
        launcher: {spec: {containers: [{name: launcher}]}}
        workers: [{spec: {containers: [{name: worker, resources: {limits: {nvidia.com/gpu: 8}}}]}}]
        """));
  }

  private Path export(Lab lab, RecreateWorkload recreate) {
    try (ClusterApi cluster = lab.cluster()) {
      return FixExport.write(
              LabRemedy.fix(recreate),
              Optional.of(cluster),
              state.resolve(recreate.target().kind()))
          .get(0);
    }
  }

  private static Patch podSpec(String fragment) {
    return new Patch(
        EXPORTER,
        Patch.Type.STRATEGIC,
        yaml(fragment).under("spec", "template", "spec"),
        Tree.none(),
        Risk.RESTART);
  }

  private static Tree essence(Lab lab, Ref ref) {
    try (ClusterApi cluster = lab.cluster()) {
      return DesiredState.of(cluster.get(ObjectAddress.of(cluster, ref).path()).orElseThrow());
    }
  }

  /** kubectl puts a new taint first. */
  private static List<String> unordered(Tree object) {
    return object.yaml().lines().sorted().toList();
  }

  private static String[] on(Ref ref, String verb, String... more) {
    return Stream.concat(
            Stream.of(verb, ref.kind(), ref.name(), "--namespace=" + ref.namespace()),
            Stream.of(more))
        .toArray(String[]::new);
  }
}
