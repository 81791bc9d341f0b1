package dev.gpumedic.remedy.journal;

import dev.gpumedic.change.Risk;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.remedy.step.FixStep;
import dev.gpumedic.remedy.step.RandomTag;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.pod.PodSettings;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A fix in the journal.
 *
 * @param pods how its pods were started; empty if it changes no host
 * @param writer the process that last wrote it
 */
public record JournalEntry(
    String id,
    Instant time,
    Place cluster,
    Optional<PodSettings> pods,
    String purpose,
    String fix,
    String title,
    List<Ref> subjects,
    Risk risk,
    History.State state,
    Writer writer,
    List<Step> steps) {

  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss").withZone(ZoneOffset.UTC);

  /**
   * A cluster.
   *
   * @param identity the UID of kube-system, or the server's address where that could not be read
   */
  public record Place(String context, String server, String identity) {
    public static Place of(ClusterApi cluster) {
      return new Place(cluster.context(), cluster.server(), cluster.identity());
    }

    /** A cluster that was made again at the same address is another. */
    public boolean is(Place other) {
      boolean bothIdentified = !identity.equals(server) && !other.identity.equals(other.server);
      return bothIdentified ? identity.equals(other.identity) : server.equals(other.server);
    }
  }

  /** A process. Its start tells it from a later one with the same id. */
  public record Writer(long pid, Instant started) {
    /** A start is worked out from the boot time, which moves with the clock. */
    private static final Duration DRIFT = Duration.ofSeconds(5);

    public static Writer current() {
      return of(ProcessHandle.current());
    }

    boolean isRunning() {
      return ProcessHandle.of(pid)
          .map(Writer::of)
          .filter(now -> Duration.between(started, now.started).abs().compareTo(DRIFT) < 0)
          .isPresent();
    }

    private static Writer of(ProcessHandle process) {
      return new Writer(process.pid(), process.info().startInstant().orElse(Instant.EPOCH));
    }
  }

  /** How far a step got. */
  public enum Stage {
    PLANNED,
    /** It may or may not have happened; only the target can tell. */
    BEGUN,
    DONE
  }

  public record Step(FixStep.Recorded action, Stage stage) {}

  public static String newId(Instant time) {
    return STAMP.format(time) + "-" + RandomTag.next();
  }

  /** A preview may have been open for a long time. */
  public JournalEntry begunAt(Instant now) {
    return new JournalEntry(
        id, now, cluster, pods, purpose, fix, title, subjects, risk, state, writer, steps);
  }

  public JournalEntry in(History.State next) {
    return copy(next, Writer.current(), steps);
  }

  public JournalEntry with(int index, FixStep.Recorded action, Stage stage) {
    List<Step> changed = new ArrayList<>(steps);
    changed.set(index, new Step(action, stage));
    return copy(state, writer, List.copyOf(changed));
  }

  private JournalEntry copy(History.State now, Writer by, List<Step> made) {
    return new JournalEntry(
        id, time, cluster, pods, purpose, fix, title, subjects, risk, now, by, made);
  }

  /** Its state, given that a process which has ended writes no more. */
  public History.State stateNow() {
    return state == History.State.IN_PROGRESS && !writer.isRunning()
        ? History.State.INTERRUPTED
        : state;
  }

  public boolean hasBegun() {
    return steps.stream().anyMatch(step -> step.stage() != Stage.PLANNED);
  }

  public boolean canBeUndone() {
    return state != History.State.UNDONE
        && stateNow() != History.State.IN_PROGRESS
        && hasReversibleStep();
  }

  public String undoCommand() {
    return "\"gpumedic undo " + id + "\"";
  }

  /** What a user must know if the process ends now. */
  public String ifCutShort() {
    if (!hasBegun()) {
      return "Interrupted before anything was changed.";
    }
    boolean onHost =
        state == History.State.IN_PROGRESS
            && steps.stream()
                .anyMatch(
                    step -> step.stage() != Stage.PLANNED && step.action().host().isPresent());
    return "Interrupted; \"gpumedic history\" shows how far it got."
        + (onHost ? " A node whose change was not confirmed restores its files by itself." : "")
        + (hasReversibleStep() ? " " + undoCommand() + " undoes the fix." : "");
  }

  private boolean hasReversibleStep() {
    return steps.stream()
        .anyMatch(step -> step.stage() != Stage.PLANNED && step.action().isReversible());
  }

  History.Item item() {
    return new History.Item(
        id,
        time,
        cluster.context(),
        purpose,
        title,
        subjects,
        risk,
        stateNow(),
        steps.stream()
            .map(
                step ->
                    step.action().describe()
                        + switch (step.stage()) {
                          case PLANNED -> " (not done)";
                          case BEGUN -> " (begun)";
                          case DONE -> "";
                        })
            .toList(),
        canBeUndone());
  }
}
