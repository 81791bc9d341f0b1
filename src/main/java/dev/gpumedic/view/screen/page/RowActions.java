package dev.gpumedic.view.screen.page;

import dev.gpumedic.assistant.Assistant;
import dev.gpumedic.assistant.BackgroundTask;
import dev.gpumedic.assistant.PreviewedChange;
import dev.gpumedic.assistant.ProbePlan;
import dev.gpumedic.assistant.RankRow;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.fleet.CareAction;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.spec.Playbook;
import dev.gpumedic.view.screen.widget.KeyBinding;
import dev.gpumedic.view.screen.widget.Line;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What can be done to the objects of a row. The same key does the same in every view. */
public final class RowActions {
  private final ScreenContext screen;
  private final Assistant assistant;

  public RowActions(ScreenContext screen) {
    this.screen = screen;
    this.assistant = screen.assistant();
  }

  public KeyBinding steps(Playbook playbook, Ref target) {
    return KeyBinding.of(
        "enter →",
        "steps",
        "Show each step that led here",
        () -> screen.open(new StepsView(screen, playbook, target)));
  }

  public KeyBinding probe(List<Trace> traces, List<Ref> about) {
    return unless(
        assistant.mode().whyNoProbe(),
        KeyBinding.of(
            "p",
            "probe",
            "Look at the node, after showing the pod that will run",
            () ->
                screen.openAfter(
                    assistant.planProbe(traces, about),
                    plan -> screen.open(new ProbeView(screen, plan)))));
  }

  /** None if there is no finding. */
  public List<KeyBinding> fix(Diagnosis diagnosis, List<Finding> findings) {
    List<Supplier<BackgroundTask<PreviewedChange>>> fixes =
        findings.stream()
            .flatMap(
                finding ->
                    finding.fixes().stream()
                        .<Supplier<BackgroundTask<PreviewedChange>>>map(
                            fix -> () -> assistant.previewFix(diagnosis, finding, fix)))
            .toList();
    return fixes.isEmpty()
        ? List.of()
        : List.of(
            KeyBinding.of(
                    "f",
                    "fix",
                    "Preview a fix, which is applied only once confirmed",
                    () -> preview(diagnosis, fixes))
                .asDangerous());
  }

  /** A probe may name another cause, and the fix for a guess must not outlive the guess. */
  private void preview(Diagnosis diagnosis, List<Supplier<BackgroundTask<PreviewedChange>>> fixes) {
    Set<String> hosts = screen.board().orElseThrow().diagnosis().snapshot().hosts().keySet();
    if (screen.isProbing() || !diagnosis.snapshot().hosts().keySet().containsAll(hosts)) {
      screen.tell(Verdict.UNKNOWN, "The probe may change the fix. Press f when it has ended.");
    } else {
      screen.open(new FixView(screen, "Fix", fixes));
    }
  }

  /** Empty unless the finding is about a job of several pods. */
  public Optional<KeyBinding> ranks(Finding finding) {
    return RankRow.rankIn(finding, screen.board().orElseThrow().diagnosis().facts())
        .map(this::ranks);
  }

  private KeyBinding ranks(Ref pod) {
    return KeyBinding.of(
        "R",
        "ranks",
        "List the job's pods, with the first failure on top",
        () ->
            screen.openAfter(
                assistant.ranks(pod), ranks -> screen.open(new RanksView(this, ranks))));
  }

  public KeyBinding teach(Finding finding) {
    return KeyBinding.of(
        "t",
        "teach",
        "Start a playbook that knows this error next time",
        () ->
            screen.openAfter(
                assistant.draft(finding), draft -> screen.open(new DraftView(screen, draft))));
  }

  public KeyBinding logs(List<Ref> about, List<Quote> quotes) {
    return KeyBinding.of(
        "l",
        "logs",
        "Read the logs",
        () ->
            screen.openAfter(
                assistant.logs(about, quotes),
                choices -> screen.open(new LogView(screen, choices, quotes))));
  }

  public KeyBinding yaml(List<Ref> about) {
    return KeyBinding.of(
        "y",
        "yaml",
        "Read the object's YAML",
        () ->
            screen.pick(
                "Objects",
                about.stream().distinct().toList(),
                ref -> List.of(Line.of(ref.toString())),
                ref -> screen.open(new YamlView(screen, ref))));
  }

  public KeyBinding shell(List<Ref> about) {
    return unless(
        assistant.mode().whyNoPod(),
        KeyBinding.of(
            "s",
            "shell",
            "Open a root shell on the node",
            () -> onNode(about, node -> screen.open(HandoverView.shell(screen, node)))));
  }

  public KeyBinding onboard(String node) {
    return unless(
        assistant.mode().whyNoPod(),
        KeyBinding.of(
            "o",
            "onboard",
            "Take the node from bare to a verified workload",
            () -> screen.open(HandoverView.onboarding(screen, node))));
  }

  /** The command itself shows its plan, and asks for the node's name. */
  public KeyBinding care(String node, boolean quarantined) {
    return unless(
        assistant.mode().whyNoCare(),
        KeyBinding.of(
            "e",
            quarantined ? "test/release" : "quarantine/test",
            "Quarantine, test or release the node, once confirmed",
            () ->
                screen.pick(
                    "Service " + node,
                    List.of(CareAction.values()),
                    action -> List.of(Line.of(label(action))),
                    action ->
                        screen.handOver(
                            new ScreenContext.Handover(
                                "Nothing changes until you type the node's name.",
                                () -> assistant.care(node, action),
                                true)))));
  }

  private static String label(CareAction action) {
    return switch (action) {
      case QUARANTINE -> "Quarantine: cordon it, and record why";
      case QUARANTINE_AND_DRAIN -> "Quarantine it, and evict its pods";
      case QUARANTINE_AND_FORCE -> "The same with --force: evict pods that lose work too";
      case TEST -> "Test its devices";
      case LONG_TEST -> "Test its devices with the vendor's long diagnostic";
      case RELEASE -> "Release it, if the diagnosis and the test pass";
    };
  }

  public KeyBinding copy(String what, Supplier<String> text) {
    return KeyBinding.of("c", "copy", "Copy " + what, () -> screen.copy(what, text.get()));
  }

  private void onNode(List<Ref> about, Consumer<String> then) {
    List<String> nodes =
        screen
            .board()
            .map(board -> ProbePlan.nodes(about.stream(), board.diagnosis().snapshot()))
            .orElse(List.of());
    if (nodes.isEmpty()) {
      screen.tell(Verdict.UNKNOWN, "No node bears on this; choose one under Nodes.");
    } else {
      screen.pick("Nodes", nodes, node -> List.of(Line.of(node)), then);
    }
  }

  /** A key that can only refuse says why, and leaves its room in the hint bar to the others. */
  private KeyBinding unless(Optional<String> refusal, KeyBinding binding) {
    return refusal
        .map(
            sentence ->
                new KeyBinding(
                    binding.keys(),
                    "",
                    binding.description(),
                    true,
                    () -> screen.tell(Verdict.UNKNOWN, sentence)))
        .orElseGet(binding::asDangerous);
  }
}
