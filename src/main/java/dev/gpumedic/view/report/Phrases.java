package dev.gpumedic.view.report;

import dev.gpumedic.change.Reach;
import dev.gpumedic.change.Risk;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.HostsAlone;
import dev.gpumedic.diagnosis.Overview;
import dev.gpumedic.diagnosis.Unchecked;
import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.driver.Driver;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.playbook.spec.Severity;
import dev.gpumedic.support.Words;
import java.util.ArrayList;
import java.util.List;

/** Wordings that every form of the report shares. */
public final class Phrases {
  private Phrases() {}

  /** Where the evidence is from. A recording is always marked as one. */
  public static String origin(Diagnosis diagnosis) {
    String name = diagnosis.origin().name();
    return switch (diagnosis.origin().sort()) {
      case LIVE -> name;
      case SAVED -> name + " (saved evidence)";
      case RECORDING -> name + " (a recording)";
    };
  }

  /** The counts, which are not the cluster's where only some nodes or pods were looked at. */
  static String overview(Diagnosis diagnosis) {
    int hostsAlone = HostsAlone.in(diagnosis.snapshot()).size();
    if (hostsAlone > 0 && diagnosis.snapshot().seen(Kinds.NODE).isEmpty()) {
      return Words.count(hostsAlone, "host") + " and no Node";
    }
    String counts = String.join(", ", diagnosis.overview().phrases());
    if (diagnosis.overview().targeted()) {
      return counts + " among what was asked about";
    }
    if (diagnosis.snapshot().inventory(Kinds.NODE).covers(Scope.ALL)
        && diagnosis.snapshot().inventory(Kinds.POD).covers(Scope.TROUBLED)) {
      return counts;
    }
    return counts
        + " in the part that was "
        + (diagnosis.origin().sort() == EvidenceSource.Origin.Sort.SAVED ? "saved" : "read");
  }

  /** Neither a decision nor a fix that ends pods is ever called safe. */
  public static String risk(Risk risk, boolean decision, Reach reach) {
    List<String> parts = new ArrayList<>(decision ? List.of("your decision") : List.of());
    if (risk.compareTo(Risk.RESTART) > 0
        || (!reach.isDisruptive() && (risk == Risk.RESTART || !decision))) {
      parts.add(risk(risk));
    }
    if (reach.isDisruptive()) {
      parts.add(reach.phrase());
    }
    return String.join("; ", parts);
  }

  private static String risk(Risk risk) {
    return switch (risk) {
      case SAFE -> "safe";
      case RESTART -> "restarts pods";
      case NODE -> "changes the node";
      case MANUAL -> "by hand";
    };
  }

  /** The outcome in a sentence, which never calls a cluster healthy that could not be read. */
  public static String outcome(Diagnosis diagnosis) {
    List<String> counts = new ArrayList<>();
    for (Severity severity : Severity.values()) {
      long count =
          diagnosis.findings().stream().filter(finding -> finding.severity() == severity).count();
      if (count > 0) {
        counts.add(
            Words.count(count, severity == Severity.ADVICE ? "suggestion" : Words.of(severity)));
      }
    }
    List<String> unmatched =
        diagnosis.overview().unmatched().stream().map(Unchecked::what).toList();
    if (counts.isEmpty() && !unmatched.isEmpty()) {
      return "Nothing matches " + Words.list(unmatched) + ".";
    }
    String found = counts.isEmpty() ? "No problem found" : Words.list(counts);
    if (diagnosis.isIncomplete()) {
      return found + " in what could be read. Some reads failed, so there may be more.";
    }
    int waiting = diagnosis.overview().waitingPods();
    if (counts.isEmpty() && waiting > 0) {
      return "No cause found for " + Words.count(waiting, "waiting pod") + " in what was checked.";
    }
    return found
        + (counts.isEmpty() && !diagnosis.unchecked().isEmpty() ? " in what was checked." : ".");
  }

  /** What a diagnosis looked at, for one that found nothing. */
  public static String checked(Diagnosis diagnosis) {
    Overview overview = diagnosis.overview();
    int hostsAlone = HostsAlone.in(diagnosis.snapshot()).size();
    if (hostsAlone > 0 && overview.acceleratorNodes() == 0 && overview.pods() == 0) {
      return "Checked the devices, the driver and the runtime of "
          + Words.count(hostsAlone, "host")
          + ".";
    }
    if (overview.isOfPodsAlone()) {
      return "Checked " + Words.count(overview.pods(), "pod") + " using or serving devices.";
    }
    int unprobed = overview.acceleratorNodes() - overview.probedNodes();
    return "Checked "
        + Words.count(overview.acceleratorNodes(), "accelerator node")
        + ", and "
        + Words.count(overview.pods(), "pod")
        + " using or serving devices."
        + (unprobed == 0
            ? ""
            : " Did not look at " + Words.count(unprobed, "host") + "; --probe=all does that.");
  }

  /** The driver's and the runtime's. Only its host or a label gives the driver's. */
  public static String versions(NodeFacts node) {
    String driver = Driver.of(node).version();
    return "driver "
        + (driver.isEmpty() ? "unknown" : driver)
        + ", "
        + (node.runtimeVersion().isEmpty() ? "runtime unknown" : node.runtimeVersion());
  }

  static String refs(List<Ref> refs) {
    return Words.list(refs.stream().map(Ref::toString).toList());
  }
}
