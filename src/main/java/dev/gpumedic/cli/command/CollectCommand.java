package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.source.archive.SnapshotSummary;
import dev.gpumedic.source.archive.bundle.BundleWriter;
import dev.gpumedic.source.archive.merge.SavedEvidence;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.view.text.TerminalText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code gpumedic collect}. */
@Command(
    name = "collect",
    description =
        "Save the evidence, redacted, as a bundle that --from reads. With --probe, include the hosts.")
public final class CollectCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "PATH",
      description = "A new folder, or a new file that ends in .tar.gz.")
  Path target = Path.of("");

  private final Session session;

  public CollectCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    session.cluster().showProgress();
    try (BundleWriter bundle = new BundleWriter(target)) {
      Snapshot snapshot =
          BundleCollector.evidence(
              session.diagnostician(), session.declarations(), session.focus(List.of()));
      Map<Need, Unread> unread =
          bundle.write(
              snapshot,
              session.source() instanceof SavedEvidence saved
                  ? saved
                  : BundleCollector.wholeObjects(session.cluster().api()));
      tellGaps(unread, snapshot);
      String contents = SnapshotSummary.of(snapshot);
      session.print(
          () ->
              Tree.mapping()
                  .with("bundle", target.toString())
                  .with("unread", Tree.list(unread.keySet(), need -> Tree.of(need.describe()))),
          () ->
              TerminalText.line(
                      "Saved "
                          + (contents.isEmpty() ? "no objects" : contents)
                          + " to "
                          + target
                          + ".")
                  + "\nCredentials are masked; names, addresses and logs are not.\n");
    }
    return ExitCode.DONE;
  }

  private void tellGaps(Map<Need, Unread> unread, Snapshot snapshot) {
    if (!unread.isEmpty()) {
      session.tell(
          "Could not read "
              + Words.list(unread.keySet().stream().map(Need::describe).toList())
              + "; the bundle's bundle.json says why.");
    }
    snapshot.unread().entrySet().stream()
        .filter(each -> each.getKey() instanceof Need.OnHost && !snapshot.has(each.getKey()))
        .filter(each -> each.getValue().reason() == Unread.Reason.NOT_ASKED)
        .findFirst()
        .ifPresent(
            each ->
                session.tell(
                    "The diagnosis needed "
                        + each.getKey().describe()
                        + ": "
                        + each.getValue().why()
                        + "."));
  }
}
