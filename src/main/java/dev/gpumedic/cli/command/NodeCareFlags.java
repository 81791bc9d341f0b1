package dev.gpumedic.cli.command;

import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code quarantine}, {@code test} and {@code release} take alike. */
final class NodeCareFlags {
  @Parameters(index = "0", paramLabel = "NODE", description = "The node.")
  String node = "";

  @Option(
      names = {"-y", "--yes"},
      description = "Do not ask for confirmation.")
  boolean yes;

  @Option(names = "--dry-run", description = "Show what would be done, and change nothing.")
  boolean dryRun;
}
