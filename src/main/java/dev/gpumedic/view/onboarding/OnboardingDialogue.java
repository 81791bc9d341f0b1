package dev.gpumedic.view.onboarding;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.onboard.NodeProfile;
import dev.gpumedic.onboard.OnboardingListener;
import dev.gpumedic.onboard.Stage;
import dev.gpumedic.onboard.StageResult;
import dev.gpumedic.remedy.preview.Preview;
import dev.gpumedic.support.Failure;
import dev.gpumedic.view.dialogue.Dialogue;
import dev.gpumedic.view.fix.FixText;
import dev.gpumedic.view.text.ReportLayout;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Tells a run as it goes, a line for each stage, and asks its questions. */
public final class OnboardingDialogue implements OnboardingListener {
  private static final int INDENT = 6;

  private final Dialogue dialogue;
  private final Supplier<ReportLayout> sheets;
  private final boolean dryRun;
  private List<String> lastWork = List.of();
  private Instant since = Instant.now();

  public OnboardingDialogue(Dialogue dialogue, Supplier<ReportLayout> sheets, boolean dryRun) {
    this.dialogue = dialogue;
    this.sheets = sheets;
    this.dryRun = dryRun;
  }

  @Override
  public void began(NodeProfile profile) {
    dialogue.say(
        sheets
            .get()
            .heading("Onboarding " + profile.node() + " (" + profile.context() + ")")
            .paragraph(0, profile.line())
            .blank());
  }

  @Override
  public void ticked(StageResult item) {
    dialogue.say(SummaryText.item(item, sheets.get()));
    lastWork = List.of();
    since = Instant.now();
  }

  /**
   * Only what is new, with the time since the last stage, so that a long wait stays a short page.
   */
  @Override
  public void working(List<String> lines) {
    Duration waited = Duration.between(since, Instant.now());
    String time = "%2d:%02d ".formatted(waited.toMinutes(), waited.toSecondsPart());
    ReportLayout sheet = sheets.get();
    lines.stream()
        .filter(line -> !lastWork.contains(line))
        .forEach(
            line ->
                sheet.hanging(
                    " ".repeat(INDENT) + sheet.paint().faint(time),
                    INDENT + time.length(),
                    line,
                    sheet.paint()::faint));
    dialogue.say(sheet);
    lastWork = lines;
  }

  @Override
  public void found(Stage stage, Finding finding) {
    dialogue.say("");
    ReportLayout sheet = sheets.get();
    sheet
        .hanging("", 0, stage.title() + ": " + finding.summary(), sheet.paint()::yellow)
        .row("Cause", finding.id() + " (" + finding.confidence() + ")")
        .row("Why", finding.cause().explanation());
    dialogue.say(sheet.blank());
  }

  @Override
  public void previewed(Preview preview) {
    FixText.preview(preview, sheets.get(), dryRun || !preview.needsPerson().isEmpty())
        .lines()
        .forEach(dialogue::say);
    dialogue.say("");
  }

  @Override
  public boolean confirms(Preview preview) {
    dialogue.say(sheets.get().paragraph(0, preview.confirmation().question()));
    return dialogue.ask("confirm", List.of()).filter(preview.confirmation()::accepts).isPresent();
  }

  @Override
  public boolean wants(Stage stage, String offer) {
    dialogue.say(
        sheets.get().paragraph(0, stage.title() + " is optional. " + offer + ". Set it up?"));
    return dialogue
        .choose(List.of("no", "yes"))
        .orElseThrow(() -> Failure.notDone("Interrupted. Run this again to resume."))
        .equals("yes");
  }

  @Override
  public boolean looksAgain() {
    dialogue.say(
        sheets
            .get()
            .paragraph(
                0, "Run those commands, then look again. Or stop: a later run resumes here."));
    return dialogue.choose(List.of("again", "stop")).equals(Optional.of("again"));
  }

  /** Empty if the user wants no file. */
  public Optional<String> fileToSave(String suggestion) {
    dialogue.say(
        sheets
            .get()
            .paragraph(
                0,
                "Save this summary as Markdown? Answer y for "
                    + suggestion
                    + ", or name another file. Enter skips it."));
    return dialogue
        .ask("[no, yes, a file]", List.of(suggestion))
        .filter(answer -> !answer.matches("(?i)|no?|nope|skip|q|quit|exit"))
        .map(answer -> answer.matches("(?i)y|yes") ? suggestion : answer);
  }
}
