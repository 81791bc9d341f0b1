package dev.gpumedic.view.onboarding;

import dev.gpumedic.onboard.NodeProfile;
import dev.gpumedic.onboard.OnboardingSummary;
import dev.gpumedic.onboard.StageResult;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;

/** A run's summary for programs. Its fields are a public contract. */
public final class SummaryJson {
  private SummaryJson() {}

  public static Tree of(OnboardingSummary summary) {
    NodeProfile profile = summary.profile();
    return Tree.mapping()
        .with("node", profile.node())
        .with("context", profile.context())
        .with("result", Words.of(summary.ending()))
        .with(
            "detected",
            Tree.mapping()
                .with("setUp", profile.setUp())
                .with("vendor", profile.vendor())
                .with("os", profile.system())
                .with("runtime", profile.runtime())
                .with("platform", profile.platform())
                .with("operator", profile.operator())
                .with("joined", Tree.of(profile.joined())))
        .with("stages", Tree.list(summary.items(), SummaryJson::item))
        .with("changes", Tree.list(summary.changes(), SummaryJson::change))
        .with("models", Tree.texts(summary.models()))
        .with("notes", Tree.texts(summary.notes()))
        .with("workload", summary.workload().orElse(Tree.none()));
  }

  private static Tree item(StageResult item) {
    return Tree.mapping()
        .with("stage", Words.of(item.stage()))
        .with("state", Words.of(item.state()))
        .with("detail", item.detail())
        .with("cause", item.cause().isEmpty() ? Tree.none() : Tree.of(item.cause()))
        .with("commands", Tree.texts(item.commands()));
  }

  private static Tree change(OnboardingSummary.Applied change) {
    return Tree.mapping()
        .with("stage", Words.of(change.stage()))
        .with("title", change.title())
        .with("entry", change.entry());
  }
}
