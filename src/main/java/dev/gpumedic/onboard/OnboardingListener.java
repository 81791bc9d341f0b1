package dev.gpumedic.onboard;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.remedy.preview.Preview;
import java.util.List;

/** Whoever follows a run. The questions are asked only where a person can answer. */
public interface OnboardingListener {
  void began(NodeProfile profile);

  void ticked(StageResult item);

  /** What it waits for. The same lines may come many times. */
  void working(List<String> lines);

  void found(Stage stage, Finding finding);

  void previewed(Preview preview);

  boolean confirms(Preview preview);

  /** Whether to go through an optional stage. */
  boolean wants(Stage stage, String offer);

  /** After a step that gpumedic cannot take: whether to look again, or else to stop. */
  boolean looksAgain();
}
