package dev.gpumedic.source.archive.describe;

import dev.gpumedic.support.document.Tree;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a described pod or DaemonSet back into its manifest. Describe prints no affinity. */
public final class DescribedPod {
  private static final Pattern TOLERATION =
      Pattern.compile("(\\S*?) ?(op=Exists)?(?: for (\\d{1,18})s)?");

  private DescribedPod() {}

  public static Tree fill(Tree object, DescribedField pod, Instant now) {
    Tree metadata = object.at("metadata");
    String[] owner = pod.at("Controlled By").text().split("/", 2);
    if (owner.length == 2) {
      Tree reference =
          Tree.mapping()
              .with("kind", owner[0])
              .with("name", owner[1])
              .with("controller", Tree.of(true));
      metadata = metadata.with("ownerReferences", new Tree.Items(List.of(reference)));
    }
    String phase = pod.at("Status").text();
    if (phase.startsWith("Terminating")) {
      Duration lasts = DescribedTimes.ages(phase).stream().findFirst().orElse(Duration.ZERO);
      metadata = metadata.with("deletionTimestamp", now.minus(lasts).toString());
      phase = "Running";
    }
    Tree created = metadata.at("creationTimestamp");
    return object
        .with("metadata", metadata)
        .with("spec", spec(pod).with("nodeName", pod.at("Node").text().split("/", 2)[0]))
        .with(
            "status",
            Tree.mapping()
                .with("phase", phase)
                .with("reason", pod.at("Reason").text())
                .with("message", String.join("\n", pod.at("Message").items()))
                .with("podIP", pod.at("IP").text())
                .with("nominatedNodeName", pod.at("NominatedNodeName").text())
                .with("startTime", DescribedTimes.date(pod.at("Start Time").text()))
                .with(
                    "conditions",
                    Tree.list(pod.at("Conditions").rows(), row -> condition(row, pod, created)))
                .with(
                    "initContainerStatuses",
                    DescribedContainers.statuses(pod.at("Init Containers")))
                .with("containerStatuses", DescribedContainers.statuses(pod.at("Containers"))));
  }

  public static Tree fillDaemonSet(Tree object, DescribedField daemonSet) {
    DescribedField template = daemonSet.at("Pod Template");
    return object
        .with(
            "spec",
            Tree.mapping()
                .with("selector", commaPairs(daemonSet.at("Selector")).under("matchLabels"))
                .with(
                    "template",
                    template
                        .at("Labels")
                        .pairs("=")
                        .under("metadata", "labels")
                        .with(
                            "spec",
                            spec(template)
                                .with("nodeSelector", commaPairs(daemonSet.at("Node-Selector"))))))
        .with(
            "status",
            Tree.mapping()
                .with(
                    "desiredNumberScheduled", count(daemonSet, "Desired Number of Nodes Scheduled"))
                .with(
                    "currentNumberScheduled", count(daemonSet, "Current Number of Nodes Scheduled"))
                .with(
                    "numberReady",
                    count(daemonSet, "Number of Nodes Scheduled with Available Pods")));
  }

  /** Null where the field is missing. */
  static Tree count(DescribedField outline, String field) {
    String text = outline.at(field).text();
    return text.matches("-?\\d{1,9}") ? Tree.of(Long.parseLong(text)) : Tree.none();
  }

  private static Tree spec(DescribedField pod) {
    Tree spec =
        Tree.mapping()
            .with("priorityClassName", pod.at("Priority Class Name").text())
            .with("serviceAccountName", pod.at("Service Account").text())
            .with("nodeSelector", pod.at("Node-Selectors").pairs("="))
            .with("tolerations", Tree.list(pod.at("Tolerations").items(), DescribedPod::toleration))
            .with("initContainers", DescribedContainers.specs(pod.at("Init Containers")))
            .with("containers", DescribedContainers.specs(pod.at("Containers")))
            .with(
                "volumes", Tree.list(pod.at("Volumes").fields().entrySet(), DescribedPod::volume));
    String runtimeClass = pod.at("Runtime Class Name").text();
    return runtimeClass.isEmpty() ? spec : spec.with("runtimeClassName", runtimeClass);
  }

  private static Tree commaPairs(DescribedField selector) {
    return new DescribedField("", List.of(selector.text().split(",", -1))).pairs("=");
  }

  private static Tree toleration(String text) {
    Matcher parts = TOLERATION.matcher(text);
    if (!parts.matches()) {
      return DescribedNode.taint(text);
    }
    Tree toleration = DescribedNode.taint(parts.group(1));
    // Older kubectl leaves out op=Exists; nobody writes Equal with an empty value.
    toleration =
        toleration.with("operator", toleration.at("value").text().isEmpty() ? "Exists" : "Equal");
    return parts.group(3) == null
        ? toleration
        : toleration.with("tolerationSeconds", Tree.of(Long.parseLong(parts.group(3))));
  }

  private static Tree volume(Map.Entry<String, DescribedField> named) {
    DescribedField volume = named.getValue();
    Tree tree = Tree.mapping().with("name", named.getKey());
    String type = volume.at("Type").text();
    if (type.startsWith("HostPath")) {
      return tree.with("hostPath", Tree.of(volume.at("Path").text()).under("path"));
    }
    return type.startsWith("ConfigMap")
        ? tree.with("configMap", Tree.of(volume.at("Name").text()).under("name"))
        : tree;
  }

  /** The table has no messages. The scheduler's is the same as that of its last event. */
  private static Tree condition(Map<String, String> row, DescribedField pod, Tree created) {
    Tree condition =
        Tree.mapping()
            .with("type", row.getOrDefault("Type", ""))
            .with("status", row.getOrDefault("Status", ""))
            .with("lastTransitionTime", created);
    if (!"PodScheduled".equals(row.get("Type")) || "True".equals(row.get("Status"))) {
      return condition;
    }
    String message =
        pod.at("Events").rows().stream()
            .filter(event -> "FailedScheduling".equals(event.get("Reason")))
            .map(event -> event.getOrDefault("Message", ""))
            .reduce("", (earlier, later) -> later);
    return condition
        .with("reason", pod.has("SchedulingGates") ? "SchedulingGated" : "Unschedulable")
        .with("message", message);
  }
}
