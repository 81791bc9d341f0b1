package dev.gpumedic.onboard;

import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.ShellWords;
import java.util.List;
import java.util.Optional;

/**
 * What a run found and did.
 *
 * @param models the devices that the test workload saw, one entry each
 * @param workload a sample pod that fits the node, once the test has passed
 */
public record OnboardingSummary(
    NodeProfile profile,
    Ending ending,
    List<StageResult> items,
    List<Applied> changes,
    List<String> models,
    List<String> notes,
    Optional<Tree> workload) {

  /** Decides the exit code. */
  public enum Ending {
    READY,
    /** A dry run. */
    PLANNED,
    STOPPED,
    /** A change was needed, and nobody allowed it. */
    UNCONFIRMED
  }

  /** A change, and the journal entry that undoes it. */
  public record Applied(Stage stage, String title, String entry) {
    public String undo() {
      return ShellWords.command(List.of("gpumedic", "undo", entry));
    }
  }

  /** The stage that the run stopped at. */
  public Optional<StageResult> blocked() {
    return items.stream().filter(item -> item.state() == StageResult.State.BLOCKED).findFirst();
  }

  public String verdict() {
    String node = profile.node();
    return blocked()
        .map(
            item ->
                node
                    + " is not onboarded yet: it stopped at the stage "
                    + item.stage().title()
                    + ".")
        .orElse(
            ending == Ending.PLANNED
                ? "This was a dry run: nothing was changed."
                : node
                    + " is ready"
                    + (changes.isEmpty()
                        ? ", and nothing was changed."
                        : ", after " + Words.count(changes.size(), "change") + "."));
  }
}
