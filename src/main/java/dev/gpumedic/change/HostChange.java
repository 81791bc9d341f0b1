package dev.gpumedic.change;

import dev.gpumedic.evidence.kube.HostPod;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.ShellWords;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Edits files on a node and restarts the service that reads them.
 *
 * @param service the systemd unit to restart, if any
 * @param seen the edited files as the evidence has them, by path: to show, never to write back
 */
public record HostChange(
    String node, List<FileEdit> edits, Optional<String> service, Map<String, String> seen)
    implements Change {
  private static final Duration POD_LIFE = Duration.ofMinutes(20);

  @Override
  public Risk risk() {
    return Risk.NODE;
  }

  @Override
  public String diff() {
    return paths().stream()
        .map(path -> Diffs.between(path, before(path), edited(path, before(path))))
        .collect(Collectors.joining());
  }

  /** Through kubectl alone: a privileged pod runs the script in the host's namespaces. */
  @Override
  public List<String> commands(Workstation workstation) {
    Tree spec =
        new HostPod(
                node,
                workstation.probeImage(),
                Optional.of(workstation.probePullSecret()).filter(name -> !name.isEmpty()),
                POD_LIFE,
                false)
            .spec(HostPod.HOST_SHELL, true);
    Tree pod = HostPod.labels("change").under("metadata", "labels").with("spec", spec);
    List<String> words =
        new ArrayList<>(
            workstation.probeNamespace().isEmpty()
                ? List.of()
                : List.of("-n", workstation.probeNamespace()));
    words.addAll(
        List.of(
            "run",
            "gpumedic-edit-" + Integer.toHexString(node.hashCode()),
            "--rm",
            "-iq",
            "--restart=Never",
            "--image=" + workstation.probeImage()));
    String run =
        workstation.kubectl(words.toArray(String[]::new))
            + " \\\n  --overrides="
            + ShellWords.quote(pod.json());
    return List.of(PrintedEdit.command(run, this));
  }

  /** The same change, for someone who has a root shell on the node. */
  public ManualSteps onNode() {
    return new ManualSteps(List.of(node), List.of(PrintedEdit.command("sh", this)));
  }

  public List<String> paths() {
    return edits.stream().map(FileEdit::path).distinct().toList();
  }

  /** The text of this file after all of its edits. */
  public String edited(String path, String before) {
    String text = before;
    for (FileEdit edit : edits) {
      text = edit.path().equals(path) ? edit.apply(text) : text;
    }
    return text;
  }

  String before(String path) {
    return seen.getOrDefault(path, "");
  }
}
