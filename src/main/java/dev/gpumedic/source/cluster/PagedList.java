package dev.gpumedic.source.cluster;

import dev.gpumedic.evidence.read.ListReader;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.source.cluster.connect.Connection;
import dev.gpumedic.source.cluster.connect.Request;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import tools.jackson.core.JsonParser;

/** Reads a list page by page. Each is parsed while it arrives. */
final class PagedList {
  private static final int PAGE_SIZE = 1000;
  private static final int TRIES = 3;
  private static final int LATER_PAGES = 3;

  /** A whole list, and the version from which a watch can go on. */
  record Listed<T>(List<T> items, String resourceVersion) {}

  private PagedList() {}

  /** {@code reader} adds the items of one page. */
  static <T> Listed<T> read(
      Connection connection,
      Request list,
      BiFunction<JsonParser, Consumer<T>, ListReader.Position> reader) {
    int size = PAGE_SIZE;
    for (int tries = 1; ; tries++) {
      try {
        return once(connection, list, size, reader);
      } catch (ApiError error) {
        if (tries == TRIES || !(error.isExpired() || error.isUnparsable())) {
          throw error;
        }
        size *=
            error.isExpired()
                ? 10
                : 1; // Fewer pages, so that the list ends before its position expires again.
      }
    }
  }

  private static <T> Listed<T> once(
      Connection connection,
      Request list,
      int size,
      BiFunction<JsonParser, Consumer<T>, ListReader.Position> reader) {
    List<T> items = new ArrayList<>();
    Set<String> tokens = new HashSet<>();
    String path = ApiPath.with(list.path(), "limit", Integer.toString(size));
    while (true) {
      int before = items.size();
      ListReader.Position position =
          connection.read(
              list.at(path),
              parser -> {
                items.subList(before, items.size()).clear(); // What a broken try left.
                return reader.apply(parser, items::add);
              });
      if (position.next().isEmpty()) {
        return new Listed<>(items, position.resourceVersion());
      }
      if (!tokens.add(position.next())) {
        throw new ApiError(ApiError.BROKEN, "the server gave the same page twice");
      }
      // Later pages are larger, since each costs the server a pass over the rest.
      String larger = ApiPath.with(list.path(), "limit", Integer.toString(size * LATER_PAGES));
      path = ApiPath.with(larger, "continue", position.next());
    }
  }
}
