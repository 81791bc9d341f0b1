package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.source.cluster.pod.LeftoverPods;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.view.text.TerminalText;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code gpumedic cleanup}. */
@Command(
    name = "cleanup",
    description =
        "Remove the pods that a killed gpumedic left behind, and resolve its interrupted node changes.")
public final class CleanupCommand implements Callable<Integer> {
  private enum Outcome {
    REMOVED,
    WOULD_REMOVE,
    SPARED,
    FAILED
  }

  private record Handled(LeftoverPods.Found found, Outcome outcome, String note) {}

  @Option(
      names = "--all",
      description = "Also remove pods that may be in use, such as a colleague's shell.")
  boolean all;

  @Option(names = "--dry-run", description = "Only list what would be removed.")
  boolean dryRun;

  private final Session session;

  public CleanupCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    if (!dryRun || !session.options().from.isEmpty()) {
      session.requireWritable("removing pods");
    }

    LeftoverPods leftovers = new LeftoverPods(session.cluster().api());
    LeftoverPods.Search search;
    try {
      search =
          leftovers.find(session.options().namespace, session.cluster().podSettings().namespace());
    } catch (ApiError error) {
      throw Failure.cannotRun(
          "Cannot list pods: "
              + error.said()
              + "; name the namespace with --probe-namespace, or get the role that \"gpumedic rbac probe\" prints.");
    }
    search
        .onlyIn()
        .ifPresent(
            namespace ->
                session
                    .console()
                    .err()
                    .println(
                        "gpumedic: You are not allowed to list all pods, so only namespace "
                            + TerminalText.line(namespace)
                            + " was searched."));
    if (!dryRun) {
      // First, since a pod that is left may be the only way to its node.
      new PendingRestores(session).settle(pending -> true);
    }
    List<Handled> handled = search.pods().stream().map(found -> handle(leftovers, found)).toList();
    session.print(
        () -> Tree.list(handled, CleanupCommand::data).under("pods"),
        () ->
            handled.isEmpty()
                ? "No diagnostic pods are left.\n"
                : handled.stream().map(CleanupCommand::line).collect(Collectors.joining()));
    return handled.stream().anyMatch(pod -> pod.outcome() == Outcome.FAILED)
        ? ExitCode.NOT_WELL
        : ExitCode.DONE;
  }

  private Handled handle(LeftoverPods leftovers, LeftoverPods.Found found) {
    if (found.inUse() && !all) {
      return new Handled(found, Outcome.SPARED, "it may be in use; --all removes it");
    }
    if (dryRun) {
      return new Handled(found, Outcome.WOULD_REMOVE, "");
    }
    try {
      leftovers.remove(found);
      return new Handled(found, Outcome.REMOVED, "");
    } catch (ApiError error) {
      return new Handled(found, Outcome.FAILED, error.said());
    }
  }

  private static String line(Handled handled) {
    LeftoverPods.Found found = handled.found();
    String verb =
        switch (handled.outcome()) {
          case REMOVED -> "Removed";
          case WOULD_REMOVE -> "Would remove";
          case SPARED -> "Spared";
          case FAILED -> "Could not remove";
        };
    return TerminalText.line(
            "%s %s (%s on %s, %s old%s)%s"
                .formatted(
                    verb,
                    found.pod(),
                    found.purpose(),
                    found.node(),
                    Words.age(Duration.between(found.created(), Instant.now()).abs()),
                    found.owner().isEmpty() ? "" : ", by " + found.owner(),
                    handled.note().isEmpty() ? "" : ": " + handled.note()))
        + "\n";
  }

  private static Tree data(Handled handled) {
    LeftoverPods.Found found = handled.found();
    return Tree.mapping()
        .with("pod", found.pod().toString())
        .with("node", found.node())
        .with("purpose", found.purpose())
        .with("owner", found.owner())
        .with("outcome", Words.of(handled.outcome()))
        .with("note", handled.note());
  }
}
