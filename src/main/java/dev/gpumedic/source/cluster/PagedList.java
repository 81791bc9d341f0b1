package dev.gpumedic.source.cluster;

import dev.gpumedic.evidence.read.ListReader;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.source.cluster.connect.Body;
import dev.gpumedic.source.cluster.connect.Connection;
import dev.gpumedic.source.cluster.connect.Request;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.document.Binder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import tools.jackson.core.JsonParser;

/** Reads a list page by page. The next page loads while this one is parsed. */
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
    String path = ApiPath.with(list.path(), "limit", Integer.toString(size));
    List<T> items = new ArrayList<>();
    Set<String> tokens = new HashSet<>();
    Body page = connection.exchange(list.at(path));
    while (true) {
      String token = page.parse(PagedList::nextToken);
      if (token.isEmpty()) {
        return new Listed<>(
            items, page.parse(parser -> reader.apply(parser, items::add)).resourceVersion());
      }
      if (!tokens.add(token)) {
        throw new ApiError(ApiError.BROKEN, "the server gave the same page twice");
      }
      // The first page is small, so that parsing starts early; each costs the server a pass over
      // the rest.
      String larger = ApiPath.with(list.path(), "limit", Integer.toString(size * LATER_PAGES));
      Request following = list.at(ApiPath.with(larger, "continue", token));
      Future<Body> next = Background.compute("next page", () -> connection.exchange(following));
      page.parse(parser -> reader.apply(parser, items::add));
      page = Background.await(next);
    }
  }

  /** Built-in kinds have their metadata before their items, so this reads only a few bytes. */
  private static String nextToken(JsonParser parser) {
    parser.nextToken();
    for (String field = parser.nextName(); field != null; field = parser.nextName()) {
      parser.nextToken();
      if (field.equals("metadata")) {
        return Binder.LENIENT.read(parser, ListReader.Position.class).next();
      }
      parser.skipChildren();
    }
    return "";
  }
}
