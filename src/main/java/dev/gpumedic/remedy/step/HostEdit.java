package dev.gpumedic.remedy.step;

import dev.gpumedic.change.HostChange;
import dev.gpumedic.source.cluster.pod.HostScript;
import dev.gpumedic.source.cluster.write.HostFile;
import dev.gpumedic.source.cluster.write.JobWatch;
import dev.gpumedic.source.cluster.write.NodeJob;
import dev.gpumedic.source.cluster.write.NodeScript;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Changes files on a node and restarts a service, through a job that the node undoes by itself.
 *
 * @param whyContainersEnd why that restart ends every container on the node; empty if it does not
 */
public record HostEdit(NodeJob job, String whyContainersEnd) implements FixStep.Recorded {
  private static final String DOCKER = "docker";
  private static final String UNDO = "-undo-";

  /** Empty if the files are as wanted already and no service is to restart. */
  public static Optional<HostEdit> of(ApplyContext applyContext, HostChange change, String id) {
    String service = change.service().orElse("");
    List<String> paths = change.paths();
    NodeScript.Look look = applyContext.look(change.node(), service, paths);
    if (!look.runningJob().isEmpty()) {
      throw busy(change.node(), look.runningJob());
    }
    List<HostFile> files = new ArrayList<>();
    for (String path : paths) {
      Optional<String> before = look.files().get(paths.indexOf(path));
      String after = change.edited(path, before.orElse(""));
      if (!after.equals(before.orElse(""))) {
        files.add(new HostFile(path, before, Optional.of(after)));
      }
    }
    return files.isEmpty() && service.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new HostEdit(
                new NodeJob(id, change.node(), files, service), whyContainersEnd(service, look)));
  }

  public static String describe(String node, List<String> paths, String service) {
    String restart =
        service.isEmpty() ? "" : (paths.isEmpty() ? "restart " : ", and restart ") + service;
    return "On " + node + ", " + (paths.isEmpty() ? "" : "edit " + Words.list(paths)) + restart;
  }

  public boolean endsContainers() {
    return !whyContainersEnd.isEmpty();
  }

  @Override
  public String describe() {
    return describe(job.node(), paths(), job.service());
  }

  @Override
  public String diff() {
    return job.files().stream()
        .map(file -> RedactedDiff.diff(job.node(), file))
        .collect(Collectors.joining());
  }

  @Override
  public Optional<String> host() {
    return Optional.of(job.node());
  }

  @Override
  public HostEdit perform(ApplyContext applyContext, Consumer<FixProgress> progress) {
    try (JobWatch watch =
        FixHalted.during(
            FixOutcome.Status.REFUSED,
            () ->
                new JobWatch(
                    applyContext.shells(),
                    job.id().contains(UNDO)
                        ? applyContext.shells().toTakeBack(job.node())
                        : applyContext.shells().toChange(job.node()),
                    job.node(),
                    job.id(),
                    applyContext.window(),
                    state -> tell(state, progress)))) {
      NodeScript.Status end = watch.run(job).orElseThrow(() -> ManualRestore.outOfReach(job));
      if (end.state() != NodeScript.State.KEPT) {
        throw halt(applyContext, end, watch.podFailure());
      }
      return this;
    }
  }

  @Override
  public boolean isReversible() {
    return !job.files().isEmpty();
  }

  @Override
  public List<FixStep> reversal(ApplyContext applyContext) {
    if (!isReversible()) {
      return List.of();
    }
    NodeScript.Look look = lookToUndo(applyContext);
    String running = look.runningJob();
    if (running.equals(job.id())) {
      return List.of(new HostRestore(job));
    } else if (running.startsWith(job.id() + UNDO)) {
      // An undo that was cut short would put the fix back when its time ran out.
      return List.of(
          new HostRestore(new NodeJob(running, job.node(), List.of(), job.service())),
          reversing(job.files(), look));
    } else if (!running.isEmpty()) {
      throw busy(job.node(), running);
    }
    List<HostFile> written = new ArrayList<>();
    for (int at = 0; at < job.files().size(); at++) {
      HostFile file = job.files().get(at);
      Optional<String> now = look.files().get(at);
      if (now.equals(file.after())) {
        written.add(file);
      } else if (!now.equals(file.before())) {
        throw FixHalted.changed(
            file.path() + " on " + job.node(),
            "the fix",
            RedactedDiff.diff(job.node(), new HostFile(file.path(), file.after(), now)));
      }
    }
    return written.isEmpty() ? List.of() : List.of(reversing(written, look));
  }

  private HostEdit reversing(List<HostFile> files, NodeScript.Look look) {
    return new HostEdit(
        new NodeJob(
            job.id() + UNDO + RandomTag.next(),
            job.node(),
            files.stream().map(HostFile::reversed).toList(),
            job.service()),
        whyContainersEnd(job.service(), look));
  }

  private static String whyContainersEnd(String service, NodeScript.Look look) {
    if (service.equals(DOCKER) && !look.liveRestore()) {
      return "live-restore is off";
    }
    return look.fatalKillMode().isEmpty() ? "" : "its unit's KillMode is " + look.fatalKillMode();
  }

  private NodeScript.Look lookToUndo(ApplyContext applyContext) {
    try {
      return applyContext.look(job.node(), job.service(), paths());
    } catch (Failure unreachable) {
      throw FixHalted.refused(
          HostScript.withoutOffer(unreachable.sentence(), job.node())
              + " "
              + ManualRestore.outlook(job));
    }
  }

  private List<String> paths() {
    return job.files().stream().map(HostFile::path).toList();
  }

  private void tell(NodeScript.State state, Consumer<FixProgress> progress) {
    if (state == NodeScript.State.WAITING) {
      progress.accept(
          new FixProgress(
              FixProgress.Stage.APPLYING,
              "Checking that a new pod can start on "
                  + job.node()
                  + "; if none can, the node restores its files"));
    } else if (state == NodeScript.State.RESTORING) {
      progress.accept(
          new FixProgress(FixProgress.Stage.RESTORING, job.node() + " is restoring its files"));
    }
  }

  private FixHalted halt(ApplyContext applyContext, NodeScript.Status end, String podFailure) {
    String node = job.node();
    String said = end.log().isEmpty() ? "" : " (" + end.log() + ")";
    return switch (end.state()) {
      case RESTORED ->
          new FixHalted(
              FixOutcome.Status.RESTORED,
              "The change failed on %s%s, and the node has restored itself: its files are as they were.%s"
                  .formatted(
                      node,
                      said,
                      podFailure.isEmpty() ? "" : " With the change in place: " + podFailure),
              "");
      case BUSY -> busy(node, end.log());
      case CHANGED ->
          FixHalted.changed(
              Words.list(paths()) + " on " + node, "the preview", differences(applyContext));
      case UNWRITABLE ->
          FixHalted.refused("The files on " + node + " cannot be written" + said + ".");
      case TIED ->
          FixHalted.refused(
              "No process on "
                  + node
                  + " can outlive its pod"
                  + said
                  + ", so the node could not restore itself; run the commands by hand.");
      default -> ManualRestore.unfinished(job, end);
    };
  }

  private String differences(ApplyContext applyContext) {
    List<Optional<String>> now =
        FixHalted.during(
                FixOutcome.Status.REFUSED, () -> applyContext.look(job.node(), "", paths()))
            .files();
    return IntStream.range(0, now.size())
        .mapToObj(
            at ->
                RedactedDiff.diff(
                    job.node(),
                    new HostFile(paths().get(at), job.files().get(at).before(), now.get(at))))
        .collect(Collectors.joining());
  }

  private static FixHalted busy(String node, String otherJob) {
    return FixHalted.refused(
        "Another change ("
            + otherJob
            + ") is under way on "
            + node
            + "; try again when it has finished.");
  }
}
