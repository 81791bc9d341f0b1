package dev.gpumedic.playbook.spec;

import dev.gpumedic.facts.published.SubjectKind;
import dev.gpumedic.support.document.Located;

/** A document with the field {@code for}. */
public interface ForSubject {
  /** As it is written. */
  Located kind();

  /** Only for a document that has passed its check. */
  default SubjectKind subjectKind() {
    return SubjectKind.named(kind().text()).orElseThrow();
  }

  default boolean isFor(SubjectKind subject) {
    return kind().text().equals(subject.name());
  }
}
