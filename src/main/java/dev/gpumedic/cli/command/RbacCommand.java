package dev.gpumedic.cli.command;

import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.source.cluster.RbacRoles;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code gpumedic rbac}. */
@Command(name = "rbac", description = "Print the least-privilege roles: read, probe and fix.")
public final class RbacCommand implements Callable<Integer> {
  private static final String HOW_TO_BIND =
      """
      # Each role includes the one before it: read, probe, fix. Apply them, then bind one:
      #   kubectl create clusterrolebinding NAME --clusterrole=%s --user=USER
      # Whoever may create privileged pods (probe, fix) can be root on every node.
      """;

  @Parameters(paramLabel = "ROLE", description = "read, probe or fix; by default all three.")
  List<String> names = new ArrayList<>();

  private final Session session;

  public RbacCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    List<RbacRoles> roles =
        names.isEmpty()
            ? List.of(RbacRoles.values())
            : names.stream().map(RbacCommand::named).distinct().toList();
    Tree manifests = Tree.list(roles, role -> role.manifest(session.declarations()));
    session.print(
        () -> Tree.mapping().with("apiVersion", "v1").with("kind", "List").with("items", manifests),
        () ->
            HOW_TO_BIND.formatted(roles.get(0).roleName())
                + manifests.items().stream().map(Tree::yaml).collect(Collectors.joining("---\n")));
    return ExitCode.DONE;
  }

  private static RbacRoles named(String name) {
    return Arrays.stream(RbacRoles.values())
        .filter(role -> Words.of(role).equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () -> Failure.usage("There is no role \"" + name + "\"; use read, probe or fix."));
  }
}
