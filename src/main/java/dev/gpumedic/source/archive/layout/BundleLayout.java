package dev.gpumedic.source.archive.layout;

import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.ServicePage;
import dev.gpumedic.evidence.declaration.PodCommand;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.read.HostEntries;
import dev.gpumedic.source.archive.bundle.BundleManifest;
import dev.gpumedic.source.archive.input.LogTail;
import dev.gpumedic.source.archive.input.SavedFile;
import dev.gpumedic.source.archive.merge.MergedInputs;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A format 1 bundle, as {@code collect} and the host script write it. */
public final class BundleLayout implements DumpLayout {
  private static final Pattern MANIFEST = Pattern.compile("(.*/|)bundle\\.json");
  private static final Pattern OBJECTS =
      Pattern.compile("(.*/|)objects/([a-z0-9.-]+)\\.(?:json|ya?ml)");
  private static final Pattern LOG =
      Pattern.compile("(.*/|)logs/([^/]+)/([^/]+)/([^/.]+)(\\.previous)?\\.log");
  private static final Pattern EXEC =
      Pattern.compile("(.*/|)exec/([^/]+)/([^/]+)/([^/]+)/([^/]+)\\.(txt|exit)");
  private static final Pattern HTTP = Pattern.compile("(.*/|)http/([^/]+)/([^/]+)/([^/]+)\\.txt");

  /** A folder may hold several bundles, such as the host script's output from several nodes. */
  private static final class Bundle {
    BundleManifest manifest = BundleManifest.NONE;
    final Set<Kind<?>> listed = new LinkedHashSet<>();
    final HostEntries hosts = new HostEntries();
    final Map<Need.Exec, CommandOutput> commands = new LinkedHashMap<>();
  }

  private final MergedInputs inputs;
  private final Map<String, Bundle> bundles = new TreeMap<>();

  public BundleLayout(MergedInputs inputs) {
    this.inputs = inputs;
  }

  @Override
  public boolean read(SavedFile entry) throws IOException {
    if (HostEntries.takes(entry.path())) {
      inputs.hold(bundle(HostEntries.root(entry.path())).hosts.add(entry.path(), entry.content()));
      return true;
    }
    return manifest(entry) || objects(entry) || log(entry) || exec(entry) || page(entry);
  }

  @Override
  public List<String> finish() {
    for (Bundle bundle : bundles.values()) {
      BundleManifest manifest = bundle.manifest;
      manifest.collectedAt().ifPresent(inputs::collectedAt);
      manifest.unread().forEach(inputs::missed);
      for (Kind<?> kind : bundle.listed) {
        manifest.scopesOf(kind).forEach(scope -> inputs.shelf(kind).cover(scope));
      }
      bundle.hosts.hosts(manifest.watched()).forEach(inputs.texts()::host);
      bundle.commands.forEach(inputs.texts()::exec);
    }
    return bundles.isEmpty() ? List.of() : List.of("a gpumedic bundle");
  }

  private boolean manifest(SavedFile entry) {
    Matcher path = MANIFEST.matcher(entry.path());
    if (!path.matches()) {
      return false;
    }
    String text = entry.text();
    String format = Documents.read(text, Tree.class).at("format").text();
    if (!format.isEmpty() && !format.equals(Integer.toString(BundleManifest.FORMAT))) {
      throw Failure.usage(
          "%s is of format %s, and this gpumedic reads format %d; use a newer one."
              .formatted(entry.shown(), format, BundleManifest.FORMAT));
    }
    bundle(path.group(1)).manifest = Documents.read(text, BundleManifest.class);
    return true;
  }

  private boolean objects(SavedFile entry) throws IOException {
    Matcher path = OBJECTS.matcher(entry.path());
    if (!path.matches()) {
      return false;
    }
    Optional<Kind<?>> kind = inputs.declarations().kindNamed(path.group(2));
    if (kind.isPresent() && ListFile.read(entry, kind.get(), inputs)) {
      bundle(path.group(1)).listed.add(kind.get());
    }
    return true;
  }

  private boolean log(SavedFile entry) throws IOException {
    Matcher path = LOG.matcher(entry.path());
    if (!path.matches()) {
      return false;
    }
    bundle(path.group(1));
    inputs.log(
        new Need.Log(path.group(2), path.group(3), path.group(4), path.group(5) != null),
        LogTail.of(entry));
    return true;
  }

  private boolean exec(SavedFile entry) {
    Matcher path = EXEC.matcher(entry.path());
    if (!path.matches()) {
      return false;
    }
    for (PodCommand command : inputs.declarations().podCommands()) {
      if (command.name().equals(path.group(5))) {
        Need.Exec need = new Need.Exec(path.group(2), path.group(3), path.group(4), command);
        Map<Need.Exec, CommandOutput> commands = bundle(path.group(1)).commands;
        CommandOutput known = commands.getOrDefault(need, new CommandOutput("", 0));
        String text = inputs.held(entry.text());
        commands.put(
            need,
            path.group(6).equals("exit")
                ? new CommandOutput(known.text(), HostEntries.exitStatus(text))
                : new CommandOutput(text, known.exit()));
      }
    }
    return true;
  }

  private boolean page(SavedFile entry) {
    Matcher path = HTTP.matcher(entry.path());
    if (!path.matches()) {
      return false;
    }
    bundle(path.group(1));
    for (ServicePage page : ServicePage.values()) {
      if (page.fileName().equals(path.group(4))) {
        inputs
            .texts()
            .page(new Need.Http(path.group(2), path.group(3), page), inputs.held(entry.text()));
      }
    }
    return true;
  }

  private Bundle bundle(String root) {
    return bundles.computeIfAbsent(root, unused -> new Bundle());
  }
}
