package dev.gpumedic.change;

import java.util.List;

/** What to set, never how. The preview, the printed commands and the application derive from it. */
public sealed interface Change
    permits ObjectChange,
        SourceChange,
        RecreateWorkload,
        CreateObject,
        RestartPods,
        HostChange,
        ManualSteps {
  Risk risk();

  /** Lines for a POSIX shell, ready to paste. */
  List<String> commands(Workstation workstation);

  /** A unified diff, or nothing where the command says it all. */
  default String diff() {
    return "";
  }
}
