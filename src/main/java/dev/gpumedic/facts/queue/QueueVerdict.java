package dev.gpumedic.facts.queue;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.ResourceNames;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.document.Quantity;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Whether a queued job will run, and why not yet. */
public record QueueVerdict(
    @Fact(
            "admissible, waiting, deactivated, scheduler-missing, missing, inactive, resource-not-covered, flavor-mismatch, quota-exceeded, gang-does-not-fit or stale-reservation")
        Outcome outcome,
    @Fact("The reason with its numbers, as a clause") String reason,
    @Fact("The queue that decides, or the job itself if there is none") Ref queue,
    @Fact("The quotas, holders and nodes behind the reason") List<Quote> evidence,
    @Fact("The smallest change that removes the reason") Optional<Edit> edit,
    @Fact("The broken or cordoned nodes that it cannot do without") List<NodeFacts> lackedNodes) {
  /** From {@link #SCHEDULER_MISSING} on, waiting does not help. */
  public enum Outcome {
    /** Nothing that is modelled holds it back. */
    ADMISSIBLE,
    WAITING,
    DEACTIVATED,
    SCHEDULER_MISSING,
    MISSING,
    INACTIVE,
    RESOURCE_NOT_COVERED,
    FLAVOR_MISMATCH,
    QUOTA_EXCEEDED,
    GANG_DOES_NOT_FIT,
    STALE_RESERVATION
  }

  /** A change to one object. */
  public record Edit(
      @Fact("What it does, as an instruction") String title,
      @Fact("The object, in the words that kubectl takes") List<String> target,
      @Fact("json or merge") String type,
      @Fact("The patch") String patch) {
    /** Sets each value at its JSON pointer. */
    static Edit of(String title, String resource, Ref object, Map<String, Tree> values) {
      return new Edit(
          title,
          object.namespace().isEmpty()
              ? List.of(resource, object.name())
              : List.of(resource, "-n", object.namespace(), object.name()),
          "json",
          Tree.list(
                  new TreeMap<>(values).entrySet(),
                  value ->
                      Tree.mapping()
                          .with("op", "add")
                          .with("path", value.getKey())
                          .with("value", value.getValue()))
              .json());
    }

    /** A key as a step of a JSON pointer. */
    static String step(String key) {
      return key.replace("~", "~0").replace("/", "~1");
    }
  }

  static QueueVerdict of(Outcome outcome, Ref queue, String reason) {
    return new QueueVerdict(outcome, reason, queue, List.of(), Optional.empty(), List.of());
  }

  static String amount(String resource, long millis) {
    return ResourceNames.amount(resource, new Quantity(millis)) + " " + resource;
  }

  /** Whether it will not run however long it waits. */
  public boolean never() {
    return outcome.compareTo(Outcome.SCHEDULER_MISSING) >= 0;
  }

  QueueVerdict seeing(List<Quote> more) {
    List<Quote> all = Stream.concat(evidence.stream(), more.stream()).toList();
    return new QueueVerdict(outcome, reason, queue, all, edit, lackedNodes);
  }

  QueueVerdict seeing(Ref source, String text) {
    return seeing(List.of(new Quote(source.toString(), text)));
  }

  QueueVerdict mendedBy(Edit change) {
    return new QueueVerdict(outcome, reason, queue, evidence, Optional.of(change), lackedNodes);
  }

  QueueVerdict lacking(List<NodeFacts> nodes) {
    return new QueueVerdict(outcome, reason, queue, evidence, edit, nodes);
  }
}
