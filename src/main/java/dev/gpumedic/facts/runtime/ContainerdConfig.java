package dev.gpumedic.facts.runtime;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.facts.model.Distribution;
import dev.gpumedic.support.document.Toml;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Works out containerd's effective configuration, as the given release merges its files. */
public final class ContainerdConfig {
  public static final String USUAL_PATH = "/etc/containerd/config.toml";

  private static final String TABLE_1 = "cri";
  private static final String TABLE_2 = "io.containerd.grpc.v1.cri";
  private static final String TABLE_3 = "io.containerd.cri.v1.runtime";
  private static final List<String> TABLES = List.of(TABLE_1, TABLE_2, TABLE_3);

  private final ConfigFiles files;
  private final String root;
  private final ContainerdFiles loaded;
  private final MinorVersion release;
  private final boolean mergedForIt;

  private ContainerdConfig(
      ConfigFiles files, String root, Optional<MinorVersion> release, boolean mergedForIt) {
    this.mergedForIt = mergedForIt;
    this.files = files;
    this.root = root;
    this.loaded = ContainerdFiles.load(files, root);
    this.release =
        release.orElseGet(
            () ->
                oldestFor(
                    loaded.loaded().stream()
                        .mapToInt(ContainerdFiles.Loaded::version)
                        .max()
                        .orElse(0)));
  }

  /**
   * Without a release (a dead daemon reports none), the oldest that knows the files' versions is
   * assumed.
   */
  public static RuntimeConfig load(ConfigFiles files, String root, Optional<MinorVersion> release) {
    return new ContainerdConfig(files, root, release, false).effective();
  }

  /**
   * The same where a distribution writes the root file and merges the drop-ins, so that a new
   * setting belongs in a drop-in of the release's own config version.
   */
  static RuntimeConfig load(
      ConfigFiles files,
      Distribution.DropIns dropIns,
      Optional<MinorVersion> release,
      String handler) {
    int version = release.filter(each -> each.atLeast(2, 0)).isPresent() ? 3 : 2;
    List<String> imports =
        Stream.concat(
                Stream.of(dropIns.merged())
                    .filter(path -> version == 2 && files.paths().contains(path)),
                Stream.of(dropIns.folder() + "*.toml"))
            .toList();
    String root = "version = " + version + "\nimports = " + Tree.texts(imports).json() + "\n";
    RuntimeConfig config =
        new ContainerdConfig(files.with(dropIns.root(), root), dropIns.root(), release, true)
            .effective();
    String own = dropIns.folder() + handler + ".toml";
    String last = config.place().path();
    String path = last.startsWith(dropIns.folder()) && last.compareTo(own) > 0 ? last : own;
    return new RuntimeConfig(
        config.files(),
        config.settings(),
        config.errors(),
        config.strays(),
        new RuntimeConfig.Place(
            path, List.of("plugins", tableFor(version)), Optional.of(version), false));
  }

  private static MinorVersion oldestFor(int version) {
    if (version < 3) {
      return new MinorVersion(1, 7);
    }
    return new MinorVersion(2, version == 3 ? 0 : 3);
  }

  private RuntimeConfig effective() {
    Tree cri = Tree.mapping();
    RuntimeConfig.Place place = placeInRoot();
    for (ContainerdFiles.Loaded file : loaded.loaded()) {
      for (String name : tablesRead(file)) {
        Tree table = file.tree().at("plugins", name);
        if (!table.isNull()) {
          cri = mergesTables() ? Toml.merge(cri, table) : table;
          if (!mergesTables() || !table.at("containerd").isNull()) {
            place =
                new RuntimeConfig.Place(
                    file.path(),
                    List.of("plugins", name),
                    Optional.empty(),
                    !merges() && table.at("containerd", "runtimes", "runc").isNull());
          }
        }
      }
    }
    RuntimeSettings settings = settings(place.path(), cri);
    if (mergesTables() || cri.at("containerd", "runtimes").isNull()) {
      settings = settings.adding(List.of(RuntimeHandler.of("runc", "", false)));
    }
    return new RuntimeConfig(loaded.paths(), settings, errors(settings), strays(place), place);
  }

  private boolean mergesTables() {
    return merges() || mergedForIt;
  }

  /** Before 2.0, an imported plugin table replaces the whole earlier one. */
  private boolean merges() {
    return release.atLeast(2, 0);
  }

  /**
   * The names under which this file's CRI settings count, the file's own last but for migration.
   */
  private List<String> tablesRead(ContainerdFiles.Loaded file) {
    if (!merges()) {
      return List.of(tableFor(Math.min(loaded.mergedVersion(), 2)));
    }
    int version = release.atLeast(2, 3) ? file.version() : loaded.mergedVersion();
    if (file.version() < 2) {
      return TABLES;
    }
    return version == 2 ? List.of(TABLE_2, TABLE_3) : List.of(TABLE_3);
  }

  private static String tableFor(int version) {
    return TABLES.get(Math.min(Math.max(version, 1), 3) - 1);
  }

