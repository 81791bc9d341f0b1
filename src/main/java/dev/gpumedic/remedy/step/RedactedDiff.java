package dev.gpumedic.remedy.step;

import dev.gpumedic.change.Diffs;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.source.cluster.write.HostFile;
import dev.gpumedic.support.document.Tree;

/** Diffs of raw objects and files, fit to show. */
final class RedactedDiff {
  private RedactedDiff() {}

  /** Either may be null, for an object that is not there. */
  static String diff(Ref target, Tree before, Tree after) {
    return Diffs.between(target.toString(), yaml(before), yaml(after));
  }

  static String diff(String node, HostFile file) {
    return Diffs.between(
        node + ":" + file.path(),
        Redaction.text(file.before().orElse("")),
        Redaction.text(file.after().orElse("")));
  }

  private static String yaml(Tree object) {
    return object.isNull() ? "" : Redaction.object(object).yaml();
  }
}
