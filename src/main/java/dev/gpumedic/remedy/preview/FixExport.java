package dev.gpumedic.remedy.preview;

import dev.gpumedic.change.Change;
import dev.gpumedic.change.CreateObject;
import dev.gpumedic.change.Fix;
import dev.gpumedic.change.HoldDriverUpgrade;
import dev.gpumedic.change.HostChange;
import dev.gpumedic.change.Patch;
import dev.gpumedic.change.PatchTemplate;
import dev.gpumedic.change.Reach;
import dev.gpumedic.change.RecreateWorkload;
import dev.gpumedic.change.Risk;
import dev.gpumedic.change.SetLabel;
import dev.gpumedic.change.SetVariables;
import dev.gpumedic.change.SourceChange;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.remedy.journal.PrivateFiles;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.source.cluster.write.ObjectAddress;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.ShellWords;
import dev.gpumedic.support.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a fix as files to commit, and applies nothing. */
public final class FixExport {
  private final Fix fix;
  private final Optional<ClusterApi> cluster;
  private final Map<String, String> files = new LinkedHashMap<>();

  private FixExport(Fix fix, Optional<ClusterApi> cluster) {
    this.fix = fix;
    this.cluster = cluster;
  }

  /**
   * Returns the files. It writes none if it would overwrite one that holds something else.
   *
   * @param cluster to read a workload whole for its corrected manifest; without it there is only
   *     the patch
   */
  public static List<Path> write(Fix fix, Optional<ClusterApi> cluster, Path folder) {
    Map<String, String> files = new FixExport(fix, cluster).files();
    try {
      for (Map.Entry<String, String> file : files.entrySet()) {
        Path path = folder.resolve(file.getKey());
        if (Files.exists(path) && !TextFile.read(path).equals(file.getValue())) {
          throw Failure.usage(path + " exists and has other content; export to another folder.");
        }
      }
      if (Files.exists(folder) && !Files.isDirectory(folder)) {
        throw Failure.usage(folder + " is a file; --export takes a folder.");
      }
      Files.createDirectories(folder);
      for (Map.Entry<String, String> file : files.entrySet()) {
        PrivateFiles.write(folder.resolve(file.getKey()), file.getValue());
      }
    } catch (IOException exception) {
      throw Failure.usage("Cannot write to " + folder + ": " + TextFile.reason(exception) + ".");
    }
    return files.keySet().stream().map(folder::resolve).toList();
  }

  private Map<String, String> files() {
    List<Change> holds =
        fix.changes().stream().filter(HoldDriverUpgrade.class::isInstance).toList();
    holds.forEach(this::add);
    Set<String> holdFiles = Set.copyOf(files.keySet());
    fix.changes().stream().filter(change -> !holds.contains(change)).forEach(this::add);
    if (!holds.isEmpty()) {
      String labelFirst = labelFirst(holds);
      files.replaceAll((name, text) -> holdFiles.contains(name) ? text : labelFirst + text);
    }
    String warnings =
        fix.reach().comments().stream().map(line -> line + "\n").collect(Collectors.joining());
    files.replaceAll((name, text) -> warnings + text);
    List<String> script = new ArrayList<>(List.of("#!/bin/sh", ShellWords.comment(fix.title())));
    fix.notes().forEach(warning -> script.add(ShellWords.comment(warning)));
    if (fix.risk() == Risk.MANUAL) {
      // Its steps are for different machines, or end a workload.
      script.addAll(
          List.of(
              "echo 'This fix is manual: read this file, and run its steps one by one.' >&2",
              "exit 1"));
    }
    script.add("set -e");
    script.addAll(fix.commands());
    files.put("commands.sh", String.join("\n", script) + "\n");
    return files;
  }

  /** Nodes are seldom in Git, so a file may be committed without the labels that make it safe. */
  private String labelFirst(List<Change> holds) {
    return Stream.of(
            List.of("WARNING: Before you commit or apply this file, run:"),
            fix.withChanges(holds).withReach(Reach.NONE).commands(),
            fix.notes())
        .flatMap(List::stream)
        .map(line -> ShellWords.comment(line) + "\n")
        .collect(Collectors.joining());
  }

