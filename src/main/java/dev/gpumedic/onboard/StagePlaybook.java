package dev.gpumedic.onboard;

import dev.gpumedic.diagnosis.Finding;
import java.util.List;

/** A playbook of {@code playbooks/onboarding}, and the stages that it answers for. */
record StagePlaybook(String playbook, List<Stage> stages) {
  static final StagePlaybook DRIVER = of("driver", Stage.HARDWARE, Stage.DRIVER);
  static final StagePlaybook RUNTIME = of("runtime", Stage.TOOLKIT, Stage.RUNTIME);
  static final StagePlaybook OPERATOR = of("operator", Stage.DRIVER, Stage.TOOLKIT, Stage.RUNTIME);
  static final StagePlaybook LABELS = of("labels", Stage.LABELS);
  static final StagePlaybook TAINT = of("taint", Stage.TAINT);
  static final StagePlaybook PLUGIN = of("plugin", Stage.PLUGIN);
  static final StagePlaybook ALLOCATABLE = of("allocatable", Stage.ALLOCATABLE);
  static final StagePlaybook ISOLATION = of("isolation", Stage.ISOLATION);
  static final StagePlaybook MONITORING = of("monitoring", Stage.MONITORING);

  private static StagePlaybook of(String name, Stage... stages) {
    return new StagePlaybook("onboard-" + name, List.of(stages));
  }

  /** The stage of the finding's layer, or else the first. */
  Stage stageOf(Finding finding) {
    return stages.stream()
        .filter(stage -> stage.layer().equals(finding.cause().layer()))
        .findFirst()
        .orElse(stages.get(0));
  }
}
