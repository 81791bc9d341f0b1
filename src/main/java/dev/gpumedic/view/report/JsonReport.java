package dev.gpumedic.view.report;

import dev.gpumedic.change.Fix;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.FailOnPolicy;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.diagnosis.Overview;
import dev.gpumedic.diagnosis.Unchecked;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** The report for programs. Its fields are a public contract. */
public final class JsonReport {
  private static final int SCHEMA_VERSION = 1;

  private JsonReport() {}

  public static Tree of(Diagnosis diagnosis, FailOnPolicy gate) {
    Overview overview = diagnosis.overview();
    return Tree.mapping()
        .with("schemaVersion", Tree.of(SCHEMA_VERSION))
        .with(
            "source",
            Tree.mapping()
                .with("type", Words.of(diagnosis.origin().sort()))
                .with("name", diagnosis.origin().name())
                .with(
                    "readAt",
                    Instant.ofEpochSecond(diagnosis.snapshot().now().getEpochSecond()).toString()))
        .with(
            "overview",
            Tree.mapping()
                .with("acceleratorNodes", Tree.of(overview.acceleratorNodes()))
                .with("probedNodes", Tree.of(overview.probedNodes()))
                .with("advertisedDevices", Tree.of(overview.advertisedDevices()))
                .with("expectedDevices", Tree.of(overview.expectedDevices()))
                .with("waitingPods", Tree.of(overview.waitingPods())))
        .with(
            "findings",
            Tree.list(
                diagnosis.findings(),
                each -> finding(each).with("ignored", Tree.of(gate.ignores(each)))))
        .with("unchecked", unchecked(diagnosis.unchecked()));
  }

  public static Tree unchecked(List<Unchecked> unchecked) {
    return Tree.list(
        unchecked,
        each ->
            Tree.mapping()
                .with("what", each.what())
                .with("why", each.why())
                .with("failed", Tree.of(each.failed())));
  }

  public static Tree finding(Finding finding) {
    return Tree.mapping()
        .with("cause", finding.id())
        .with("severity", Words.of(finding.severity()))
        .with("confidence", finding.confidence())
        .with("summary", finding.summary())
        .with("subjects", Tree.texts(finding.subjects()))
        .with("affected", Tree.texts(finding.affected()))
        .with(
            "evidence",
            Tree.list(
                evidence(finding),
                quote -> Tree.mapping().with("source", quote.source()).with("text", quote.text())))
        .with("alternatives", Tree.texts(finding.alternatives()))
        .with("differences", Tree.texts(finding.differences()))
        .with("changes", Tree.texts(finding.clues().changes()))
        .with("next", Tree.texts(finding.clues().next()))
        .with("fixes", Tree.list(finding.fixes(), JsonReport::fix));
  }

  private static List<Quote> evidence(Finding finding) {
    return Stream.concat(
            finding.evidence().stream(),
            finding.clues().checks().stream().map(check -> new Quote("passed", check)))
        .toList();
  }

  public static Tree fix(Fix fix) {
    return Tree.mapping()
        .with("id", fix.id())
        .with("title", fix.title())
        .with("risk", Words.of(fix.risk().reported(fix.decision(), fix.reach())))
        .with("decision", Tree.of(fix.decision()))
        .with("disrupts", Tree.texts(fix.reach().disrupts()))
        .with("reachKnown", Tree.of(fix.reach().isKnown()))
        .with(
            "effects",
            Tree.texts(fix.reach().effects().stream().map(effect -> effect.what() + ".").toList()))
        .with("commands", Tree.texts(fix.commands()))
        .with("diff", fix.diff())
        .with("notes", Tree.texts(fix.notes()));
  }
}
