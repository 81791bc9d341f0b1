package dev.gpumedic.evidence;

import dev.gpumedic.evidence.declaration.PodCommand;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;

/** One piece of evidence that a source can be asked for. */
public sealed interface Need {
  /** In words, as {@code unchecked} lists it. */
  String describe();

  /** Whether getting it takes more than a read, and so needs {@code --probe}. */
  default boolean probes() {
    return false;
  }

  /** The objects of one kind. */
  record Listing(Kind<?> kind, Scope scope) implements Need {
    public Listing {
      kind = kind.stored();
    }

    @Override
    public String describe() {
      return kind.resource() + scope.phrase();
    }
  }

  /** The end of a container's log. */
  record Log(String namespace, String pod, String container, boolean previous) implements Need {
    @Override
    public String describe() {
      return "the %slog of %s, container %s"
          .formatted(previous ? "previous " : "", Ref.pod(namespace, pod), container);
    }
  }

  /** A command's output from inside a container. */
  record Exec(String namespace, String pod, String container, PodCommand command) implements Need {
    @Override
    public String describe() {
      return command.name() + " inside " + Ref.pod(namespace, pod) + ", container " + container;
    }

    @Override
    public boolean probes() {
      return true;
    }
  }

  /** A page behind a Service, read through the API server's proxy. */
  record Http(String namespace, String service, ServicePage page) implements Need {
    @Override
    public String describe() {
      return page.path().split("\\?", 2)[0] + " of " + Kinds.SERVICE.ref(namespace, service);
    }
  }

  /** What the host script reads on a node. */
  record OnHost(String node) implements Need {
    @Override
    public String describe() {
      return "the host of " + Ref.node(node);
    }

    @Override
    public boolean probes() {
      return true;
    }
  }
}
