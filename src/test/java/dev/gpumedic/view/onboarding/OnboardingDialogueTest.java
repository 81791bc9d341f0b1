package dev.gpumedic.view.onboarding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.assistant.FakeRemedy;
import dev.gpumedic.remedy.preview.Preview;
import dev.gpumedic.view.dialogue.StreamDialogue;
import dev.gpumedic.view.text.AnsiStyle;
import dev.gpumedic.view.text.ReportLayout;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OnboardingDialogueTest {
  @ParameterizedTest
  @CsvSource({"n,", "No,", "q,", "'',", "y, gpu-1.md", "YES, gpu-1.md", "notes.md, notes.md"})
  void yesAndNoAtTheSavePromptAreAnswersAndNotNames(String typed, @Nullable String file) {
    OnboardingDialogue dialogue = answering(typed + "\n", new ByteArrayOutputStream());

    assertThat(dialogue.fileToSave("gpu-1.md")).isEqualTo(Optional.ofNullable(file));
  }

  @ParameterizedTest
  @CsvSource({"yes, false", "end 1 pod, false", "end 2 pods, true"})
  void aFixThatEndsPodsNamesThemAndNeedsTheirNumber(String typed, boolean confirmed) {
    FakeRemedy remedy = new FakeRemedy();
    remedy.reach = FakeRemedy.ENDS_TWO_PODS;
    Preview preview = remedy.previewUndo(Optional.of("entry-1"));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    OnboardingDialogue dialogue = answering(typed, out);

    dialogue.previewed(preview);

    assertThat(out.toString(UTF_8)).contains("Warning", "That ends pod/ml/a and pod/ml/b.");
    assertThat(dialogue.confirms(preview)).isEqualTo(confirmed);
    assertThat(out.toString(UTF_8)).contains("Type \"end 2 pods\"");
  }

  private static OnboardingDialogue answering(String typed, ByteArrayOutputStream out) {
    return new OnboardingDialogue(
        new StreamDialogue(
            new ByteArrayInputStream(typed.getBytes(UTF_8)), new PrintStream(out, true, UTF_8)),
        () -> new ReportLayout(AnsiStyle.NONE, 200),
        false);
  }
}
