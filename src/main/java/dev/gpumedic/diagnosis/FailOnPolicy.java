package dev.gpumedic.diagnosis;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.playbook.spec.Severity;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Decides which findings fail a run.
 *
 * @param failOn the mildest severity that fails; empty for never
 */
public record FailOnPolicy(Optional<Severity> failOn, List<Acceptance> accepted) {
  public static final String LEVELS = "error, warning, advice or never";
  public static final FailOnPolicy DEFAULT =
      new FailOnPolicy(Optional.of(Severity.ERROR), List.of());

  /** An accepted cause: on one subject, or with an empty {@code subject} on all. */
  public record Acceptance(String cause, String subject) {
    /** The subject may be written in full, or without its namespace or kind. */
    boolean covers(String foundCause, Ref ref) {
      return cause.equals(foundCause)
          && (subject.isEmpty()
              || subject.equals(ref.toString())
              || subject.equals(ref.kind() + "/" + ref.name())
              || subject.equals(ref.name()));
    }
  }

  /** Reads {@code --fail-on} and each {@code --ignore}. */
  public static FailOnPolicy parse(String failOn, List<String> ignored, Knowledge knowledge) {
    if (!isLevel(failOn)) {
      throw Failure.usage("--fail-on takes " + LEVELS + ", not \"" + failOn + "\".");
    }
    List<Acceptance> accepted = new ArrayList<>();
    for (String text : ignored) {
      String[] parts = text.split(":", 2);
      accepted.add(
          new Acceptance(
              knowledge.requireCause(parts[0]).name(), parts.length == 2 ? parts[1] : ""));
    }
    return new FailOnPolicy(severity(failOn), accepted);
  }

  /** Whether it is one of {@link #LEVELS}. */
  public static boolean isLevel(String word) {
    return word.equalsIgnoreCase("never") || severity(word).isPresent();
  }

  private static Optional<Severity> severity(String word) {
    return Stream.of(Severity.values())
        .filter(each -> Words.of(each).equalsIgnoreCase(word))
        .findFirst();
  }

  /** Only if all of its subjects are accepted: a new node with the same fault still fails. */
  public boolean ignores(Finding finding) {
    return finding.subjects().stream()
        .allMatch(
            subject -> accepted.stream().anyMatch(each -> each.covers(finding.id(), subject)));
  }

  public boolean fails(Finding finding) {
    return failOn.filter(mildest -> finding.severity().compareTo(mildest) <= 0).isPresent()
        && !ignores(finding);
  }

  public boolean fails(Diagnosis diagnosis) {
    return diagnosis.findings().stream().anyMatch(this::fails);
  }
}
