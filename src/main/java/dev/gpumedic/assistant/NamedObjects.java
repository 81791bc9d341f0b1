package dev.gpumedic.assistant;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.kube.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The objects that findings name, as subjects or as affected. */
public final class NamedObjects {
  private NamedObjects() {}

  public static List<Ref> by(Finding finding) {
    return Stream.concat(finding.subjects().stream(), finding.affected().stream()).toList();
  }

  static Map<Ref, List<Finding>> findings(Diagnosis diagnosis) {
    Map<Ref, List<Finding>> findings = new HashMap<>();
    for (Finding finding : diagnosis.findings()) {
      by(finding)
          .forEach(ref -> findings.computeIfAbsent(ref, unused -> new ArrayList<>()).add(finding));
    }
    return findings;
  }
}