  private void add(Change change) {
    if (change instanceof SourceChange source && source.values()) {
      put(
          stem(source.target()),
          ".values.yaml",
          ShellWords.comment(source.describe()) + "\n" + source.content().yaml());
    } else if (change instanceof CreateObject create) {
      put(stem(create.target()), ".yaml", create.manifest().yaml());
    } else if (change instanceof Patch patch) {
      addPatch(patch.target(), patch.body());
    } else if (change instanceof HoldDriverUpgrade hold) {
      addPatch(hold.target(), hold.body());
    } else if (change instanceof SetLabel label) {
      addPatch(label.target(), label.body());
    } else if (change instanceof SetVariables variables) {
      put(
          stem(variables.target()),
          ".env.yaml",
          ShellWords.comment("Add these to the list that is there.")
              + "\n"
              + variables.body().yaml());
    } else if (change instanceof PatchTemplate patch) {
      addPodSpec(patch.target(), patch.podSpec());
    } else if (change instanceof RecreateWorkload recreate) {
      addCorrected(recreate);
    } else if (change instanceof HostChange host && !host.diff().isEmpty()) {
      put(stem(Ref.node(host.node())), ".diff", host.diff());
    }
  }

  /** With the header by which Kustomize finds its target; kubectl's --patch-file takes it too. */
  private void addPatch(Ref target, Tree body) {
    Optional<Kind<?>> known = Kinds.named(target.kind());
    if (known.isEmpty() || body instanceof Tree.Items) {
      put(stem(target), ".patch.yaml", body.yaml());
      return;
    }
    Kind<?> kind = known.get();
    Tree name = Tree.mapping().with("name", target.name());
    Map<String, Tree> metadata =
        new LinkedHashMap<>(
            (target.namespace().isEmpty() ? name : name.with("namespace", target.namespace()))
                .fields());
    metadata.putAll(body.at("metadata").fields());
    Map<String, Tree> fields = new LinkedHashMap<>();
    fields.put(
        "apiVersion",
        Tree.of((kind.group().isEmpty() ? "" : kind.group() + "/") + kind.versions().get(0)));
    fields.put("kind", Tree.of(kind.name()));
    fields.put("metadata", new Tree.Fields(metadata));
    fields.putAll(body.without("metadata").fields());
    put(stem(target), ".patch.yaml", new Tree.Fields(fields).yaml());
  }

  private void addPodSpec(Ref target, Tree podSpec) {
    put(
        stem(target),
        ".pod-spec.yaml",
        ShellWords.comment("Merge this into the pod's spec in the manifest of " + target + ".")
            + "\n"
            + podSpec.yaml());
  }

  private void addCorrected(RecreateWorkload recreate) {
    Ref target = recreate.target();
    // A kind that needs its group, such as Volcano's Job, cannot be looked up by its name.
    if (cluster.isEmpty() || target.kind().contains(".")) {
      addPodSpec(target, recreate.podSpec());
      return;
    }
    Tree object;
    try {
      object =
          cluster
              .get()
              .get(ObjectAddress.of(cluster.get(), target).path())
              .orElseThrow(() -> Failure.notDone(target + " no longer exists."));
    } catch (ApiError error) {
      throw Failure.notDone("Cannot read " + target + " to correct it: " + error.said() + ".");
    }
    put(
        stem(target),
        ".yaml",
        ShellWords.comment(
                "A corrected copy of "
                    + target
                    + ". Nothing in it is masked: look for credentials before you commit it.")
            + "\n"
            + recreate.corrected(object).yaml());
  }

  private void put(String stem, String ending, String content) {
    String name = stem + ending;
    for (int number = 2; files.containsKey(name); number++) {
      name = stem + "-" + number + ending;
    }
    files.put(name, content);
  }

  /** A name from a cluster or a bundle must not lead out of the folder. */
  private static String stem(Ref target) {
    String stem = target.toString().replaceAll("[^\\w.-]", "-");
    return stem.substring(0, Math.min(stem.length(), 200));
  }
}
