package dev.gpumedic.source.archive.merge;

import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.source.archive.bundle.WholeObjects;
import dev.gpumedic.source.archive.input.InputLimits;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Evidence from files. Nothing more can be fetched. */
public final class SavedEvidence implements EvidenceSource, WholeObjects {
  private final Origin origin;
  private final Snapshot snapshot;
  private final Map<Ref, String> whole;
  private final AbsenceReasons absences;

  SavedEvidence(Origin origin, Snapshot snapshot, Map<Ref, String> whole, AbsenceReasons absences) {
    this.origin = origin;
    this.snapshot = snapshot;
    this.whole = whole;
    this.absences = absences;
  }

  public SavedEvidence(String name, Snapshot snapshot) {
    this(new Origin(Origin.Sort.SAVED, name), snapshot);
  }

  private SavedEvidence(Origin origin, Snapshot snapshot) {
    this(origin, snapshot, Map.of(), new AbsenceReasons(origin, List.of()));
  }

  @Override
  public Origin origin() {
    return origin;
  }

  /** A recording plays a live cluster: what takes a probe is held back until one asks for it. */
  @Override
  public Snapshot start() {
    return origin.sort() == Origin.Sort.RECORDING
        ? snapshot.toBuilder().forget(Need::probes).build()
        : snapshot;
  }

  @Override
  public Snapshot fetch(Snapshot known, Set<Need> needs) {
    Snapshot.Builder more = known.toBuilder();
    for (Need need : needs) {
      if (!snapshot.has(need)) {
        more.unread(need, absences.why(need));
      } else if (need instanceof Need.OnHost host) {
        more.host(snapshot.host(host.node()));
      } else if (need instanceof Need.Listing listing) {
        copy(listing.kind(), listing.scope(), more);
      } else if (need instanceof Need.Log log) {
        more.log(log, snapshot.log(log));
      } else if (need instanceof Need.Http page) {
        more.page(page, snapshot.page(page));
      } else if (need instanceof Need.Exec exec) {
        more.exec(exec, snapshot.exec(exec));
      }
    }
    return more.build();
  }

  /** The same, with the reason for every read that it lacks known from the start. */
  public SavedEvidence knowingItsGaps() {
    Snapshot start =
        snapshot.toBuilder()
            .absent(need -> need.probes() ? Optional.empty() : Optional.of(absences.why(need)))
            .build();
    return new SavedEvidence(origin, start, whole, absences);
  }

  /** An object with all of its fields, redacted. Empty in the later part of a very large dump. */
  public Optional<Tree> whole(Ref ref) {
    return Optional.ofNullable(whole.get(ref))
        .map(json -> Redaction.object(Documents.read(json, Tree.class)));
  }

  @Override
  public <T> List<T> list(Kind<?> kind, Scope scope, Function<Tree, T> keep) {
    return snapshot.inventory(kind).within(scope).stream()
        .map(object -> whole(kind.ref(object)).orElseThrow(this::tooLarge))
        .map(keep)
        .toList();
  }

  private Failure tooLarge() {
    return InputLimits.passed(
        origin.name(), InputLimits.size(MergedInputs.WHOLE_BYTES) + " of objects to save again");
  }

  private <T extends ApiObject> void copy(Kind<T> kind, Scope scope, Snapshot.Builder into) {
    into.list(kind, scope, snapshot.list(kind, scope));
  }
}