  private RuntimeConfig.Place placeInRoot() {
    boolean blank = loaded.loaded().stream().allMatch(file -> file.tree().fields().isEmpty());
    int newest = merges() ? 3 : 2;
    int version = blank ? newest : Math.min(loaded.mergedVersion(), newest);
    return new RuntimeConfig.Place(
        root,
        List.of("plugins", tableFor(version)),
        blank ? Optional.of(version) : Optional.empty(),
        !merges());
  }

  private RuntimeSettings settings(String source, Tree cri) {
    List<RuntimeHandler> handlers = new ArrayList<>();
    cri.at("containerd", "runtimes")
        .fields()
        .forEach((name, table) -> handlers.add(handler(name, table)));
    String chosen = cri.at("containerd", "default_runtime_name").text();
    Tree cdi = cri.at("enable_cdi");
    return new RuntimeSettings(
        source,
        handlers,
        chosen.isEmpty() ? "runc" : chosen,
        cdi.isNull() ? merges() : release.atLeast(1, 7) && cdi.equals(Tree.of(true)));
  }

  private RuntimeHandler handler(String name, Tree table) {
    String type = table.at("runtime_type").text();
    return new RuntimeHandler(
        name,
        type.isEmpty() && merges() && name.equals("runc") ? RuntimeHandler.RUNC_SHIM : type,
        Stream.of(
                table.at("options", "BinaryName"),
                table.at("options", "Runtime"),
                table.at("runtime_engine"))
            .map(Tree::text)
            .filter(text -> !text.isEmpty())
            .findFirst()
            .orElse(""),
        table.at("options", "SystemdCgroup").equals(Tree.of(true)),
        table.at("base_runtime_spec").text());
  }

  private List<Quote> errors(RuntimeSettings settings) {
    List<Quote> errors = new ArrayList<>(loaded.errors());
    for (ContainerdFiles.Loaded file : loaded.loaded()) {
      problemIn(file).ifPresent(problem -> errors.add(new Quote(file.path(), problem)));
    }
    if (errors.isEmpty() && settings.byDefault().isEmpty()) {
      errors.add(
          new Quote(
              settings.source(),
              "the default runtime is \""
                  + settings.defaultName()
                  + "\", which is not among the runtimes"));
    }
    return errors;
  }

  private Optional<String> problemIn(ContainerdFiles.Loaded file) {
    int rootVersion = loaded.loaded().get(0).version();
    MinorVersion needed = oldestFor(file.version());
    if (file.version() > 4
        || (release.atLeast(1, 7) && !release.atLeast(needed.major(), needed.minor()))) {
      return Optional.of(
          "version = " + file.version() + " is newer than containerd " + release + " reads");
    } else if (release.atLeast(2, 3) && rootVersion > 0 && file.version() > rootVersion) {
      return Optional.of(
          "version = "
              + file.version()
              + " is higher than version = "
              + rootVersion
              + " of "
              + root);
    } else if (file.tree().at("disabled_plugins").items().stream()
        .map(Tree::text)
        .anyMatch(TABLES::contains)) {
      return Optional.of("disabled_plugins turns off CRI, which the kubelet needs");
    }
    int version = merges() ? file.version() : loaded.mergedVersion();
    return file.tree().at("plugins").fields().keySet().stream()
        .filter(plugin -> version > 1 && plugin.chars().filter(each -> each == '.').count() < 3)
        .findFirst()
        .map(
            plugin ->
                "[plugins."
                    + plugin
                    + "] is a version 1 name, and the config is version "
                    + version);
  }

  private List<RuntimeConfig.Stray> strays(RuntimeConfig.Place place) {
    List<RuntimeConfig.Stray> strays = new ArrayList<>();
    for (ContainerdFiles.Loaded file : loaded.loaded()) {
      for (String table : TABLES) {
        if (!tablesRead(file).contains(table)) {
          addStray(
              strays,
              file,
              table,
              "they are under [plugins.\""
                  + table
                  + "\"], and containerd "
                  + release
                  + " reads [plugins.\""
                  + place.table().get(1)
                  + "\"] in this config");
        } else if (!mergesTables() && !file.path().equals(place.path())) {
          addStray(
              strays,
              file,
              table,
              "the import "
                  + place.path()
                  + " replaces the whole CRI table in containerd "
                  + release);
        }
      }
    }
    String folder = root.substring(0, root.lastIndexOf('/') + 1);
    for (String path : files.paths()) {
      boolean dropIn =
          (path.startsWith(folder) || path.startsWith("/etc/containerd/"))
              && path.matches(".*\\.d/[^/]*\\.(toml|conf)");
      if ((dropIn || path.equals(USUAL_PATH)) && !loaded.paths().contains(path)) {
        files
            .ifToml(path)
            .ifPresent(
                tree ->
                    TABLES.forEach(
                        table ->
                            addStray(
                                strays,
                                new ContainerdFiles.Loaded(path, tree),
                                table,
                                "containerd reads " + root + ", which does not import this file")));
      }
    }
    return strays;
  }

  private void addStray(
      List<RuntimeConfig.Stray> strays, ContainerdFiles.Loaded file, String table, String why) {
    Tree cri = file.tree().at("plugins", table);
    if (!cri.at("containerd").isNull()) {
      strays.add(new RuntimeConfig.Stray(settings(file.path(), cri), why));
    }
  }
}
