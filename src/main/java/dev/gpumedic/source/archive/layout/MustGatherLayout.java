package dev.gpumedic.source.archive.layout;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.source.archive.input.SavedFile;
import dev.gpumedic.source.archive.merge.KubectlOutput;
import dev.gpumedic.source.archive.merge.LooseLogs;
import dev.gpumedic.source.archive.merge.MergedInputs;
import dev.gpumedic.source.archive.merge.MustGatherNames;
import dev.gpumedic.source.archive.merge.SavedDocument;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The GPU Operator's {@code must-gather.sh}, and kubectl-nv's variant of it. */
public final class MustGatherLayout implements DumpLayout {
  /** Lists of the operator's whole namespace. */
  private static final Pattern OPERANDS = Pattern.compile("gpu_operand_(pods|ds)\\.yaml");

  /** Chosen by label or by name, so they prove no absence. */
  private static final Pattern CHOSEN =
      Pattern.compile(
          "gpu_nodes\\.(descr|yaml)|gpu_operator_pod\\.yaml|gpu_operand_(pod|ds)_.+\\.descr"
              + "|resourceslices-.+\\.yaml");

  private static final Pattern OPERAND_LOG =
      Pattern.compile("gpu_operand_pod_(.+?)(\\.previous)?\\.log");
  private static final Pattern OPERATOR_LOG =
      Pattern.compile("gpu_operator_(?:pod|logs_([^.]+))(\\.previous)?\\.log");
  private static final Pattern UNUSED =
      Pattern.compile(
          "gpu_(nodes|opera\\w+)\\.(status|labels)|gpu_operand_pod_images\\.txt|all_machines\\.list"
              + "|gpu_device_usage_.+\\.log|must-gather(\\.stderr)?\\.log");

  private final MergedInputs inputs;
  private boolean seen;

  public MustGatherLayout(MergedInputs inputs) {
    this.inputs = inputs;
  }

  @Override
  public boolean read(SavedFile entry) throws IOException {
    String name = entry.fileName();
    Matcher operandLog = OPERAND_LOG.matcher(name);
    Matcher operatorLog = OPERATOR_LOG.matcher(name);
    if (OPERANDS.matcher(name).matches()) {
      for (SavedDocument list : objects(entry)) {
        list.namespaces()
            .forEach(
                (kind, namespaces) ->
                    namespaces.stream()
                        .filter(unused -> list.list())
                        .forEach(each -> inputs.shelf(kind).cover(new Scope.InNamespace(each))));
      }
    } else if (CHOSEN.matcher(name).matches()) {
      objects(entry);
    } else if (name.equals("cluster_policy.missing") || name.equals("cluster_policy.yaml")) {
      if (name.endsWith(".missing") || !objects(entry).isEmpty()) {
        inputs.shelf(Kinds.CLUSTER_POLICY.stored()).cover(Scope.ALL);
      }
    } else if (operandLog.matches()) {
      inputs
          .looseLogs()
          .read(entry, entry.lines(), operandLog.group(1), "", operandLog.group(2) != null);
    } else if (operatorLog.matches()) {
      String container = Objects.requireNonNullElse(operatorLog.group(1), "");
      inputs
          .looseLogs()
          .read(entry, entry.lines(), LooseLogs.OPERATOR, container, operatorLog.group(2) != null);
    } else if (!UNUSED.matcher(name).matches()
        && !MustGatherNames.builtIn().unused().matches(name)) {
      return false;
    }
    seen = true;
    return true;
  }

  @Override
  public List<String> finish() {
    return seen ? List.of("the GPU Operator's must-gather") : List.of();
  }

  /** A command that failed leaves an empty file. */
  private List<SavedDocument> objects(SavedFile entry) throws IOException {
    KubectlOutput transcript = KubectlOutput.read(entry.lines(), Optional.empty(), inputs);
    if (transcript.isEmpty()) {
      inputs.skip(entry.shown());
    }
    return transcript.documents();
  }
}
