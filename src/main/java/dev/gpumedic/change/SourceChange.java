package dev.gpumedic.change;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.ShellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The same change where it lasts: in a chart's values, or in the manifest that something else keeps
 * the object true to. It is advice, and stands before the live change.
 *
 * @param place such as "the values of Helm release gpu/dcgm"
 * @param values whether {@code content} is a chart's values, and not a patch of the manifest
 * @param release where one command makes the change, the release to upgrade
 */
public record SourceChange(
    Ref target, String place, boolean values, Tree content, Optional<Release> release)
    implements Change {
  /** A Helm release of a published chart. */
  public record Release(
      String namespace, String name, String chart, String version, String repository) {}

  @Override
  public Risk risk() {
    return Risk.SAFE;
  }

  public String describe() {
    return "To make it last, change " + place;
  }

  @Override
  public List<String> commands(Workstation workstation) {
    List<String> lines = new ArrayList<>(List.of(ShellWords.comment(describe() + ":")));
    lines.addAll(
        release
            .map(chosen -> List.of(upgrade(chosen, workstation)))
            .orElseGet(() -> ShellWords.comments(content.yaml())));
    lines.add(ShellWords.comment("On the live object:"));
    return lines;
  }

  private String upgrade(Release chosen, Workstation workstation) {
    return ShellWords.withInput(
        workstation.helm(
            "-n",
            chosen.namespace(),
            "upgrade",
            chosen.name(),
            chosen.chart(),
            "--repo",
            chosen.repository(),
            "--version",
            chosen.version(),
            "--reuse-values",
            "-f",
            "-"),
        content.yaml());
  }
}
