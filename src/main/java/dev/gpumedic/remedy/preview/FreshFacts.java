package dev.gpumedic.remedy.preview;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.remedy.step.ApplyContext;
import dev.gpumedic.source.cluster.connect.ApiError;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Answers a question from the cluster as it is now, and reads only the lists that it asks for. */
public final class FreshFacts {
  /** A question about the facts. It reports what it lacks, and answers without it. */
  @FunctionalInterface
  public interface Question<T> {
    T ask(ClusterFacts facts, Consumer<Unknown> lacking);
  }

  private FreshFacts() {}

  public static <T> T answer(ApplyContext applyContext, Question<T> question) {
    Snapshot.Builder known = Snapshot.at(Instant.now());
    Set<Need> tried = new HashSet<>();
    while (true) {
      Set<Need> needs = new LinkedHashSet<>();
      T answer =
          question.ask(
              new ClusterFacts(known.build(), applyContext.vendors()),
              unknown -> needs.addAll(unknown.needs()));
      needs.removeAll(tried);
      if (needs.isEmpty()) {
        return answer;
      }
      tried.addAll(needs);
      for (Need need : needs) {
        try {
          if (need instanceof Need.Listing listing) {
            read(applyContext, listing.kind(), listing.scope(), known);
          }
        } catch (ApiError error) {
          known.unread(need, Unread.notAsked(error.said()));
        }
      }
    }
  }

  private static <T extends ApiObject> void read(
      ApplyContext applyContext, Kind<T> kind, Scope scope, Snapshot.Builder into) {
    into.list(kind, scope, applyContext.cluster().list(kind, scope));
  }
}
