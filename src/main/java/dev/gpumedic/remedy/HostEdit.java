package dev.gpumedic.remedy;

import dev.gpumedic.change.FileEdit;
import dev.gpumedic.change.HostChange;
import dev.gpumedic.cluster.HostScript;
import dev.gpumedic.cluster.write.HostFile;
import dev.gpumedic.cluster.write.JobWatch;
import dev.gpumedic.cluster.write.NodeJob;
import dev.gpumedic.cluster.write.NodeScript;
import dev.gpumedic.evidence.Failure;
import dev.gpumedic.evidence.Words;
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
record HostEdit(NodeJob job, String whyContainersEnd) implements Deed.Recorded {
  private static final String DOCKER = "docker";
  private static final String UNDO = "-undo-";

  /** Empty if the files are as wanted already and no service is to restart. */
  static Optional<HostEdit> of(Bench bench, HostChange change, String id) {
    String service = change.service().orElse("");
    List<String> paths = change.edits().stream().map(FileEdit::path).distinct().toList();
    NodeScript.Look look = bench.look(change.node(), service, paths);
    if (!look.runningJob().isEmpty()) {
      throw busy(change.node(), look.runningJob());
    }
    List<HostFile> files = new ArrayList<>();
    for (String path : paths) {
      Optional<String> before = look.files().get(paths.indexOf(path));
      String after = before.orElse("");
      for (FileEdit edit : change.edits()) {
        after = edit.path().equals(path) ? edit.apply(after) : after;
      }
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

  static String describe(String node, List<String> paths, String service) {
    String restart =
        service.isEmpty() ? "" : (paths.isEmpty() ? "restart " : ", and restart ") + service;
    return "On " + node + ", " + (paths.isEmpty() ? "" : "edit " + Words.list(paths)) + restart;
  }

  boolean endsContainers() {
    return !whyContainersEnd.isEmpty();
  }

  @Override
  public String describe() {
    return describe(job.node(), paths(), job.service());
  }

  @Override
  public String diff() {
    return job.files().stream()
        .map(file -> Shown.diff(job.node(), file))
        .collect(Collectors.joining());
  }

  @Override
  public Optional<String> host() {
    return Optional.of(job.node());
  }

  @Override
  public HostEdit perform(Bench bench, Consumer<Progress> progress) {
    try (JobWatch watch =
        Halt.during(
            Outcome.Status.REFUSED,
            () ->
                new JobWatch(
                    bench.shells(),
                    job.id().contains(UNDO)
                        ? bench.shells().toTakeBack(job.node())
                        : bench.shells().toChange(job.node()),
                    job.node(),
                    job.id(),
                    bench.window(),
                    state -> tell(state, progress)))) {
      NodeScript.Status end = watch.run(job).orElseThrow(() -> ManualRestore.outOfReach(job));
      if (end.state() != NodeScript.State.KEPT) {
        throw halt(bench, end, watch.podFailure());
      }
      return this;
    }
  }

  @Override
  public boolean isReversible() {
    return !job.files().isEmpty();
  }

  @Override
  public List<Deed> reversal(Bench bench) {
    if (!isReversible()) {
      return List.of();
    }
    NodeScript.Look look = lookToUndo(bench);
    String running = look.runningJob();
    if (running.equals(job.id())) {
      return List.of(new Recall(job));
    } else if (running.startsWith(job.id() + UNDO)) {
      // An undo that was cut short would put the fix back when its time ran out.
      return List.of(
          new Recall(new NodeJob(running, job.node(), List.of(), job.service())),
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
        throw Halt.changed(
            file.path() + " on " + job.node(),
            "the fix",
            Shown.diff(job.node(), new HostFile(file.path(), file.after(), now)));
      }
    }
    return written.isEmpty() ? List.of() : List.of(reversing(written, look));
  }

  private HostEdit reversing(List<HostFile> files, NodeScript.Look look) {
    return new HostEdit(
        new NodeJob(
            job.id() + UNDO + Entry.randomTag(),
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

  private NodeScript.Look lookToUndo(Bench bench) {
    try {
      return bench.look(job.node(), job.service(), paths());
    } catch (Failure unreachable) {
      throw Halt.refused(
          HostScript.withoutOffer(unreachable.sentence(), job.node())
              + " "
              + ManualRestore.outlook(job));
    }
  }

  private List<String> paths() {
    return job.files().stream().map(HostFile::path).toList();
  }

  private void tell(NodeScript.State state, Consumer<Progress> progress) {
    if (state == NodeScript.State.WAITING) {
      progress.accept(
          new Progress(
              Progress.Stage.APPLYING,
              "Starting a new pod on "
                  + job.node()
                  + "; without one, the node puts its files back"));
    } else if (state == NodeScript.State.RESTORING) {
      progress.accept(
          new Progress(Progress.Stage.RESTORING, job.node() + " is putting its files back"));
    }
  }

  private Halt halt(Bench bench, NodeScript.Status end, String podFailure) {
    String node = job.node();
    String said = end.log().isEmpty() ? "" : " (" + end.log() + ")";
    return switch (end.state()) {
      case RESTORED ->
          new Halt(
              Outcome.Status.RESTORED,
              "%s did not take the change%s, and has restored itself: its files are as they were.%s"
                  .formatted(
                      node,
                      said,
                      podFailure.isEmpty() ? "" : " With the change in place: " + podFailure),
              "");
      case BUSY -> busy(node, end.log());
      case CHANGED ->
          Halt.changed(Words.list(paths()) + " on " + node, "the preview", differences(bench));
      case UNWRITABLE -> Halt.refused("The files on " + node + " cannot be written" + said + ".");
      case TIED ->
          Halt.refused(
              "No process on "
                  + node
                  + " can outlive its pod"
                  + said
                  + ", so the node could not restore itself; run the commands by hand.");
      default -> ManualRestore.unfinished(job, end);
    };
  }

  private String differences(Bench bench) {
    List<Optional<String>> now =
        Halt.during(Outcome.Status.REFUSED, () -> bench.look(job.node(), "", paths())).files();
    return IntStream.range(0, now.size())
        .mapToObj(
            at ->
                Shown.diff(
                    job.node(),
                    new HostFile(paths().get(at), job.files().get(at).before(), now.get(at))))
        .collect(Collectors.joining());
  }

  private static Halt busy(String node, String otherJob) {
    return Halt.refused(
        "Another change ("
            + otherJob
            + ") is under way on "
            + node
            + "; try again when it has ended.");
  }
}
