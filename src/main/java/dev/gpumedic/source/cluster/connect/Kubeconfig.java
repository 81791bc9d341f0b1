package dev.gpumedic.source.cluster.connect;

import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Spelling;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Binder;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.text.TextFile;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The kubeconfig files, merged as kubectl merges them: the first to define a name wins. */
public final class Kubeconfig {
  private static final Path SERVICE_ACCOUNT =
      Path.of("/var/run/secrets/kubernetes.io/serviceaccount");

  /** One context, with all that it refers to. */
  record Choice(
      String name,
      String namespace,
      Sourced<KubeconfigFile.Server> server,
      String userName,
      Sourced<KubeconfigFile.User> user) {}

  private final ConnectionFlags access;
  private final List<Path> files;
  private final Map<String, Sourced<KubeconfigFile.Server>> servers = new HashMap<>();
  private final Map<String, Sourced<KubeconfigFile.User>> users = new HashMap<>();
  private final Map<String, KubeconfigFile.Context> contexts = new TreeMap<>();
  private String current = "";

  public Kubeconfig(ConnectionFlags access) {
    this(access, SERVICE_ACCOUNT);
  }

  Kubeconfig(ConnectionFlags access, Path serviceAccount) {
    this.access = access;
    files = access.kubeconfig().map(List::of).orElseGet(() -> defaultFiles(access));
    for (Path file : files) {
      if (Files.exists(file)) {
        add(file, TextFile.read(file));
      } else if (access.kubeconfig().isPresent()) {
        throw Failure.cannotRun("The kubeconfig " + file + " does not exist; check --kubeconfig.");
      }
    }
    if (contexts.isEmpty() && Files.exists(serviceAccount.resolve("token"))) {
      access
          .variable("KUBERNETES_SERVICE_HOST")
          .ifPresent(host -> addInCluster(host, serviceAccount));
    }
  }

  public List<String> contexts() {
    return List.copyOf(contexts.keySet());
  }

  /** The context that will be used, whether or not it exists. */
  public Optional<String> currentContext() {
    return access.context().or(() -> Optional.of(current).filter(name -> !name.isEmpty()));
  }

  Choice choose() {
    return choose(access.context().orElse(current));
  }

  Choice choose(String name) {
    String where = Words.list(files.stream().map(Path::toString).toList());
    if (contexts.isEmpty()) {
      throw Failure.cannotRun(
          "No kubeconfig with a context was found in "
              + where
              + "; set KUBECONFIG, read saved evidence with --from, or try \"gpumedic demo\".");
    }
    KubeconfigFile.Context context = contexts.get(name);
    if (context == null) {
      String problem =
          name.isEmpty() ? "No context is current in " : "There is no context \"" + name + "\" in ";
      List<String> near = name.isEmpty() ? List.of() : Spelling.names(name, contexts());
      throw Failure.cannotRun(
          problem
              + where
              + "; choose with --context from "
              + Words.list(near.isEmpty() ? contexts() : near)
              + ".");
    }
    Sourced<KubeconfigFile.Server> server = servers.get(context.cluster());
    if (server == null) {
      throw Failure.cannotRun(
          "Context %s names the cluster \"%s\", which is not in %s; get the kubeconfig again."
              .formatted(name, context.cluster(), where));
    }
    // As in kubectl, an undefined user has no credentials: a proxy may add them.
    Sourced<KubeconfigFile.User> user =
        users.getOrDefault(
            context.user(),
            new Sourced<>(Binder.LENIENT.empty(KubeconfigFile.User.class), server.file()));
    String namespace = context.namespace().isEmpty() ? "default" : context.namespace();
    return new Choice(name, namespace, server, context.user(), user);
  }

  private static List<Path> defaultFiles(ConnectionFlags access) {
    List<Path> listed = new ArrayList<>();
    for (String name : access.variable("KUBECONFIG").orElse("").split(File.pathSeparator, -1)) {
      if (!name.isEmpty()) {
        listed.add(Path.of(name));
      }
    }
    return listed.isEmpty() ? List.of(access.home().resolve(".kube").resolve("config")) : listed;
  }

  private void add(Path file, String text) {
    if (text.lines().allMatch(line -> line.isBlank() || line.strip().startsWith("#"))) {
      return;
    }
    KubeconfigFile content;
    try {
      content = Documents.readWithAliases(text, KubeconfigFile.class);
    } catch (Malformed malformed) {
      throw Failure.cannotRun(
          "The kubeconfig %s is damaged at line %d (%s); fix it or get it again."
              .formatted(file, malformed.line(), malformed.problem()));
    }
    for (KubeconfigFile.NamedServer server : content.clusters()) {
      servers.putIfAbsent(server.name(), new Sourced<>(server.cluster(), file));
    }
    for (KubeconfigFile.NamedUser user : content.users()) {
      users.putIfAbsent(user.name(), new Sourced<>(user.user(), file));
    }
    for (KubeconfigFile.NamedContext context : content.contexts()) {
      contexts.putIfAbsent(context.name(), context.context());
    }
    current = current.isEmpty() ? content.currentContext() : current;
  }

  private void addInCluster(String host, Path serviceAccount) {
    String address = host.contains(":") ? "[" + host + "]" : host;
    String port = access.variable("KUBERNETES_SERVICE_PORT").orElse("443");
    Path namespace = serviceAccount.resolve("namespace");
    add(
        serviceAccount.resolve("token"),
        """
        current-context: in-cluster
        clusters: [{name: own, cluster: {server: "https://%s:%s", certificate-authority: ca.crt}}]
        users: [{name: own, user: {tokenFile: token}}]
        contexts: [{name: in-cluster, context: {cluster: own, user: own, namespace: "%s"}}]
        """
            .formatted(
                address, port, Files.exists(namespace) ? TextFile.read(namespace).strip() : ""));
  }
}
