package dev.gpumedic.assistant.watch;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.evidence.Snapshot;
import java.util.Optional;

/** What has changed in a cluster since it was read. */
public interface ChangeFeed {
  /** For evidence that never changes. */
  ChangeFeed STILL =
      new ChangeFeed() {
        @Override
        public void follow(Diagnosis diagnosis) {}

        @Override
        public Snapshot withoutUnfollowed(Snapshot known) {
          return known;
        }

        @Override
        public boolean hasNews() {
          return false;
        }

        @Override
        public Snapshot update(Snapshot known) {
          return known;
        }

        @Override
        public Optional<String> outage() {
          return Optional.empty();
        }
      };

  boolean hasNews();

  /** From here on, every list that it read is followed, as far as can be. */
  void follow(Diagnosis diagnosis);

  /** The snapshot as things stand now. */
  Snapshot update(Snapshot known);

  /** The same, with only what is followed and what probes read. The rest is then read again. */
  Snapshot withoutUnfollowed(Snapshot known);

  /** Why the cluster cannot be followed at the moment. */
  Optional<String> outage();
}
