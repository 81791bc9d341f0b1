package dev.gpumedic.view.screen;

import dev.gpumedic.assistant.Assistant;
import dev.gpumedic.assistant.ProbePlan;
import dev.gpumedic.assistant.Task;
import dev.gpumedic.assistant.Treatment;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Ref;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.spec.Playbook;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What can be done to the objects of a row. The same key does the same in every view. */
final class Actions {
  private final Desk desk;
  private final Assistant assistant;

  Actions(Desk desk) {
    this.desk = desk;
    this.assistant = desk.assistant();
  }

  Binding steps(Playbook playbook, Ref target) {
    return Binding.of(
        "enter →",
        "steps",
        "Show each step that led here",
        () -> desk.open(new StepsView(desk, playbook, target)));
  }

  Binding probe(List<Trace> traces, List<Ref> about) {
    return Binding.of(
            "p",
            "probe",
            "Look at the node, after showing the pod that will run",
            unless(
                assistant.mode().whyNoProbe(),
                () ->
                    desk.openAfter(
                        assistant.planProbe(traces, about),
                        plan -> desk.open(new ProbeView(desk, plan)))))
        .asDangerous();
  }

  /** None if there is no finding. */
  List<Binding> fix(Diagnosis diagnosis, List<Finding> findings) {
    List<Supplier<Task<Treatment>>> fixes =
        findings.stream()
            .flatMap(
                finding ->
                    finding.fixes().stream()
                        .<Supplier<Task<Treatment>>>map(
                            fix -> () -> assistant.previewFix(diagnosis, finding, fix)))
            .toList();
    return fixes.isEmpty()
        ? List.of()
        : List.of(
            Binding.of(
                    "f",
                    "fix",
                    "Preview a fix, which is applied only once confirmed",
                    () -> desk.open(new FixView(desk, "Fix", fixes)))
                .asDangerous());
  }

  Binding teach(Finding finding) {
    return Binding.of(
        "t",
        "teach",
        "Start a playbook that knows this error next time",
        () ->
            desk.openAfter(
                assistant.draft(finding), draft -> desk.open(new DraftView(desk, draft))));
  }

  Binding logs(List<Ref> about, List<Quote> quotes) {
    return Binding.of(
        "l",
        "logs",
        "Read the logs",
        () ->
            desk.openAfter(
                assistant.logs(about, quotes),
                choices -> desk.open(new LogView(desk, choices, quotes))));
  }

  Binding yaml(List<Ref> about) {
    return Binding.of(
        "y",
        "yaml",
        "Read the object's YAML",
        () ->
            desk.pick(
                "Objects",
                about.stream().distinct().toList(),
                ref -> List.of(Line.of(ref.toString())),
                ref -> desk.open(new YamlView(desk, ref))));
  }

  Binding shell(List<Ref> about) {
    return Binding.of(
            "s",
            "shell",
            "Open a root shell on the node",
            unless(
                assistant.mode().whyNoPod(),
                () -> onNode(about, node -> desk.open(HandoverView.shell(desk, node)))))
        .asDangerous();
  }

  Binding onboard(String node) {
    return Binding.of(
            "o",
            "onboard",
            "Take the node from bare to a verified workload",
            unless(
                assistant.mode().whyNoPod(), () -> desk.open(HandoverView.onboarding(desk, node))))
        .asDangerous();
  }

  Binding copy(String what, Supplier<String> text) {
    return Binding.of("c", "copy", "Copy " + what, () -> desk.copy(what, text.get()));
  }

  private void onNode(List<Ref> about, Consumer<String> then) {
    List<String> nodes =
        desk.board()
            .map(board -> ProbePlan.nodes(about.stream(), board.diagnosis().snapshot()))
            .orElse(List.of());
    if (nodes.isEmpty()) {
      desk.tell(Verdict.UNKNOWN, "No node bears on this; choose one under Nodes.");
    } else {
      desk.pick("Nodes", nodes, node -> List.of(Line.of(node)), then);
    }
  }

  private Runnable unless(Optional<String> refusal, Runnable action) {
    return refusal
        .<Runnable>map(sentence -> () -> desk.tell(Verdict.UNKNOWN, sentence))
        .orElse(action);
  }
}
