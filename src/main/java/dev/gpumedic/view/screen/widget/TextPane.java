package dev.gpumedic.view.screen.widget;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A long text that scrolls both ways, wraps, and can be searched. */
public final class TextPane {
  private static final int SIDEWAYS = 16;

  private final Scroller scroller = new Scroller();
  private final Filter search = new Filter();
  private List<Line> lines = List.of();
  private List<Line> rows = List.of();

  /** For each row, the line that it is a part of. */
  private List<Integer> origins = List.of();

  private int laidOutAt;
  private boolean wraps = true;
  private int left;
  private Optional<Integer> wanted = Optional.empty();
  private String searched = "";
  private List<Integer> hits = List.of();
  private int hit;

  /** It stays at the end of a text that grows, if it was there. */
  public void show(List<Line> text) {
    if (!lines.isEmpty() && scroller.isAtEnd()) {
      reveal(text.size());
    }
    lines = text;
    laidOutAt = 0;
    hits = find();
  }

  public void reveal(int line) {
    wanted = Optional.of(line);
  }

  public void scroll(int distance) {
    scroller.by(distance);
  }

  public boolean type(String key) {
    return search.type(key);
  }

  public boolean isTyping() {
    return search.isTyping();
  }

  public Pane draw(Line title, int width, int height) {
    if (laidOutAt != width) {
      layOut(width);
    }
    if (!search.words().equals(searched)) {
      searched = search.words();
      hits = find();
      int from = origins.isEmpty() ? 0 : origins.get(Math.min(scroller.top(), origins.size() - 1));
      hit = (int) hits.stream().filter(line -> line < from).count();
      step(0);
    }
    wanted.ifPresent(
        line ->
            scroller.to(
                (origins.contains(line) ? origins.indexOf(line) : rows.size()) - height / 3));
    wanted = Optional.empty();
    List<Line> shown =
        scroller.window(rows, height).stream()
            .map(row -> row.from(left).cut(width).marking(searched, Tone.BADGE))
            .toList();
    Line note =
        searched.isEmpty()
            ? scroller.position()
            : hits.isEmpty()
                ? Line.of("no match", Tone.WARN)
                : Line.of(
                    "match " + (Math.min(hit, hits.size() - 1) + 1) + " of " + hits.size(),
                    Tone.FAINT);
    return new Pane(title.add(search.label()), note, shown, height);
  }

  public List<KeyBinding> bindings() {
    List<KeyBinding> bindings = new ArrayList<>(search.bindings("search", "Search the text"));
    if (!hits.isEmpty()) {
      bindings.add(KeyBinding.of("n", "next", "The next match, the previous", () -> step(1)));
      bindings.add(KeyBinding.quiet("N", "The next match, the previous", () -> step(-1)));
    }
    bindings.add(
        KeyBinding.of("w", wraps ? "unwrap" : "wrap", "Wrap long lines, or not", this::toggleWrap));
    if (!wraps) {
      bindings.add(KeyBinding.quiet("→ l", "Right, left", () -> left += SIDEWAYS));
      bindings.add(
          KeyBinding.quiet("← h", "Right, left", () -> left = Math.max(0, left - SIDEWAYS)));
    }
    bindings.addAll(scroller.bindings());
    return bindings;
  }

  private void toggleWrap() {
    if (!origins.isEmpty()) {
      reveal(origins.get(Math.min(origins.size() - 1, scroller.top() + scroller.height() / 3)));
    }
    wraps = !wraps;
    left = 0;
    laidOutAt = 0;
  }

  private void step(int distance) {
    if (!hits.isEmpty()) {
      hit = Math.floorMod(hit + distance, hits.size());
      reveal(hits.get(hit));
    }
  }

  private List<Integer> find() {
    Predicate<String> matches = search.matcher();
    return searched.isEmpty()
        ? List.of()
        : IntStream.range(0, lines.size())
            .filter(index -> matches.test(lines.get(index).text()))
            .boxed()
            .toList();
  }

  private void layOut(int width) {
    laidOutAt = width;
    rows = new ArrayList<>();
    origins = new ArrayList<>();
    for (int index = 0; index < lines.size(); index++) {
      List<Line> parts = wraps ? lines.get(index).wrap(width) : List.of(lines.get(index));
      rows.addAll(parts);
      origins.addAll(Collections.nCopies(parts.size(), index));
    }
  }
}
