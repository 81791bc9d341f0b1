package dev.gpumedic.onboard;

import dev.gpumedic.change.Change;
import dev.gpumedic.change.Fix;
import dev.gpumedic.change.HostChange;
import dev.gpumedic.change.Manual;
import dev.gpumedic.evidence.Host;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.read.Documents;
import dev.gpumedic.evidence.read.Tree;
import dev.gpumedic.facts.ClusterFacts;
import dev.gpumedic.facts.HostFacts;
import dev.gpumedic.facts.Vendors;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;

/** Stands in for the Node of a host that has not joined, so that the playbooks can run on it. */
final class Newcomer {
  private static final Pattern SYSTEM = Pattern.compile("(?m)^PRETTY_NAME=\"?([^\"\\r\\n]*)");

  private Newcomer() {}

  /** A cluster of that one node, with nothing on it. */
  static Snapshot snapshot(Host host, Instant now, Vendors vendors) {
    HostFacts facts =
        new ClusterFacts(alone(host, now, Tree.mapping()), vendors).nodes().get(0).host();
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
            .with("kernelVersion", kernel(facts))
            .with("containerRuntimeVersion", runtime(facts) + "://");
    return alone(host, now, info);
  }

  private static Snapshot alone(Host host, Instant now, Tree info) {
    Tree ready = Tree.mapping().with("type", "Ready").with("status", "True");
    Tree node =
        Tree.mapping()
            .with(
                "metadata",
                Tree.mapping().with("name", host.node()).with("creationTimestamp", now.toString()))
            .with(
                "status",
                info.under("nodeInfo").with("conditions", new Tree.Items(List.of(ready))));
    Snapshot.Builder snapshot = Snapshot.at(now).host(host);
    Kinds.all().stream()
        .filter(kind -> !kind.equals(Kinds.NODE))
        .forEach(kind -> snapshot.list(kind, Scope.ALL, List.of()));
    return snapshot
        .list(Kinds.NODE, Scope.ALL, List.of(Documents.read(node.json(), Node.class)))
        .build();
  }

  /** Only what can be done on the host: there is no node to drain yet, and no pod to restart. */
  static Fix onHostOnly(Fix fix) {
    List<Change> changes =
        fix.changes().stream()
            .map(change -> change instanceof HostChange edit ? edit.onNode() : change)
            .filter(change -> change instanceof Manual manual && !manual.nodes().isEmpty())
            .toList();
    return changes.isEmpty() ? fix : fix.withChanges(changes);
  }

  private static String kernel(HostFacts host) {
    return host.evidence().files().getOrDefault("/proc/sys/kernel/osrelease", "").strip();
  }

  /** A kubelet reaches Docker only through cri-dockerd; otherwise it takes Docker's containerd. */
  private static String runtime(HostFacts host) {
    List<String> running =
        Unknown.ifKnown(host::processes).orElse(List.of()).stream()
            .map(HostFacts.Daemon::program)
            .toList();
    return running.contains("crio")
        ? "cri-o"
        : running.contains("cri-dockerd") ? "docker" : "containerd";
  }
}
