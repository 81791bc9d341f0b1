package dev.gpumedic.view.screen.page;

import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.draft.PlaybookDraft;
import dev.gpumedic.view.screen.widget.KeyBinding;
import dev.gpumedic.view.screen.widget.Line;
import dev.gpumedic.view.screen.widget.PaneLayout;
import dev.gpumedic.view.screen.widget.PromptView;
import dev.gpumedic.view.screen.widget.Symbols;
import dev.gpumedic.view.screen.widget.Tone;
import java.util.List;

/** The site playbook that would explain a finding next time, shown before it is saved. */
final class DraftView extends PromptView {
  private final ScreenContext screen;
  private final PlaybookDraft draft;

  DraftView(ScreenContext screen, PlaybookDraft draft) {
    this.screen = screen;
    this.draft = draft;
  }

  @Override
  public String title() {
    return "New playbook";
  }

  @Override
  public List<Line> body(int width) {
    PaneLayout layout = new PaneLayout(width);
    Symbols.yaml(draft.yaml()).forEach(layout::add);
    return layout.lines();
  }

  @Override
  public List<Line> prompt(int width) {
    return new PaneLayout(width)
        .add(
            Line.of("Add " + draft.cause() + " to your playbooks?  ", Tone.STRONG)
                .add(Symbols.key("enter", "saves it, and it applies from the next start.")))
        .lines();
  }

  @Override
  public List<KeyBinding> answers() {
    return List.of(
        KeyBinding.of("enter", "save", "Save it among your playbooks", this::save),
        new RowActions(screen).copy("the playbook", draft::yaml));
  }

  private void save() {
    screen.back();
    screen.after(
        screen.assistant().save(draft), file -> screen.tell(Verdict.PASSED, "Saved " + file));
  }
}
