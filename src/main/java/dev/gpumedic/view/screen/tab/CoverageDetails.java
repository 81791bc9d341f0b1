package dev.gpumedic.view.screen.tab;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Overview;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.playbook.spec.Severity;
import dev.gpumedic.support.Words;
import dev.gpumedic.view.screen.widget.Line;
import dev.gpumedic.view.screen.widget.PaneLayout;
import dev.gpumedic.view.screen.widget.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What a diagnosis looked at and what it could not, so that silence is not taken for health. */
final class CoverageDetails {
  private CoverageDetails() {}

  /** Advice is no fault. */
  static boolean isWell(Diagnosis diagnosis) {
    return diagnosis.findings().stream().allMatch(finding -> finding.severity() == Severity.ADVICE);
  }

  static Line label(Diagnosis diagnosis) {
    if (diagnosis.isIncomplete()) {
      return Line.of("UNKNOWN", Tone.WARN);
    }
    return isWell(diagnosis) ? Line.of("OK", Tone.GOOD) : Line.of("·", Tone.FAINT);
  }

  static Line headline(Diagnosis diagnosis) {
    if (diagnosis.isIncomplete()) {
      return Line.of("Some reads failed, so faults may be hidden");
    }
    if (isWell(diagnosis)) {
      return Line.of(
          diagnosis.unchecked().isEmpty()
              ? "No fault found"
              : "No fault found in what could be checked",
          Tone.STRONG);
    }
    return Line.of(
        diagnosis.unchecked().isEmpty() ? "What was checked" : "What was checked, and what was not",
        Tone.FAINT);
  }

  static List<Line> details(Diagnosis diagnosis, int width) {
    Overview overview = diagnosis.overview();
    Snapshot snapshot = diagnosis.snapshot();
    List<Line> checked = new ArrayList<>();
    checked.add(
        Line.of(
            Words.count(overview.acceleratorNodes(), "accelerator node")
                + (overview.expectedDevices() == 0
                    ? ""
                    : ", advertising "
                        + overview.advertisedDevices()
                        + " of "
                        + Words.count(overview.expectedDevices(), overview.deviceNoun()))));
    checked.add(
        Line.of(
            Words.count(overview.pods(), "pod")
                + " of the accelerator stack and its workloads, "
                + overview.waitingPods()
                + " waiting"));
    if (overview.probedNodes() > 0) {
      checked.add(Line.of("the host of " + Words.count(overview.probedNodes(), "node")));
    }
    List<Line> unchecked =
        new ArrayList<>(
            diagnosis.unchecked().stream()
                .map(
                    each ->
                        Line.of(each.what(), each.failed() ? Tone.WARN : Tone.PLAIN)
                            .add(": " + each.why(), Tone.FAINT))
                .toList());
    if (overview.probedNodes() < overview.acceleratorNodes()) {
      unchecked.add(
          Line.of("the hosts of nodes that look healthy")
              .add(": they are judged by what they advertise", Tone.FAINT));
    }
    return new PaneLayout(width)
        .field("Checked", checked)
        .gap()
        .field("Unchecked", unchecked)
        .gap()
        .field(
            "Read",
            Line.of(
                snapshot.kinds().stream()
                    .filter(kind -> !snapshot.seen(kind).isEmpty())
                    .map(
                        kind ->
                            Words.count(snapshot.seen(kind).size(), kind.name())
                                .replaceFirst("(?<=s)s$", "es")
                                .replaceFirst("ys$", "ies"))
                    .collect(Collectors.joining(", ")),
                Tone.FAINT))
        .trimmed();
  }
}
