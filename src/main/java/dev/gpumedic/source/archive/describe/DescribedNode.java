package dev.gpumedic.source.archive.describe;

import dev.gpumedic.support.document.Tree;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a described node back into its manifest. */
public final class DescribedNode {
  private static final Pattern TAINT = Pattern.compile("([^=:]*)(?:=([^:]*))?:?(\\w*)");
  private static final Map<String, String> SYSTEM_INFO =
      new TreeMap<>(
          Map.of(
              "Architecture", "architecture",
              "Boot ID", "bootID",
              "Operating System", "operatingSystem",
              "OS Image", "osImage",
              "Kernel Version", "kernelVersion",
              "Container Runtime Version", "containerRuntimeVersion",
              "Kubelet Version", "kubeletVersion"));

  private DescribedNode() {}

  public static Tree fill(Tree object, DescribedField node) {
    Tree info = Tree.mapping();
    DescribedField system = node.at("System Info");
    for (Map.Entry<String, String> field : SYSTEM_INFO.entrySet()) {
      info = info.with(field.getValue(), system.at(field.getKey()).text());
    }
    return object
        .with(
            "spec",
            Tree.mapping()
                .with("unschedulable", Tree.of(node.at("Unschedulable").text().equals("true")))
                .with("providerID", node.at("ProviderID").text())
                .with("taints", Tree.list(node.at("Taints").items(), DescribedNode::taint)))
        .with(
            "status",
            Tree.mapping()
                .with("capacity", node.at("Capacity").pairs(":"))
                .with("allocatable", node.at("Allocatable").pairs(":"))
                .with(
                    "conditions", Tree.list(node.at("Conditions").rows(), DescribedNode::condition))
                .with("nodeInfo", info));
  }

  /** Reads {@code key[=value][:effect]}, which is how a toleration starts too. */
  static Tree taint(String text) {
    Matcher taint = TAINT.matcher(text);
    if (!taint.matches()) {
      return Tree.mapping().with("key", text);
    }
    return Tree.mapping()
        .with("key", taint.group(1))
        .with("value", Objects.toString(taint.group(2), ""))
        .with("effect", taint.group(3));
  }

  private static Tree condition(Map<String, String> row) {
    return Tree.mapping()
        .with("type", row.getOrDefault("Type", ""))
        .with("status", row.getOrDefault("Status", ""))
        .with("lastTransitionTime", DescribedTimes.date(row.getOrDefault("LastTransitionTime", "")))
        .with("reason", row.getOrDefault("Reason", ""))
        .with("message", row.getOrDefault("Message", ""));
  }
}
