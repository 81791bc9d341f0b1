package dev.gpumedic.assistant;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.spec.Cause;
import dev.gpumedic.playbook.spec.Layer;
import java.util.List;
import java.util.Optional;

/**
 * One step of a walk, with its texts filled in.
 *
 * @param place stays the same when the playbook runs again
 * @param heading whether it only leads into another playbook, whose title is then its question
 * @param lacks the evidence that it asked for and did not have
 * @param gaps why it is unknown, a sentence each
 * @param tests the causes that it points to when it fails
 */
public record WalkStep(
    String place,
    int depth,
    boolean heading,
    Ref subject,
    String question,
    Optional<Layer> layer,
    Verdict verdict,
    List<Quote> evidence,
    String byHand,
    List<Need> lacks,
    List<String> gaps,
    List<Cause> tests) {}
