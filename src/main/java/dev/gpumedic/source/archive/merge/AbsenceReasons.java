package dev.gpumedic.source.archive.merge;

import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.source.archive.bundle.BundleManifest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Says why saved evidence lacks something: the read failed then, or this command would fetch it.
 */
public final class AbsenceReasons {
  /** In the name of a file, says that it lists every namespace. */
  public static final String ALL_NAMESPACES = ".all-namespaces";

  /** Names come from files that anyone may have written, and the commands get pasted. */
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z0-9][\\w.-]*");

  private final boolean recording;
  private final Map<String, Unread> recorded = new HashMap<>();

  AbsenceReasons(EvidenceSource.Origin origin, List<BundleManifest.Missed> missed) {
    this.recording = origin.sort() == EvidenceSource.Origin.Sort.RECORDING;
    for (BundleManifest.Missed read : missed) {
      Unread why = new Unread(read.reason(), Redaction.text(read.why()));
      String what = read.what().replaceFirst("\\.(json|ya?ml|log|txt)$", "");
      recorded.put(read.what(), why);
      recorded.putIfAbsent(read.path().isEmpty() ? what : read.path(), why);
      if (read.path().isEmpty()) {
        // Other writers name a list in their own words, such as "list pods".
        Pattern.compile("[^\\w.]+")
            .splitAsStream(what)
            .filter(word -> !what.matches(".*\\b(logs?|hosts?|exec|http)\\b.*"))
            .flatMap(
                word -> Kinds.named(word).filter(kind -> word.startsWith(kind.plural())).stream())
            .findFirst()
            .ifPresent(kind -> recorded.putIfAbsent("objects/" + kind.resource(), why));
      }
    }
  }

  Unread why(Need need) {
    Optional<Unread> failed =
        Stream.of(need.describe(), BundleManifest.pathOf(need))
            .flatMap(key -> Stream.ofNullable(recorded.get(key)))
            .findFirst();
    if (failed.isPresent()) {
      // A probe that could not run narrows a diagnosis, and does not fail it.
      Unread why = failed.get();
      return need.probes() && why.reason() == Unread.Reason.FAILED
          ? Unread.unavailable(why.why())
          : why;
    }
    return Unread.notAsked(
        recording ? "the recording does not include it" : "not saved; " + remedy(need));
  }

  private static String remedy(Need need) {
    if (need instanceof Need.Listing listing) {
      return adding(get(listing.kind(), listing.scope()));
    } else if (need instanceof Need.Log log) {
      return adding(
          "kubectl logs -n %s %s -c %s%s > %s_%s%s.log"
              .formatted(
                  word(log.namespace()),
                  word(log.pod()),
                  word(log.container()),
                  log.previous() ? " --previous" : "",
                  word(log.pod()),
                  word(log.container()),
                  log.previous() ? ".previous" : ""));
    } else if (need instanceof Need.OnHost) {
      return "gpumedic collect --probe saves it, or on the node: gpumedic host-script | sudo sh >"
          + " host.tar.gz, added with --from";
    }
    return need.probes() ? "gpumedic collect --probe saves it" : "gpumedic collect saves it";
  }

  private static String get(Kind<?> kind, Scope scope) {
    String command = "kubectl get " + kind.resource();
    if (kind.equals(Kinds.CONFIG_MAP) && scope instanceof Scope.Named named) {
      return "%s -n %s %s -o yaml > %s.yaml"
          .formatted(command, word(named.namespace()), word(named.name()), word(named.name()));
    }
    // One command for all of a kind: an empty answer for a part would not say what was asked.
    return kind.namespaced()
        ? command + " -A -o json > " + kind.resource() + ALL_NAMESPACES + ".json"
        : command + " -o json > " + kind.resource() + ".json";
  }

  private static String adding(String command) {
    return "add with --from: " + command;
  }

  private static String word(String name) {
    return PLAIN_NAME.matcher(name).matches() ? name : "NAME";
  }
}
