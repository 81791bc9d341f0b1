package dev.gpumedic.view.fleet;

import dev.gpumedic.facts.intent.QuarantineRecord;
import dev.gpumedic.fleet.drain.Drain;
import dev.gpumedic.fleet.drain.DrainPlan;
import dev.gpumedic.fleet.exercise.DeviceTestPlan;
import dev.gpumedic.fleet.exercise.DeviceTestReport;
import dev.gpumedic.fleet.service.NodeQuarantine;
import dev.gpumedic.fleet.service.Release;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.view.fix.FixJson;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Quarantines, tests and releases, for programs. */
public final class CareJson {
  private CareJson() {}

  public static Tree plan(NodeQuarantine.Plan plan) {
    return record(plan.record())
        .with("cordon", plan.cordon().map(FixJson::plan).orElse(Tree.none()))
        .with("drain", plan.drain().map(CareJson::plan).orElse(Tree.none()));
  }

  public static Tree quarantined(Optional<String> ticket, Optional<Drain.Result> drain) {
    return Tree.mapping()
        .with("ticket", ticket.map(Tree::of).orElse(Tree.none()))
        .with(
            "drain",
            drain
                .map(
                    result ->
                        Tree.texts(result.evicted())
                            .under("evicted")
                            .with("left", blockers(result.left())))
                .orElse(Tree.none()));
  }

  public static Tree plan(DeviceTestPlan plan) {
    Tree request = Tree.mapping();
    for (Map.Entry<String, Long> each : plan.request().entrySet()) {
      request = request.with(each.getKey(), Tree.of(each.getValue()));
    }
    return Tree.mapping()
        .with("depth", Words.of(plan.depth()))
        .with("image", plan.image())
        .with("request", request)
        .with("untested", Tree.texts(plan.gaps()))
        .with("standingFaults", Tree.texts(plan.standingFaults()))
        .with("obstacle", plan.obstacle().map(Tree::of).orElse(Tree.none()));
  }

  public static Tree report(DeviceTestReport report) {
    return Tree.mapping()
        .with("verdict", Words.of(report.verdict()))
        .with("summary", report.summary())
        .with(
            "devices",
            Tree.list(
                report.devices(),
                each ->
                    Tree.mapping()
                        .with("device", each.device())
                        .with("state", Words.of(each.state()))
                        .with("detail", each.detail())))
        .with("untested", Tree.texts(report.gaps()));
  }

  public static Tree plan(Release.Plan plan) {
    return record(plan.record())
        .with("staysCordoned", Tree.of(plan.staysCordoned()))
        .with("test", plan(plan.test()))
        .with("uncordon", FixJson.plan(plan.uncordon()));
  }

  public static Tree result(Release.Result result) {
    return Tree.mapping()
        .with("released", Tree.of(result.released()))
        .with("summary", result.summary())
        .with(
            "findings",
            Tree.list(
                result.findings(),
                finding ->
                    Tree.mapping().with("cause", finding.id()).with("summary", finding.summary())))
        .with("test", result.test().map(CareJson::report).orElse(Tree.none()));
  }

  private static Tree plan(DrainPlan drain) {
    return Tree.texts(drain.reach().disrupts())
        .under("evicts")
        .with("leaves", blockers(drain.keeps()))
        .with("warnings", Tree.texts(drain.warnings()));
  }

  private static Tree record(QuarantineRecord record) {
    return Tree.mapping()
        .with("reason", record.reason())
        .with("by", record.by())
        .with("at", record.at())
        .with("addedReasons", Tree.texts(record.added()))
        .with("cordonedBefore", Tree.of(record.cordonedBefore()));
  }

  private static Tree blockers(List<DrainPlan.Blocker> blockers) {
    return Tree.list(
        blockers,
        each -> Tree.mapping().with("pod", each.pod().toString()).with("why", each.why()));
  }
}
