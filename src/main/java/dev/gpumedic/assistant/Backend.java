package dev.gpumedic.assistant;

import dev.gpumedic.assistant.watch.ChangeFeed;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.FailOnPolicy;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.fleet.CareAction;
import dev.gpumedic.remedy.Remedy;
import dev.gpumedic.support.document.Tree;
import java.nio.file.Path;
import java.util.List;

/** One cluster, or one set of saved evidence. Every method may wait on it. */
public interface Backend extends AutoCloseable {
  String name();

  AccessMode mode();

  /** It probes as far as the flags allow. */
  Diagnostician diagnostician();

  /** Whether {@code --probe} was given, which allows probes in the first diagnosis. */
  boolean probesAtStart();

  Focus focus();

  /** The findings that the user has accepted. */
  FailOnPolicy gate();

  /** Where a new site playbook is saved. */
  Path playbookFolder();

  Remedy remedy();

  /**
   * Why what the cluster shows may not last, such as a node that is about to take a change back.
   */
  List<String> warnings();

  ChangeFeed feed();

  /** The whole object, read afresh and redacted. */
  Tree object(Ref ref);

  /** More of a log than a diagnosis reads, afresh and redacted. */
  String log(Need.Log log);

  /** The pod that a probe of this node would run. */
  Tree probePod(String node);

  /** Lets the kubeconfig's credential plugin use the terminal. */
  void login();

  /** Uses the terminal until the user leaves the shell. */
  void shell(String node);

  /** Uses the terminal until the dialogue ends. */
  void onboard(String node);

  /** Uses the terminal to show the plan, have it confirmed, and carry it out. */
  void care(String node, CareAction action);

  @Override
  void close();
}
