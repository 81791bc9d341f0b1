package dev.gpumedic.remedy.step;

import dev.gpumedic.source.cluster.write.NodeJob;
import dev.gpumedic.source.cluster.write.NodeScript;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.text.ShellWords;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What to tell of a node that gpumedic cannot put back: what it will do, and where its backups are.
 */
public final class ManualRestore {
  private ManualRestore() {}

  static FixHalted outOfReach(NodeJob job) {
    return new FixHalted(
        FixOutcome.Status.FAILED, job.node() + " cannot be reached. " + outlook(job), "");
  }

  public static FixHalted unfinished(NodeJob job, NodeScript.Status end) {
    return new FixHalted(
        FixOutcome.Status.FAILED,
        "The job on %s ended as \"%s\"%s. %s"
            .formatted(
                job.node(),
                Words.of(end.state()),
                end.log().isEmpty() ? "" : " (" + end.log() + ")",
                byHand(job)),
        "");
  }

  public static String outlook(NodeJob job) {
    return "If the change was never confirmed, "
        + job.node()
        + " restores its files by itself when its time is up, or when it next boots. A confirmed change stays. "
        + byHand(job);
  }

  private static String byHand(NodeJob job) {
    String log = "The job's log is in " + job.folder() + ".";
    if (job.files().isEmpty()) {
      return log;
    }
    Stream<List<String>> files =
        job.files().stream()
            .map(
                file ->
                    file.before().isPresent()
                        ? List.of("cp", "-p", job.backupOf(file), file.path())
                        : List.of("rm", "-f", file.path()));
    Stream<List<String>> restart =
        job.service().isEmpty()
            ? Stream.empty()
            : Stream.of(List.of("systemctl", "restart", job.service()));
    return log
        + " To restore the files by hand, run \""
        + Stream.concat(files, restart).map(ShellWords::command).collect(Collectors.joining(" && "))
        + "\" as root on the node.";
  }
}
