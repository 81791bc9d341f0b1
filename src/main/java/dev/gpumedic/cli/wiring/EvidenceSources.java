package dev.gpumedic.cli.wiring;

import dev.gpumedic.diagnosis.HostsAlone;
import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.source.archive.SavedEvidenceReader;
import dev.gpumedic.source.archive.WithHostEvidence;
import dev.gpumedic.source.archive.input.InputLimits;
import dev.gpumedic.source.archive.merge.SavedEvidence;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import dev.gpumedic.view.text.TerminalText;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Opens the evidence that the flags name. */
public final class EvidenceSources {
  private EvidenceSources() {}

  static EvidenceSource open(Session session) {
    return open(session, "");
  }

  /** {@code newcomer} names a host whose evidence is of use though it may have no node yet. */
  public static EvidenceSource open(Session session, String newcomer) {
    Options options = session.options();
    List<String> paths =
        Stream.concat(options.from.stream(), options.hostEvidence.stream()).toList();
    if (Collections.frequency(paths, "-") > 1) {
      throw Failure.usage("Standard input can be read only once; give - once.");
    }
    if (!options.from.isEmpty()) {
      SavedEvidence saved = saved(paths, session);
      tellUnusedHosts(saved.start(), session, newcomer);
      return saved;
    }
    if (paths.isEmpty()) {
      return session.cluster().source();
    }
    Map<String, HostEvidence> hosts = new HashMap<>();
    for (String path : paths) {
      Map<String, HostEvidence> read = saved(List.of(path), session).start().hosts();
      if (read.isEmpty()) {
        throw Failure.usage(
            path
                + " has no hosts/<node>/ folder; --host-evidence takes the output of \"gpumedic host-script\".");
      }
      hosts.putAll(read);
    }
    EvidenceSource source = new WithHostEvidence(session.cluster().source(), hosts);
    Set<Need> nodes =
        hosts.keySet().stream()
            .map(node -> new Need.Listing(Kinds.NODE, new Scope.Named("", node)))
            .collect(Collectors.toSet());
    tellUnusedHosts(source.fetch(source.start(), nodes), session, newcomer);
    return source;
  }

  public static SavedEvidence saved(List<String> paths, Session session) {
    SavedEvidenceReader files =
        new SavedEvidenceReader(InputLimits.STANDARD, session.declarations());
    if (session.onlyReports()) {
      files.keepFewWhole();
    }
    paths.forEach(path -> files.add(path, session.console().in()));
    SavedEvidence saved = files.open(note -> session.tell(TerminalText.line(note)));
    return session.onlyReports() ? saved.knowingItsGaps() : saved;
  }

  /** A host's own name may differ from its node's, and the evidence would then go unused. */
  private static void tellUnusedHosts(Snapshot snapshot, Session session, String newcomer) {
    List<String> alone =
        session.options().from.isEmpty()
            ? List.of()
            : HostsAlone.in(snapshot).stream().map(HostEvidence::node).toList();
    List<String> unused =
        snapshot.hosts().keySet().stream()
            .filter(node -> !node.equals(newcomer) && !alone.contains(node))
            .filter(
                node -> snapshot.inventory(Kinds.NODE).within(new Scope.Named("", node)).isEmpty())
            .toList();
    if (!unused.isEmpty()) {
      session.tell(
          TerminalText.line(
              "The host evidence of "
                  + Words.list(unused)
                  + " is not used: no node of that name is known. Add the node's object, or give the folder under hosts/ the node's name."));
    }
  }
}
