package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.Requirement;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.facts.model.ResourceNames;
import dev.gpumedic.support.document.Quantity;
import java.util.Optional;

/** One reason why a node does not take a pod. */
public sealed interface Blocker {
  Obstacle obstacle();

  /** As a clause about the node. */
  String describe();

  /** The node is marked unschedulable. */
  record Cordoned() implements Blocker {
    @Override
    public Obstacle obstacle() {
      return Obstacle.CORDON;
    }

    @Override
    public String describe() {
      return "cordoned";
    }
  }

  /** The node is broken in a way that matters to this pod. */
  record Impaired(String describe) implements Blocker {
    @Override
    public Obstacle obstacle() {
      return Obstacle.IMPAIRED;
    }
  }

  /** The pod has no toleration for the taint. */
  record Untolerated(Taint taint) implements Blocker {
    @Override
    public Obstacle obstacle() {
      return Obstacle.TAINT;
    }

    @Override
    public String describe() {
      return "taint " + taint + " is not tolerated";
    }
  }

  /** The node fails a part of the pod's selector or affinity. */
  record Unselected(Requirement wanted, Optional<String> actual) implements Blocker {
    @Override
    public Obstacle obstacle() {
      return Obstacle.SELECTOR;
    }

    @Override
    public String describe() {
      return "the pod selects "
          + wanted
          + ", and "
          + actual.map(value -> "it has " + value).orElse("it has no such label");
    }
  }

  /** The pod's annotations rule out each of the node's shared cards. */
  record CardsExcluded(String describe) implements Blocker {
    @Override
    public Obstacle obstacle() {
      return Obstacle.SELECTOR;
    }
  }

  /** The node does not advertise the device, unless under the name {@code meant}. */
  record NotOffered(String resource, Optional<String> meant) implements Blocker {
    @Override
    public Obstacle obstacle() {
      return meant.isPresent() ? Obstacle.RESOURCE_NAME : Obstacle.NO_DEVICES;
    }

    @Override
    public String describe() {
      return meant.map(name -> "advertises " + name + ", not ").orElse("has no ") + resource;
    }
  }

  /** The node has too little of a resource, in all or beside its other pods. */
  record Shortage(
      String resource, boolean device, Quantity requested, Quantity used, Quantity capacity)
      implements Blocker {
    public Quantity free() {
      return capacity.minus(used).max(Quantity.ZERO);
    }

    @Override
    public Obstacle obstacle() {
      if (requested.compareTo(capacity) > 0) {
        return device ? Obstacle.SIZE : Obstacle.OTHER_RESOURCE_SIZE;
      }
      return device ? Obstacle.DEVICES_HELD : Obstacle.OTHER_RESOURCE;
    }

    @Override
    public String describe() {
      if (resource.equals("pods")) {
        return "all " + shown(capacity) + " pod slots are taken";
      }
      return resource
          + ": needs "
          + shown(requested)
          + ", "
          + (obstacle().lasts()
              ? "has " + shown(capacity) + " in all"
              : shown(free()) + " of " + shown(capacity) + " free");
    }

    private String shown(Quantity amount) {
      return ResourceNames.amount(resource, amount);
    }
  }

  /** Another pod has the host port. */
  record PortTaken(HostPort port, Ref holder) implements Blocker {
    @Override
    public Obstacle obstacle() {
      return Obstacle.PORT;
    }

    @Override
    public String describe() {
      return "host port " + port + " is taken by " + holder;
    }
  }

  /**
   * A DRA claim cannot be met on the node; {@code held} if only because other claims have its
   * devices.
   */
  record Unclaimable(String describe, boolean held) implements Blocker {
    @Override
    public Obstacle obstacle() {
      return held ? Obstacle.CLAIM_HELD : Obstacle.CLAIM;
    }
  }

  /**
   * No shared card has the part that the pod asks for; {@code held} if only because of other pods.
   *
   * @param room the amount of the resource that would fit, or 0 if lowering it is no way in
   */
  record NoCard(String describe, boolean held, String resource, long room) implements Blocker {
    @Override
    public Obstacle obstacle() {
      return held ? Obstacle.CLAIM_HELD : Obstacle.SIZE;
    }
  }
}
