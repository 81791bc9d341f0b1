package dev.gpumedic.source.archive.bundle;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.function.Function;

/** Gives objects with all of their fields, which a snapshot does not hold. */
public interface WholeObjects {
  /** The objects could not be read. */
  final class NotRead extends Exception {
    private final Unread why;

    public NotRead(Unread why) {
      super(why.why());
      this.why = why;
    }

    Unread why() {
      return why;
    }
  }

  /** Each object in the scope, as {@code keep} makes it smaller. They need not be redacted yet. */
  <T> List<T> list(Kind<?> kind, Scope scope, Function<Tree, T> keep) throws NotRead;
}
