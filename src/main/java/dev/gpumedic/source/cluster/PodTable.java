package dev.gpumedic.source.cluster;

import dev.gpumedic.evidence.read.ListReader;
import dev.gpumedic.source.cluster.connect.Request;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/**
 * The table that {@code kubectl get pods -A -o wide} prints. It is a fortieth of the size of the
 * pods, and says on which nodes they are in trouble.
 *
 * @param nodes every node that has a pod; "" stands for the pods that have no node
 */
public record PodTable(Set<String> nodes, Set<String> troubledNodes) {
  private static final String AS_TABLE = "application/json;as=Table;g=meta.k8s.io;v=v1";
  private static final String NONE = "<none>";
  private static final List<String> COLUMNS =
      List.of("Ready", "Status", "Restarts", "Node", "Readiness Gates");

  /** The server counts days only from the second day on. */
  private static final Pattern OLD_RESTARTS = Pattern.compile("\\d+ \\(\\d+[dy].* ago\\)");

  private record Column(String name) {}

  private record Row(List<String> cells) {}

  private record Reply(
      ListReader.Position metadata, List<Column> columnDefinitions, List<Row> rows) {}

  /** Empty if the server's cache does not answer, or the table is not as we know it. */
  public static Optional<PodTable> fromCache(ClusterApi cluster) {
    // The cache ignores a limit, and etcd does not.
    Reply reply =
        cluster
            .connection()
            .exchange(
                Request.get("/api/v1/pods?resourceVersion=0&limit=1&includeObject=None")
                    .accepting(AS_TABLE))
            .as(Reply.class);
    List<String> names = reply.columnDefinitions().stream().map(Column::name).toList();
    if (!reply.metadata().next().isEmpty()
        || !names.containsAll(COLUMNS)
        || reply.rows().stream().anyMatch(row -> row.cells().size() != names.size())) {
      return Optional.empty();
    }
    List<Integer> positions = COLUMNS.stream().map(names::indexOf).toList();
    Set<String> nodes = new HashSet<>();
    Set<String> troubled = new TreeSet<>();
    for (Row row : reply.rows()) {
      IntFunction<String> cell = column -> row.cells().get(positions.get(column));
      String node = cell.apply(3).equals(NONE) ? "" : cell.apply(3);
      nodes.add(node);
      if (isTroubled(cell.apply(0), cell.apply(1), cell.apply(2), cell.apply(4))) {
        troubled.add(node);
      }
    }
    return Optional.of(new PodTable(nodes, troubled));
  }

  static boolean isTroubled(String ready, String status, String restarts, String gates) {
    if (status.equals("Completed")) {
      // A pod that restarts its container also reads so, between two runs.
      return !isCalm(restarts);
    }
    return !status.equals("Running")
        || !isWhole(ready)
        || !isCalm(restarts)
        || !(gates.equals(NONE) || isWhole(gates));
  }

  private static boolean isCalm(String restarts) {
    return restarts.equals("0") || OLD_RESTARTS.matcher(restarts).matches();
  }

  /** Such as "2/2". */
  private static boolean isWhole(String share) {
    int slash = share.indexOf('/');
    return slash > 0 && share.substring(0, slash).equals(share.substring(slash + 1));
  }
}
