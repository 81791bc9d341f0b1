package dev.gpumedic.remedy.journal;

import dev.gpumedic.change.Risk;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.remedy.step.FixStep;
import dev.gpumedic.remedy.step.HostEdit;
import dev.gpumedic.remedy.step.ObjectCreation;
import dev.gpumedic.remedy.step.ObjectEdit;
import dev.gpumedic.remedy.step.PodRestart;
import dev.gpumedic.source.cluster.pod.PodSettings;
import dev.gpumedic.source.cluster.write.HostFile;
import dev.gpumedic.source.cluster.write.NodeJob;
import dev.gpumedic.source.cluster.write.ObjectAddress;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.document.Tree;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * An entry as its file has it. {@code docs/fixes.md} describes it, and later versions must read it.
 */
final class JournalFormat {
  static final int VERSION = 1;

  private record Versioned(int format) {}

  private record Stored(
      String id,
      Instant time,
      JournalEntry.Place cluster,
      Optional<StoredPods> pods,
      String purpose,
      String fix,
      String title,
      List<String> subjects,
      Risk risk,
      History.State state,
      JournalEntry.Writer writer,
      List<StoredStep> steps) {}

  private record StoredPods(String image, String namespace, Optional<String> pullSecret) {
    PodSettings settings() {
      return new PodSettings(image, namespace, pullSecret, PodSettings.DEFAULT_LIMIT);
    }
  }

  /** Each sort fills its own fields. */
  private record StoredStep(
      String sort,
      JournalEntry.Stage stage,
      String description,
      String target,
      String apiVersion,
      String plural,
      String uid,
      Tree manifest,
      Tree before,
      Tree after,
      String node,
      String job,
      String service,
      List<HostFile> files) {}

  private JournalFormat() {}

  /**
   * @throws Malformed if it is damaged, or from a later version
   */
  static JournalEntry read(String text) {
    int format = Documents.read(text, Versioned.class).format();
    if (format != VERSION) {
      throw new Malformed(
          1,
          format > VERSION
              ? "it has format " + format + ", which needs a newer gpumedic"
              : "it is not a journal entry");
    }
    Stored stored = Documents.read(text, Stored.class);
    return new JournalEntry(
        stored.id(),
        stored.time(),
        stored.cluster(),
        stored.pods().map(StoredPods::settings),
        stored.purpose(),
        stored.fix(),
        stored.title(),
        stored.subjects().stream().map(JournalFormat::ref).toList(),
        stored.risk(),
        stored.state(),
        stored.writer(),
        stored.steps().stream()
            .map(step -> new JournalEntry.Step(deed(step), step.stage()))
            .toList());
  }

  static String write(JournalEntry entry) {
    JournalEntry.Place place = entry.cluster();
    Tree stored =
        Tree.mapping()
            .with("format", Tree.of(VERSION))
            .with("id", entry.id())
            .with("time", entry.time().toString())
            .with(
                "cluster",
                Tree.mapping()
                    .with("context", place.context())
                    .with("server", place.server())
                    .with("identity", place.identity()))
            .with("purpose", entry.purpose())
            .with("fix", entry.fix())
            .with("title", entry.title())
            .with("subjects", Tree.texts(entry.subjects()))
            .with("risk", Words.of(entry.risk()))
            .with("state", Words.of(entry.state()))
            .with(
                "writer",
                Tree.mapping()
                    .with("pid", Tree.of(entry.writer().pid()))
                    .with("started", entry.writer().started().toString()))
            .with(
                "steps",
                Tree.list(
                    entry.steps(),
                    step -> tree(step.action()).with("stage", Words.of(step.stage()))));
    return entry.pods().map(pods -> stored.with("pods", tree(pods))).orElse(stored).prettyJson()
        + "\n";
  }

  private static Tree tree(PodSettings pods) {
    return Tree.mapping()
        .with("image", pods.image())
        .with("namespace", pods.namespace())
        .with("pullSecret", content(pods.pullSecret()));
  }

  private static FixStep.Recorded deed(StoredStep step) {
    return switch (step.sort()) {
      case "edit" ->
          new ObjectEdit(
              step.description(), address(step), step.uid(), step.before(), step.after());
      case "create" -> new ObjectCreation(address(step), step.manifest(), step.uid(), step.after());
      case "restart" -> new PodRestart(ref(step.target()), step.node());
      case "host" ->
          new HostEdit(new NodeJob(step.job(), step.node(), step.files(), step.service()), "");
      default ->
          throw new Malformed(1, "it has a step of the unknown sort \"" + step.sort() + "\"");
    };
  }

  private static Tree tree(FixStep.Recorded fixStep) {
    if (fixStep instanceof ObjectEdit edit) {
      return object("edit", edit.address(), edit.uid())
          .with("description", edit.description())
          .with("before", edit.before())
          .with("after", edit.after());
    } else if (fixStep instanceof ObjectCreation creation) {
      return object("create", creation.address(), creation.uid())
          .with("manifest", creation.manifest())
          .with("after", creation.made());
    } else if (fixStep instanceof PodRestart restart) {
      return Tree.mapping()
          .with("sort", "restart")
          .with("target", restart.controller().toString())
          .with("node", restart.node());
    }
    NodeJob job = ((HostEdit) fixStep).job();
    return Tree.mapping()
        .with("sort", "host")
        .with("node", job.node())
        .with("job", job.id())
        .with("service", job.service())
        .with(
            "files",
            Tree.list(
                job.files(),
                file ->
                    Tree.mapping()
                        .with("path", file.path())
                        .with("before", content(file.before()))
                        .with("after", content(file.after()))));
  }

  private static Tree object(String sort, ObjectAddress address, String uid) {
    return Tree.mapping()
        .with("sort", sort)
        .with("target", address.ref().toString())
        .with("apiVersion", address.apiVersion())
        .with("plural", address.plural())
        .with("uid", uid);
  }

  private static Tree content(Optional<String> text) {
    return text.map(Tree::of).orElse(Tree.none());
  }

  private static ObjectAddress address(StoredStep step) {
    return new ObjectAddress(ref(step.target()), step.apiVersion(), step.plural());
  }

  private static Ref ref(String text) {
    return Ref.parse(text).orElseThrow(() -> new Malformed(1, "\"" + text + "\" names no object"));
  }
}
