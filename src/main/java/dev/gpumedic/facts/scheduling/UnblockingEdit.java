package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.evidence.kube.Requirement;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.PodRequests;
import dev.gpumedic.facts.model.Vendors;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Quantity;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The one change that removes every blocker of a node that a change to the pod can remove. */
public final class UnblockingEdit {
  private final NodeFit fit;
  private final List<Taint> taints = new ArrayList<>();
  private final List<String> steps = new ArrayList<>();
  private final List<String> remaining = new ArrayList<>();
  private final List<String> givenUp = new ArrayList<>();
  private final Tree patch;

  /**
   * Empty if the node takes the pod already, or lacks what no change to the pod can make up for.
   */
  static Optional<UnblockingEdit> to(NodeFit fit, PodFacts pod) {
    return fit.fits() || fit.has(Obstacle.NO_DEVICES) || fit.has(Obstacle.CLAIM)
        ? Optional.empty()
        : Optional.of(new UnblockingEdit(pod.spec(), fit, Capacity.of(pod.cluster())));
  }

  private UnblockingEdit(PodSpec spec, NodeFit fit, Capacity capacity) {
    this.fit = fit;
    ResourceEdits resources = new ResourceEdits(spec);
    SelectionEdits selection = new SelectionEdits(NodeSelection.of(spec), fit.node().object());
    for (Blocker blocker : fit.blockers()) {
      if (blocker instanceof Blocker.Untolerated untolerated
          && !isSetByKubernetes(untolerated.taint())) {
        taints.add(untolerated.taint());
        steps.add("tolerate " + untolerated.taint());
      } else if (blocker instanceof Blocker.Unselected unselected) {
        steps.add(selection.describe(unselected.wanted()));
        if (!selection.corrects(unselected.wanted()) || isMetElsewhere(unselected.wanted())) {
          givenUp.add(unselected.wanted().toString());
        }
      } else if (blocker instanceof Blocker.NotOffered absent
          && absent.meant().filter(meant -> isSameUnit(absent.resource(), meant)).isPresent()) {
        rename(absent.resource(), absent.meant().get(), spec, resources, capacity);
      } else if (blocker instanceof Blocker.Shortage shortage
          && resources.lower(shortage.resource(), room(shortage, capacity))) {
        steps.add("request " + resources.describe(shortage.resource()));
      } else if (blocker instanceof Blocker.NoCard card
          && resources.lower(card.resource(), Quantity.of(card.room()))) {
        steps.add("request " + resources.describe(card.resource()));
      } else if (blocker instanceof Blocker.Cordoned) {
        steps.add("uncordon " + fit.node().name());
      } else {
        remaining.add(blocker.describe());
      }
    }
    this.patch = resources.addTo(fit.has(Obstacle.SELECTOR) ? selection.patch() : Tree.mapping());
  }

  @Fact("The node that it leads to")
  public NodeFacts node() {
    return fit.node();
  }

  @Fact("Its steps, as a title; empty if no change to the pod helps")
  public String title() {
    String title = Words.list(steps);
    return title.isEmpty() ? "" : Character.toUpperCase(title.charAt(0)) + title.substring(1);
  }

  @Fact("The taints to tolerate")
  public List<Taint> taints() {
    return List.copyOf(taints);
  }

  @Fact("A strategic merge patch of the pod's spec, for its selection and its requests")
  public Tree patch() {
    return patch;
  }

  @Fact("Whether the node must be uncordoned too")
  public boolean uncordon() {
    return fit.has(Obstacle.CORDON);
  }

  @Fact("What blocks the node even then, as a sentence; empty if nothing does")
  public String remaining() {
    return remaining.isEmpty()
        ? ""
        : "That is not enough by itself. Still blocking it on "
            + fit.node().name()
            + ": "
            + String.join("; ", remaining)
            + ".";
  }

  @Fact(
      "The part of the pod's selection that it gives up, as a sentence; empty if it only corrects a typo")
  public String overrules() {
    return givenUp.isEmpty()
        ? ""
        : "The pod selects %s, and %s does not match. Ask the pod's author whether another node will do."
            .formatted(Words.list(givenUp), fit.node().name());
  }

  /** What some node has is no typo. */
  private boolean isMetElsewhere(Requirement wanted) {
    return fit.node().cluster().nodes().stream().anyMatch(node -> wanted.matches(node.labels()));
  }

  /** A GPU's memory or cores are never a number of GPUs, nor the other way round. */
  private boolean isSameUnit(String asked, String meant) {
    Vendors vendors = fit.node().cluster().vendors();
    return Stream.of(asked, meant)
        .allMatch(
            name ->
                vendors.ofResource(name).filter(each -> vendors.counts(each, name)).isPresent());
  }

  /** Under its right name the device may turn out to be short as well. */
  private void rename(
      String asked, String meant, PodSpec spec, ResourceEdits resources, Capacity capacity) {
    Quantity requested = PodRequests.requests(spec).getOrDefault(asked, Quantity.ZERO);
    Quantity free =
        capacity
            .cluster()
            .askFor(() -> capacity.usage(fit.node()))
            .orElseGet(() -> NodeUsage.idle(fit.node()))
            .free(meant);
    resources.rename(asked, meant);
    if (requested.compareTo(free) > 0 && !resources.lower(meant, free)) {
      remaining.add("no " + meant + " is free");
    }
    steps.add("request " + resources.describe(meant) + " in place of " + asked);
  }

  /**
   * What a pod that is too large for the node can have: what is free, or else all that it will
   * free.
   */
  private Quantity room(Blocker.Shortage shortage, Capacity capacity) {
    Quantity free =
        shortage.obstacle() != Obstacle.SIZE
            ? shortage.free()
            : capacity
                .cluster()
                .askFor(() -> capacity.usage(fit.node()).free(shortage.resource()))
                .orElse(shortage.free());
    if (free.millis() == 0 && shortage.obstacle() == Obstacle.SIZE) {
      remaining.add("no " + shortage.resource() + " is free now");
      return shortage.capacity();
    }
    return free;
  }

  /** Such a taint reports a condition of the node, which a toleration would only hide. */
  private static boolean isSetByKubernetes(Taint taint) {
    return taint.key().startsWith("node.kubernetes.io/")
        || taint.key().startsWith("node.cloudprovider.kubernetes.io/")
        || taint.key().equals("ToBeDeletedByClusterAutoscaler")
        || taint.key().startsWith("karpenter.sh/");
  }
}
