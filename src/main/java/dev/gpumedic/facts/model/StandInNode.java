package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;

/** A Node made from what a host says of itself, so that playbooks can run without the real one. */
public final class StandInNode {
  private static final Pattern SYSTEM = Pattern.compile("(?m)^PRETTY_NAME=\"?([^\"\\r\\n]*)");

  private StandInNode() {}

  /** It is Ready and advertises nothing. */
  public static Node of(HostEvidence host, Instant joined) {
    List<HostFacts.Daemon> running =
        Unknown.ifKnown(new HostFacts(host)::processes).orElse(List.of());
    Tree info =
        Tree.mapping()
            .with(
                "osImage",
                SYSTEM
                    .matcher(host.files().getOrDefault("/etc/os-release", ""))
                    .results()
                    .map(found -> found.group(1))
                    .findFirst()
                    .orElse(""))
            .with(
                "kernelVersion",
                host.files().getOrDefault("/proc/sys/kernel/osrelease", "").strip())
            .with("containerRuntimeVersion", runtime(running) + "://")
            .with("kubeletVersion", distribution(running));
    Tree ready = Tree.mapping().with("type", "Ready").with("status", "True");
    Tree node =
        Tree.mapping()
            .with(
                "metadata",
                Tree.mapping()
                    .with("name", host.node())
                    .with("creationTimestamp", joined.toString()))
            .with(
                "status",
                info.under("nodeInfo").with("conditions", new Tree.Items(List.of(ready))));
    return Documents.read(node.json(), Node.class);
  }

  /** A kubelet reaches Docker only through cri-dockerd; otherwise it takes Docker's containerd. */
  private static String runtime(List<HostFacts.Daemon> running) {
    List<String> programs = running.stream().map(HostFacts.Daemon::program).toList();
    return programs.contains("crio")
        ? "cri-o"
        : programs.contains("cri-dockerd") ? "docker" : "containerd";
  }

  /** A distribution that runs the kubelet itself adds its program's name to the version. */
  private static String distribution(List<HostFacts.Daemon> running) {
    return running.stream()
        .filter(each -> each.commandLine().matches("\\S+ (server|agent|worker|controller)\\b.*"))
        .map(each -> "+" + each.program())
        .findFirst()
        .orElse("");
  }
}
