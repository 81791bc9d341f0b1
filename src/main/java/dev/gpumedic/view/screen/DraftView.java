package dev.gpumedic.view.screen;

import dev.gpumedic.playbook.PlaybookDraft;
import dev.gpumedic.playbook.Verdict;
import java.util.List;

/** The site playbook that would explain a finding next time, shown before it is saved. */
final class DraftView extends PromptView {
  private final Desk desk;
  private final PlaybookDraft draft;

  DraftView(Desk desk, PlaybookDraft draft) {
    this.desk = desk;
    this.draft = draft;
  }

  @Override
  public String title() {
    return "New playbook";
  }

  @Override
  List<Line> body(int width) {
    Layout layout = new Layout(width);
    Marks.yaml(draft.yaml()).forEach(layout::add);
    return layout.lines();
  }

  @Override
  List<Line> prompt(int width) {
    return new Layout(width)
        .add(
            Line.of("Add " + draft.cause() + " to your playbooks?  ", Tone.STRONG)
                .add(Marks.key("enter", "saves it, and it applies from the next start.")))
        .lines();
  }

  @Override
  List<Binding> answers() {
    return List.of(
        Binding.of("enter", "save", "Save it among your playbooks", this::save),
        new Actions(desk).copy("the playbook", draft::yaml));
  }

  private void save() {
    desk.back();
    desk.after(desk.assistant().save(draft), file -> desk.tell(Verdict.PASSED, "Saved " + file));
  }
}
