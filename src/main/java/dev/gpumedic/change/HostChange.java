package dev.gpumedic.change;

import dev.gpumedic.change.host.EditScript;
import dev.gpumedic.support.document.Tree;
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
  private static final String PATH =
      "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

  @Override
  public Risk risk() {
    return Risk.NODE;
  }

  @Override
  public String diff() {
    return edits.stream()
        .map(edit -> Diffs.between(edit.path(), before(edit), edit.apply(before(edit))))
        .collect(Collectors.joining());
  }

  /** Through kubectl alone: a privileged pod runs the script in the host's namespaces. */
  @Override
  public List<String> commands(Workstation workstation) {
    Tree bare =
        Tree.mapping()
            .with("nodeName", node)
            .with("hostPID", Tree.of(true))
            .with("hostNetwork", Tree.of(true))
            .with(
                "tolerations", new Tree.Items(List.of(Tree.mapping().with("operator", "Exists"))));
    Tree spec =
        workstation.probePullSecret().isEmpty()
            ? bare
            : bare.with(
                "imagePullSecrets",
                new Tree.Items(List.of(Tree.of(workstation.probePullSecret()).under("name"))));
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
            "--privileged",
            "--image=" + workstation.probeImage()));
    String run =
        String.join(
            " \\\n  ",
            workstation.kubectl(words.toArray(String[]::new)),
            "--overrides=" + ShellWords.quote(spec.under("spec").json()),
            "--command -- nsenter -t 1 -m -u -i -n -p /bin/sh -e");
    return List.of(
        script()
            .map(lines -> ShellWords.withInput(run, PATH + "\n" + lines))
            .orElseGet(HostChange::unprintable));
  }

  /** The same change, for someone who has a root shell on the node. */
  public ManualSteps onNode() {
    return new ManualSteps(
        List.of(node),
        List.of(
            script()
                .map(lines -> ShellWords.withInput("sh -e", lines))
                .orElseGet(HostChange::unprintable)));
  }

  private Optional<String> script() {
    List<EditScript.Rewrite> files =
        edits.stream()
            .map(
                edit -> new EditScript.Rewrite(edit.path(), before(edit), edit.apply(before(edit))))
            .toList();
    return EditScript.of(files, service).map(lines -> String.join("\n", lines));
  }

  private static String unprintable() {
    return ShellWords.comment(
        "A line to change holds a credential, which is never printed: use gpumedic fix, or follow the diff.");
  }

  private String before(FileEdit edit) {
    return seen.getOrDefault(edit.path(), "");
  }
}
