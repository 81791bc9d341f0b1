package dev.gpumedic.view.report;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.FailOnPolicy;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.diagnosis.Overview;
import dev.gpumedic.diagnosis.Unchecked;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.playbook.spec.Severity;
import dev.gpumedic.support.Words;
import dev.gpumedic.view.text.TerminalText;

/**
 * The report in Prometheus's text format, for a Pushgateway or a textfile collector, so that
 * findings can alert.
 */
public final class PrometheusReport {
  private PrometheusReport() {}

  public static String of(Diagnosis diagnosis, FailOnPolicy gate) {
    StringBuilder text =
        new StringBuilder(header("finding", "1 for each subject of each finding."));
    for (Finding finding : diagnosis.findings()) {
      for (Ref subject : finding.subjects()) {
        text.append(
            "gpumedic_finding{cause=%s,severity=%s,confidence=%s,subject=%s,ignored=%s} 1\n"
                .formatted(
                    label(finding.id()),
                    label(Words.of(finding.severity())),
                    label(finding.confidence()),
                    label(subject),
                    label(gate.ignores(finding))));
      }
    }
    text.append(header("findings", "Findings that are not ignored, by severity."));
    for (Severity severity : Severity.values()) {
      long count =
          diagnosis.findings().stream()
              .filter(finding -> finding.severity() == severity && !gate.ignores(finding))
              .count();
      text.append("gpumedic_findings{severity=")
          .append(label(Words.of(severity)))
          .append("} ")
          .append(count)
          .append('\n');
    }
    Overview overview = diagnosis.overview();
    return text
        + gauge(
            "failed_reads",
            "Reads that the diagnosis needed and could not make.",
            diagnosis.unchecked().stream().filter(Unchecked::failed).count())
        + gauge(
            "devices_advertised",
            "Devices in the nodes' Allocatable.",
            overview.advertisedDevices())
        + gauge(
            "devices_expected",
            "Devices that the nodes should advertise.",
            overview.expectedDevices())
        + gauge("waiting_pods", "Accelerator pods that have no node.", overview.waitingPods())
        + gauge(
            "diagnosis_timestamp_seconds",
            "When the evidence was read.",
            diagnosis.snapshot().now().getEpochSecond());
  }

  private static String gauge(String name, String help, long value) {
    return header(name, help) + "gpumedic_" + name + " " + value + "\n";
  }

  private static String header(String name, String help) {
    return "# HELP gpumedic_" + name + " " + help + "\n# TYPE gpumedic_" + name + " gauge\n";
  }

  private static String label(Object value) {
    return '"'
        + TerminalText.line(value.toString()).replace("\\", "\\\\").replace("\"", "\\\"")
        + '"';
  }
}
