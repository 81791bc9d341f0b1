package dev.gpumedic.change;

import dev.gpumedic.support.text.ShellWords;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One way to mend a finding.
 *
 * @param notes what to know before applying it
 * @param decision whether it overrules what someone set on purpose
 * @param reach what it does to running pods; none until it has been worked out
 */
public record Fix(
    String id,
    String title,
    List<Change> changes,
    List<String> notes,
    Workstation workstation,
    boolean decision,
    Reach reach) {
  private static final String BACK_AT_WORKSTATION =
      ShellWords.comment("Then, on your own machine:");

  public Fix(
      String id, String title, List<Change> changes, List<String> notes, Workstation workstation) {
    this(id, title, changes, notes, workstation, false);
  }

  public Fix(
      String id,
      String title,
      List<Change> changes,
      List<String> notes,
      Workstation workstation,
      boolean decision) {
    this(id, title, changes, notes, workstation, decision, Reach.NONE);
  }

  /** A finding's fixes, from those of its subjects: one for each id, and the decisions last. */
  public static List<Fix> offered(Stream<Fix> fixes) {
    return fixes
        .collect(Collectors.groupingBy(Fix::id, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(Fix::joining)
        .sorted(Comparator.comparing(Fix::decision))
        .toList();
  }

  /**
   * The same fix for several subjects, as one. Manual steps that differ only by node are said once.
   */
  public static Fix joining(List<Fix> fixes) {
    Map<Object, Change> changes = new LinkedHashMap<>();
    for (Fix fix : fixes) {
      for (Change change : fix.changes) {
        changes.merge(likeness(change), change, Fix::both);
      }
    }
    Fix first = fixes.get(0);
    return new Fix(
        first.id,
        first.title,
        List.copyOf(changes.values()),
        fixes.stream().flatMap(fix -> fix.notes.stream()).distinct().toList(),
        first.workstation,
        fixes.stream().anyMatch(Fix::decision));
  }

  public Fix withChanges(List<Change> others) {
    return new Fix(id, title, others, notes, workstation, decision, reach);
  }

  public Fix withReach(Reach worked) {
    return new Fix(id, title, changes, notes, workstation, decision, worked);
  }

  /** Equal for changes that {@link #both} can make one. */
  private static Object likeness(Change change) {
    if (change instanceof Patch patch) {
      return List.of(patch.target(), patch.type(), Tolerations.omitted(patch.body()));
    } else if (change instanceof SourceChange source) {
      return List.of(source.target(), source.place(), Tolerations.omitted(source.content()));
    }
    return change instanceof ManualSteps manual ? manual.lines() : change;
  }

  /** Pasted one after the other, a second list of tolerations would replace the first. */
  private static Change both(Change one, Change other) {
    if (one instanceof Patch first && other instanceof Patch second) {
      return new Patch(
          first.target(),
          first.type(),
          Tolerations.kept(first.body(), second.body()),
          first.before(),
          first.risk());
    } else if (one instanceof SourceChange first && other instanceof SourceChange second) {
      return new SourceChange(
          first.target(),
          first.place(),
          first.values(),
          Tolerations.kept(first.content(), second.content()),
          first.release());
    }
    return one instanceof ManualSteps first && other instanceof ManualSteps second
        ? new ManualSteps(
            Stream.concat(first.nodes().stream(), second.nodes().stream()).distinct().toList(),
            first.lines())
        : one;
  }

  public Risk risk() {
    return changes.stream().map(Change::risk).max(Comparator.naturalOrder()).orElse(Risk.MANUAL);
  }

  /** The nodes whose hosts gpumedic would change. */
  public List<String> hosts() {
    return changes.stream()
        .filter(HostChange.class::isInstance)
        .map(change -> ((HostChange) change).node())
        .distinct()
        .toList();
  }

  /**
   * They begin with its warnings, since people paste them, and say where they are run each time
   * that the place changes.
   */
  public List<String> commands() {
    List<String> lines = new ArrayList<>(reach.comments());
    lines.addAll(
        HoldDriverUpgrade.commands(
            changes.stream()
                .filter(HoldDriverUpgrade.class::isInstance)
                .map(HoldDriverUpgrade.class::cast)
                .toList(),
            workstation));
    boolean onNode = false;
    for (Change change :
        changes.stream().filter(each -> !(each instanceof HoldDriverUpgrade)).toList()) {
      boolean wasOnNode = onNode;
      onNode = change instanceof ManualSteps manual && !manual.nodes().isEmpty();
      List<String> more = change.commands(workstation);
      if (wasOnNode && !onNode && !more.contains(BACK_AT_WORKSTATION)) {
        lines.add(BACK_AT_WORKSTATION);
      }
      lines.addAll(more);
    }
    return List.copyOf(lines);
  }

  public String diff() {
    return changes.stream().map(Change::diff).distinct().collect(Collectors.joining());
  }
}
