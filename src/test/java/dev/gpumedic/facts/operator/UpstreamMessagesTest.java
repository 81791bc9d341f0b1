package dev.gpumedic.facts.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.playbook.PlaybookFolder;
import dev.gpumedic.playbook.SignatureSearch;
import dev.gpumedic.playbook.spec.Signature;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.Resources;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each message is put where upstream prints it, and must lead a whole diagnosis to its cause. */
class UpstreamMessagesTest {
  private static final String REGISTERED =
      "Registered device plugin for 'nvidia.com/gpu' with Kubelet\n";

  record Message(String place, String cause, String text) {}

  static List<Message> messages() {
    List<Message> messages = new ArrayList<>();
    String place = "";
    for (String line : Resources.text("upstream-messages.txt").lines().toList()) {
      if (line.startsWith("[")) {
        place = line.substring(1, line.length() - 1);
      } else if (!line.isEmpty() && !line.startsWith("#")) {
        String[] parts = line.split(" \\| ", 2);
        messages.add(new Message(place, parts[0], parts[1]));
      }
    }
    return messages;
  }

  @ParameterizedTest
  @MethodSource("messages")
  void aMessageLeadsToItsCauseAndAFix(Message message) {
    List<Finding> alarms = clusterWith(message).alarms();

    assertThat(alarms).map(Finding::id).as(message.text()).containsExactly(message.cause());
    assertThat(alarms.get(0).evidence())
        .as(message.text())
        .anyMatch(quote -> quote.text().contains(message.text()));
    assertThat(alarms.get(0).fixes()).as(message.text()).isNotEmpty();
  }

  @Test
  void everySignatureOfTheMessageFilesHasAMessageHere() {
    List<SignatureSearch> texts =
        messages().stream().map(each -> new SignatureSearch(new Quote("", each.text()))).toList();
    List<Signature> signatures =
        PlaybookFolder.read(List.of(Path.of("playbooks"))).files().stream()
            .filter(
                file ->
                    file.name()
                        .matches(
                            ".*/((fatal|hook|device|stage)-messages|own-failures|device-lists).yaml"))
            .flatMap(file -> file.signatures().stream())
            .toList();

    assertThat(signatures).isNotEmpty();
    assertThat(signatures.stream().filter(each -> !anyHas(texts, each)).map(Signature::name))
        .isEmpty();
  }

  @Test
  void anErrorThatAComponentSurvivedIsNotWhyItEnds() {
    String log =
        """
        E0914 08:50:01.1 1 reflector.go:158] Get "https://10.96.0.1:443/api/v1/nodes": i/o timeout
        I0914 08:50:09.1 1 main.go:356] Retrieving plugins.
        panic: runtime error: index out of range [3] with length 3
        """;

    clusterWith(new Message("plugin log", "", log)).only("component.unexplained");
  }

  @Test
  void aWaitForTheRdmaDriverThatEndedIsNotWhyTheDriverFails() {
    String log =
        """
        level=info msg=Waiting for MOFED to be installed...
        level=info msg=Rescheduling all GPU clients on the current node
        """;

    clusterWith(new Message("driver container log", "", log)).only("component.unexplained");
  }

  private static boolean anyHas(List<SignatureSearch> texts, Signature signature) {
    return texts.stream().anyMatch(text -> text.find(signature).isPresent());
  }

  private static TestCluster clusterWith(Message message) {
    String text = message.text();
    Manifest workload = Manifest.gpuPod("ml", "train", 1);
    return switch (message.place()) {
      case "plugin log" ->
          crashing(TestCluster.of(Manifest.gpuNode("n1", 0)), Manifest.devicePlugin(), text);
      case "plugin log, with a device withdrawn" -> serving(1, REGISTERED + text);
      case "feature discovery log" ->
          crashing(working(), daemonSet("gpu-feature-discovery", "k8s-device-plugin"), text);
      case "DRA driver log" -> crashing(working(), daemonSet("gpus", "k8s-dra-driver-gpu"), text);
      case "exporter log" -> crashing(working(), Manifest.exporter(), text);
      case "driver container log" -> OperatorCluster.nvidia().driverFails(text).build();
      case "toolkit container log" -> OperatorCluster.nvidia().toolkitFails(text).build();
      case "validator log" -> OperatorCluster.nvidia().validationFails(9, text).build();
      case "status of a container that cannot start" ->
          working().with(workload.stuckOn("n1", "CreateContainerError", text));
      case "status of a rejected pod" -> working().with(rejected(workload, text));
      case "event of a claim that cannot be prepared" ->
          working()
              .with(workload.stuckOn("n1", "ContainerCreating", ""))
              .event(workload, "Warning", "FailedPrepareDynamicResources", text);
      case "workload log" -> working().with(workload.crashingOn("n1", "Error", 1), text);
      default -> throw new IllegalArgumentException(message.place());
    };
  }

  private static TestCluster working() {
    return serving(2, REGISTERED);
  }

  private static TestCluster serving(int allocatable, String log) {
    return TestCluster.of(
            Manifest.gpuNode("n1", 0).advertises("nvidia.com/gpu", 2, allocatable),
            Manifest.devicePlugin())
        .with(Manifest.devicePlugin().podOn("n1"), log);
  }

  private static Manifest daemonSet(String container, String image) {
    return Manifest.controller(
        Kinds.DAEMON_SET, "gpu", container, container, "nvcr.io/nvidia/" + image + ":v1");
  }

  private static TestCluster crashing(TestCluster cluster, Manifest daemonSet, String log) {
    return cluster.with(daemonSet).with(daemonSet.replica("n1").crashingOn("n1", "Error", 1), log);
  }

  private static Manifest rejected(Manifest pod, String message) {
    String reason =
        message.contains("Topology") ? "TopologyAffinityError" : "UnexpectedAdmissionError";
    return pod.inPodSpec("nodeName: n1")
        .merge("status: {phase: Failed, reason: " + reason + "}")
        .merge(Tree.of(message).under("status", "message"));
  }
}
