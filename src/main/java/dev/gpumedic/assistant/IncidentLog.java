package dev.gpumedic.assistant;

import dev.gpumedic.change.Risk;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.remedy.journal.History;
import dev.gpumedic.remedy.preview.Preview;
import dev.gpumedic.remedy.step.FixOutcome;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Remembers, for the incident report, the findings that have gone and the changes that were made.
 */
final class IncidentLog {
  private static final int RESOLVED_KEPT = 100;
  private static final Duration JOURNAL_TOLD = Duration.ofDays(1);

  private final List<Incident.Past> resolved = new ArrayList<>();
  private final List<Finding> treated = new ArrayList<>();
  private final List<Incident.Act> acts = new ArrayList<>();

  synchronized void saw(List<TrackedFinding> sightings) {
    sightings.stream()
        .filter(each -> each.resolved().isPresent())
        .map(each -> new Incident.Past(each.finding(), each.arrived(), each.resolved()))
        .filter(each -> !resolved.contains(each))
        .forEach(resolved::add);
    resolved.subList(0, Math.max(0, resolved.size() - RESOLVED_KEPT)).clear();
  }

  /** A fix for a finding, or an undo without one. */
  synchronized void did(
      Instant began, Preview preview, Optional<Finding> finding, FixOutcome outcome) {
    if (outcome.status() == FixOutcome.Status.REFUSED) {
      return;
    }
    finding.ifPresent(
        latest -> {
          treated.removeIf(earlier -> isSame(earlier, latest));
          treated.add(latest.forTheRecord());
        });
    acts.add(
        new Incident.Act(
            false,
            began,
            preview.title(),
            finding.map(Finding::id).orElse(""),
            finding.map(Finding::subjects).orElse(List.of()),
            preview.steps().stream().map(Preview.Step::description).toList(),
            preview.steps().stream()
                .map(step -> Redaction.diff(step.diff()).stripTrailing())
                .filter(diff -> !diff.isEmpty())
                .collect(Collectors.joining("\n")),
            outcome.summary(),
            outcome.entry()));
  }

  /** The journal adds what commands did to this context in the last day. */
  synchronized Incident tell(Dashboard board, History journal, String context, Instant now) {
    Stream<Incident.Act> elsewhere =
        journal.items().stream()
            .filter(
                item ->
                    item.context().equals(context) && item.time().plus(JOURNAL_TOLD).isAfter(now))
            .filter(
                item ->
                    acts.stream()
                        .noneMatch(
                            act ->
                                !act.purpose().isEmpty()
                                    && act.entry().equals(Optional.of(item.id()))))
            .map(IncidentLog::act);
    return new Incident(
        past(board.diagnosis().findings()),
        Stream.concat(acts.stream(), elsewhere)
            .sorted(Comparator.comparing(Incident.Act::time))
            .toList(),
        board.diagnosis(),
        board.gate());
  }

  /**
   * A finding that a fix replaced with the next fault is never seen to resolve, and came before it.
   */
  private List<Incident.Past> past(List<Finding> open) {
    List<Finding> told =
        Stream.concat(open.stream(), resolved.stream().map(Incident.Past::finding)).toList();
    return Stream.concat(
            treated.stream()
                .filter(finding -> told.stream().noneMatch(each -> isSame(each, finding)))
                .map(finding -> new Incident.Past(finding, Optional.empty(), Optional.empty())),
            resolved.stream())
        .toList();
  }

  private static boolean isSame(Finding seen, Finding treated) {
    return (seen.id().equals(treated.id()) || seen.alternatives().contains(treated.id()))
        && !Collections.disjoint(NamedObjects.by(seen), NamedObjects.by(treated));
  }

  private static Incident.Act act(History.Item item) {
    return new Incident.Act(
        item.steps().isEmpty() && item.risk() == Risk.SAFE,
        item.time(),
        item.title(),
        item.purpose(),
        item.subjects(),
        item.steps(),
        "",
        outcome(item.state()),
        Optional.of(item.id()));
  }

  private static String outcome(History.State state) {
    return switch (state) {
      case IN_PROGRESS -> "It is still in progress.";
      case INTERRUPTED -> "It was interrupted.";
      case VERIFIED -> "It succeeded.";
      case APPLIED -> "It was applied.";
      case NOT_VERIFIED -> "It was applied, but not seen to work.";
      case RESTORED -> "It was rolled back.";
      case FAILED -> "It failed.";
      case UNDONE -> "It was undone.";
    };
  }
}
