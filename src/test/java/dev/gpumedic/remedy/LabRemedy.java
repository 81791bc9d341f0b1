package dev.gpumedic.remedy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.change.Change;
import dev.gpumedic.change.Fix;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.lab.Lab;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.remedy.journal.History;
import dev.gpumedic.remedy.journal.Journal;
import dev.gpumedic.remedy.preview.Preview;
import dev.gpumedic.remedy.select.Proposal;
import dev.gpumedic.remedy.step.ApplyContext;
import dev.gpumedic.remedy.step.FixOutcome;
import dev.gpumedic.remedy.step.FixProgress;
import dev.gpumedic.remedy.verify.Verification;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.LiveSources;
import dev.gpumedic.source.cluster.pod.DiagnosticPods;
import dev.gpumedic.source.cluster.write.HostShell;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.TestCluster;
import java.io.StringReader;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import tools.jackson.core.JsonParser;

/** The flow on the lab, for fixes that come from no finding. */
public final class LabRemedy implements AutoCloseable {
  private final ClusterApi cluster;
  private final DiagnosticPods pods;
  private final Remedy remedy;

  LabRemedy(Lab lab, Path state) {
    this(lab.cluster(), state, Duration.ofMinutes(2));
  }

  LabRemedy(ClusterApi cluster, Path state, Duration window) {
    this.cluster = cluster;
    pods = LiveSources.pods(cluster, Duration.ofMinutes(2));
    remedy =
        new LiveRemedy(
            new ApplyContext(
                cluster,
                new HostShell.Opener(cluster, pods),
                Knowledge.builtIn().vendors(),
                window),
            new Journal(state),
            recorded -> pods.settings());
  }

  public static Fix fix(Change... changes) {
    return new Fix("test", "A test's fix", List.of(changes), List.of(), TestCluster.WORKSTATION);
  }

  static Tree yaml(String text) {
    try (JsonParser parser = Documents.yaml(new StringReader(text))) {
      parser.nextToken();
      return Tree.read(parser);
    }
  }

  Preview preview(Change... changes) {
    return preview(true, changes);
  }

  Preview preview(boolean certain, Change... changes) {
    return remedy.preview(new Proposal(fix(changes), "test", List.of(Ref.node("any")), certain));
  }

  FixOutcome apply(Preview preview) {
    return apply(preview, progress -> {});
  }

  FixOutcome apply(Preview preview, Consumer<FixProgress> progress) {
    assertThat(preview.obstacles()).isEmpty();
    return remedy.apply(preview, Verification.NONE, progress);
  }

  FixOutcome apply(Preview preview, BooleanSupplier holds) {
    assertThat(preview.obstacles()).isEmpty();
    return remedy.apply(
        preview,
        () ->
            holds.getAsBoolean()
                ? Verification.Check.mended("it holds")
                : Verification.Check.notYet("it does not hold"),
        progress -> {});
  }

  Preview previewUndo() {
    return remedy.previewUndo(Optional.empty());
  }

  void undo() {
    FixOutcome outcome = apply(previewUndo());
    assertThat(outcome.status()).as(outcome.summary()).isEqualTo(FixOutcome.Status.UNDONE);
  }

  Instant lastRecorded() {
    return remedy.history().items().get(0).time();
  }

  List<History.State> states() {
    return remedy.history().items().stream().map(History.Item::state).toList();
  }

  @Override
  public void close() {
    pods.close();
    cluster.close();
  }
}
