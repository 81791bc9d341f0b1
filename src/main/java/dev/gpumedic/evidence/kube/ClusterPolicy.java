package dev.gpumedic.evidence.kube;

import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.support.document.Binder;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Key;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Optional;

/** What an operator is to install. */
public record ClusterPolicy(Meta metadata, Spec spec, Status status) implements ApiObject {
  /** The settings that a diagnosis reads, and in {@code whole} all of them, redacted. */
  public record Spec(Driver driver, Operand toolkit, Cdi cdi, Tree whole) implements Binder.Whole {
    private record Typed(Driver driver, Operand toolkit, Cdi cdi) {}

    public Spec(Tree whole) {
      this(Documents.read(whole.json(), Typed.class), whole);
    }

    private Spec(Typed typed, Tree whole) {
      this(typed.driver, typed.toolkit, typed.cdi, Redaction.object(whole));
    }
  }

  /** With the NRI plugin, the toolkit neither edits nor restarts the runtime. */
  public record Cdi(boolean nriPluginEnabled) {}

  /** One operand's settings. */
  public record Operand(List<Container.Variable> env) {}

  /** The driver container. */
  public record Driver(UpgradePolicy upgradePolicy, @Key("useNvidiaDriverCRD") boolean usesPools) {}

  /** How a node is emptied for a new driver. */
  public record UpgradePolicy(
      Optional<Boolean> autoUpgrade,
      Completion waitForCompletion,
      Drain podDeletion,
      Drain drain) {}

  /** How device pods are evicted, or how the node is drained if that fails. */
  public record Drain(Optional<Boolean> enable, boolean force, boolean deleteEmptyDir) {}

  /** The pods that an upgrade lets finish first. A time-out of 0 means for ever. */
  public record Completion(String podSelector, int timeoutSeconds) {}

  /** {@code state} is ready, notReady or ignored. Ready does not prove that any device works. */
  public record Status(String state, List<Condition> conditions) {}
}
