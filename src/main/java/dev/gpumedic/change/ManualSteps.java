package dev.gpumedic.change;

import dev.gpumedic.support.Words;
import dev.gpumedic.support.text.ShellWords;
import java.util.List;
import java.util.stream.Stream;

/**
 * Commands that are shown and never run: package installs, reboots, drains, resets.
 *
 * @param nodes where to run them, as root; empty for the user's own machine
 * @param lines quoted for a shell already. A line that starts with "kubectl" gets the user's flags.
 */
public record ManualSteps(List<String> nodes, List<String> lines) implements Change {
  private static final String KUBECTL = "kubectl ";

  @Override
  public Risk risk() {
    return Risk.MANUAL;
  }

  @Override
  public List<String> commands(Workstation workstation) {
    if (nodes.isEmpty()) {
      return lines.stream()
          .map(
              line ->
                  line.startsWith(KUBECTL)
                      ? workstation.kubectl() + " " + line.substring(KUBECTL.length())
                      : line)
          .toList();
    }
    String way =
        nodes.stream()
            .filter(node -> !workstation.nodesWithoutPods().contains(node))
            .findFirst()
            .map(node -> "no SSH? gpumedic shell " + node)
            .orElse("by SSH or its console, since no pod can start there");
    String place = ShellWords.comment("As root on " + Words.list(nodes) + " (" + way + "):");
    return Stream.concat(Stream.of(place), lines.stream()).toList();
  }
}
