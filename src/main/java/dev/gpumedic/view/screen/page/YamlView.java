package dev.gpumedic.view.screen.page;

import dev.gpumedic.assistant.BackgroundTask;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.view.screen.widget.KeyBinding;
import dev.gpumedic.view.screen.widget.Line;
import dev.gpumedic.view.screen.widget.Pane;
import dev.gpumedic.view.screen.widget.Symbols;
import java.util.List;
import java.util.stream.Stream;

/** One whole object, read afresh. */
final class YamlView extends TextView {
  private final Ref ref;
  private final BackgroundTask<String> yaml;
  private boolean shown;

  YamlView(ScreenContext screen, Ref ref) {
    super(screen);
    this.ref = ref;
    this.yaml = screen.assistant().yaml(ref);
  }

  @Override
  public String title() {
    return ref.toString();
  }

  @Override
  public void catchUp() {
    if (!shown && yaml.value().isPresent()) {
      pane.show(Symbols.yaml(yaml.value().get()));
      shown = true;
    }
  }

  @Override
  public List<Pane> draw(int width, int height) {
    return List.of(
        shown
            ? pane.draw(Line.EMPTY, width, height)
            : Pane.of(screen.waiting(yaml.failure(), "Reading it", width), height));
  }

  @Override
  public List<KeyBinding> bindings() {
    return Stream.concat(
            pane.bindings().stream(),
            yaml.value().map(text -> new RowActions(screen).copy("the YAML", () -> text)).stream())
        .toList();
  }
}
