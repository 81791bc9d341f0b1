package dev.gpumedic.change;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.ShellWords;
import java.util.List;

/** Creates an object. */
public record CreateObject(Tree manifest) implements Change {
  public Ref target() {
    return new Ref(
        manifest.at("kind").text(),
        manifest.at("metadata", "namespace").text(),
        manifest.at("metadata", "name").text());
  }

  @Override
  public Risk risk() {
    // An operator answers its policy by installing drivers and restarting container runtimes.
    return ChangeRisks.builtIn().policyKinds().finds(target().kind()) ? Risk.RESTART : Risk.SAFE;
  }

  @Override
  public List<String> commands(Workstation workstation) {
    return List.of(ShellWords.withInput(workstation.kubectl("create", "-f", "-"), manifest.yaml()));
  }
}
