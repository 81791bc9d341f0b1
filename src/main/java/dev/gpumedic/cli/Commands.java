package dev.gpumedic.cli;

import dev.gpumedic.cli.command.CleanupCommand;
import dev.gpumedic.cli.command.CollectCommand;
import dev.gpumedic.cli.command.CompletionCommand;
import dev.gpumedic.cli.command.DemoCommand;
import dev.gpumedic.cli.command.DevicesCommand;
import dev.gpumedic.cli.command.DiagnoseCommand;
import dev.gpumedic.cli.command.DiffCommand;
import dev.gpumedic.cli.command.ExplainCommand;
import dev.gpumedic.cli.command.FitCommand;
import dev.gpumedic.cli.command.FixCommand;
import dev.gpumedic.cli.command.HistoryCommand;
import dev.gpumedic.cli.command.HostScriptCommand;
import dev.gpumedic.cli.command.OnboardCommand;
import dev.gpumedic.cli.command.PlanCommand;
import dev.gpumedic.cli.command.PlaybooksCommand;
import dev.gpumedic.cli.command.QuarantineCommand;
import dev.gpumedic.cli.command.RbacCommand;
import dev.gpumedic.cli.command.ReleaseCommand;
import dev.gpumedic.cli.command.ShellCommand;
import dev.gpumedic.cli.command.TestCommand;
import dev.gpumedic.cli.command.UndoCommand;
import dev.gpumedic.cli.command.UpgradeCheckCommand;
import dev.gpumedic.cli.command.WalkCommand;
import dev.gpumedic.cli.wiring.Session;
import java.util.List;
import picocli.CommandLine;

/** The table of commands. */
public final class Commands {
  public static final List<String> NAMES =
      List.of(
          "diagnose",
          "demo",
          "walk",
          "explain",
          "devices",
          "fit",
          "fix",
          "undo",
          "history",
          "onboard",
          "plan",
          "upgrade-check",
          "diff",
          "quarantine",
          "test",
          "release",
          "shell",
          "host-script",
          "cleanup",
          "collect",
          "playbooks",
          "rbac",
          "completion");

  static {
    // No flag has these types, and loading their converters takes a tenth of a short run.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    System.setProperty("picocli.disable.closures", "true"); // It would search every jar for Groovy.
  }

  private Commands() {}

  /**
   * A command line with only the commands among these words, since reading a command's flags takes
   * time.
   */
  public static CommandLine line(List<String> words, Session session) {
    CommandLine line = new CommandLine(new Gpumedic(session));
    for (String name : NAMES) {
      if (words.contains(name)) {
        line.addSubcommand(name, create(name, session));
      }
    }
    return line;
  }

  /** A command, or a {@link CommandLine} that has subcommands. */
  private static Object create(String name, Session session) {
    return switch (name) {
      case "diagnose" -> new DiagnoseCommand(session);
      case "demo" -> new DemoCommand(session);
      case "walk" -> new WalkCommand(session);
      case "fix" -> new FixCommand(session);
      case "undo" -> new UndoCommand(session);
      case "history" -> new HistoryCommand(session);
      case "onboard" -> new OnboardCommand(session);
      case "plan" -> PlanCommand.withClouds(session);
      case "upgrade-check" -> new UpgradeCheckCommand(session);
      case "diff" -> new DiffCommand(session);
      case "quarantine" -> new QuarantineCommand(session);
      case "test" -> new TestCommand(session);
      case "release" -> new ReleaseCommand(session);
      case "shell" -> new ShellCommand(session);
      case "fit" -> new FitCommand(session);
      case "devices" -> new DevicesCommand(session);
      case "collect" -> new CollectCommand(session);
      case "host-script" -> new HostScriptCommand(session);
      case "explain" -> new ExplainCommand(session);
      case "playbooks" -> new PlaybooksCommand(session);
      case "cleanup" -> new CleanupCommand(session);
      case "rbac" -> new RbacCommand(session);
      case "completion" -> new CompletionCommand(session);
      default -> throw new IllegalArgumentException(name);
    };
  }
}
