package dev.gpumedic.source.archive.layout;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.source.archive.input.LogTail;
import dev.gpumedic.source.archive.input.SavedFile;
import dev.gpumedic.source.archive.merge.KubectlOutput;
import dev.gpumedic.source.archive.merge.MergedInputs;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.text.Timestamps;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code oc adm inspect}, and {@code oc adm must-gather}, which holds one or more of those. */
public final class InspectLayout implements DumpLayout {
  private static final String RESOURCE = "([^/]+)/([a-z0-9]+)(/[^/]+)?\\.yaml";
  private static final Pattern GLOBAL =
      Pattern.compile("(?:.*/)?cluster-scoped-resources/()" + RESOURCE);
  private static final Pattern NAMESPACED =
      Pattern.compile("(?:.*/)?namespaces/([^/]+)/" + RESOURCE);
  private static final Pattern OWN_FILE =
      Pattern.compile("(?:.*/)?namespaces/(?:([^/]+)/\\1|[^/]+/pods/([^/]+)/\\2)\\.yaml");
  private static final Pattern LOG =
      Pattern.compile(
          "(?:.*/)?namespaces/([^/]+)/pods/([^/]+)/([^/]+)/\\3/logs/(current|previous)(\\.insecure)?\\.log");
  private static final Pattern UNUSED =
      Pattern.compile(
          "(.*/)?(namespaces/[^/]+/pods/.+|host_service_logs/.+|event-filter\\.html"
              + "|(must-)?gather\\.logs)");
  private static final Pattern STAMP =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d) ([\\d:.]+) ([+-]\\d\\d)(\\d\\d)");

  private final MergedInputs inputs;
  private boolean seen;

  public InspectLayout(MergedInputs inputs) {
    this.inputs = inputs;
  }

  @Override
  public boolean read(SavedFile entry) throws IOException {
    Matcher global = GLOBAL.matcher(entry.path());
    Matcher namespaced = NAMESPACED.matcher(entry.path());
    Matcher log = LOG.matcher(entry.path());
    if (OWN_FILE.matcher(entry.path()).matches()) {
      one(entry);
    } else if (global.matches() || namespaced.matches()) {
      resource(entry, global.matches() ? global : namespaced);
    } else if (log.matches()) {
      LogTail tail = LogTail.of(entry);
      // The second try, past the kubelet's certificate, leaves an empty file when it fails too.
      if (log.group(5) == null || !tail.text().isEmpty()) {
        boolean previous = log.group(4).equals("previous");
        inputs.log(new Need.Log(log.group(1), log.group(2), log.group(3), previous), tail);
      }
    } else if (entry.fileName().equals("timestamp")) {
      STAMP
          .matcher(entry.text())
          .results()
          .map(at -> at.group(1) + "T" + at.group(2) + at.group(3) + ":" + at.group(4))
          .forEach(time -> Timestamps.parse(time).ifPresent(inputs::collectedAt));
      return true;
    } else {
      return UNUSED.matcher(entry.path()).matches();
    }
    seen = true;
    return true;
  }

  @Override
  public List<String> finish() {
    return seen ? List.of("oc adm inspect or must-gather output") : List.of();
  }

  private void resource(SavedFile entry, Matcher path) throws IOException {
    String group = path.group(2).equals("core") ? "" : path.group(2);
    Optional<Kind<?>> known =
        inputs.declarations().kindNamed(path.group(3)).filter(kind -> kind.group().equals(group));
    if (known.isEmpty()) {
      return;
    }
    Kind<?> kind = known.get();
    if (path.group(4) != null) {
      one(entry);
      // must-gather saves every node, one to a file; inspect saves those that were named.
      if (kind.equals(Kinds.NODE) && entry.path().contains("must-gather")) {
        inputs.shelf(kind).presume(Scope.ALL);
      }
    } else if (ListFile.read(entry, kind, inputs)) {
      inputs
          .shelf(kind)
          .cover(path.group(1).isEmpty() ? Scope.ALL : new Scope.InNamespace(path.group(1)));
    }
  }

  private void one(SavedFile entry) throws IOException {
    if (KubectlOutput.read(entry.lines(), Optional.empty(), inputs).isEmpty()) {
      throw new Malformed(1, "it contains no whole object");
    }
  }
}
