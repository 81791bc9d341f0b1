package dev.gpumedic.lab;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.connect.ConnectionFlags;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.TextFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A real Kubernetes on this machine; src/test/lab/README.md says what in it is a stand-in. */
public final class Lab implements AutoCloseable {
  public static final String NODE = "lab-node";
  public static final String IMAGE = "lab.invalid/busybox:1";

  private static final Path SCRIPTS = Path.of("src/test/lab").toAbsolutePath();
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  /** How much of a cluster a test needs. */
  public enum Shape {
    /** No kubelet: nodes are objects that the test writes. */
    CONTROL_PLANE,
    /** One real node, with containerd. */
    NODE,
    /** That node with a GPU, a crashing plugin and no nvidia runtime; default/train waits. */
    GPU_NODE,
    /** The same as an emulated machine, with real systemd and cgroup v2, that can reboot. */
    GPU_VM
  }

  private final Path folder = setting("LAB", "gpumedic-lab");
  private final Path tools = setting("LAB_TOOLS", "accel-lab-tools");
  private Optional<Shape> shape = Optional.empty();

  Lab() {}

  /** Why this machine cannot run it, or nothing. */
  String obstacle(Shape wanted) {
    return script(launcher(wanted), "check", argument(wanted)).strip();
  }

  void prepare(Shape wanted) {
    shape = Optional.of(wanted);
    script(launcher(wanted), "up", argument(wanted));
    if (wanted == Shape.GPU_NODE) {
      script("gpu-node");
    } else if (wanted == Shape.GPU_VM) {
      script("vm", "gpu");
    }
  }

  /** Back to how the class found it. */
  public void reset() {
    prepare(shape.orElseThrow());
  }

  /** Runs a script of src/test/lab, such as {@code fill}. */
  public String script(String name, String... arguments) {
    return Programs.output(environment(), "", command(SCRIPTS.resolve(name), arguments));
  }

  /** KUBECONFIG, and a PATH with kubectl. */
  public Map<String, String> environment() {
    return Map.of(
        "LAB", folder.toString(),
        "LAB_TOOLS", tools.toString(),
        "KUBECONFIG", kubeconfig().toString(),
        "PATH", tools.resolve("conda/bin") + ":" + System.getenv("PATH"));
  }

  /** The administrator's. */
  public Path kubeconfig() {
    return folder.resolve("kubeconfig");
  }

  /** Of the user {@code viewer}, who has no rights until a test binds some. */
  public Path viewerKubeconfig() {
    return folder.resolve("kubeconfig-viewer");
  }

  /** Every request of {@code viewer} so far, as audit events. */
  public List<Tree> audit() {
    return TextFile.read(folder.resolve("audit.jsonl"))
        .lines()
        .map(line -> Documents.read(line, Tree.class))
        .toList();
  }

  /** The command line as the administrator. Its home, and so its journal, lasts as the lab does. */
  public Cli cli() {
    Cli cli = new Cli(home());
    environment().forEach(cli::with);
    return cli;
  }

  public Cli viewerCli() {
    return cli().with("KUBECONFIG", viewerKubeconfig().toString());
  }

  /** The administrator's connection. The caller closes it. */
  public ClusterApi cluster() {
    return new ClusterApi(ConnectionFlags.of(environment(), home()), false);
  }

  /** Must succeed; returns standard output. */
  public String kubectl(String... arguments) {
    return Programs.output(
        environment(), "", command(tools.resolve("conda/bin/kubectl"), arguments));
  }

  /** {@code kubectl get ... -o json}. */
  public Tree get(String... arguments) {
    return Documents.read(
        kubectl(
            Stream.concat(Stream.of("get", "-o", "json"), Stream.of(arguments))
                .toArray(String[]::new)),
        Tree.class);
  }

  public void apply(String manifests) {
    Programs.output(
        environment(), manifests, command(tools.resolve("conda/bin/kubectl"), "apply", "-f", "-"));
  }

  /** Runs commands as a user would paste them into a shell that has kubectl. */
  public Cli.Result paste(String commands) {
    return Programs.run(environment(), "", List.of("bash", "-e", "-c", commands));
  }

  /** Runs a shell command as root on the node, with no pod; it must succeed. */
  public String onNode(String command) {
    return shape.orElseThrow() == Shape.GPU_VM
        ? script("vm", "run", command)
        : script("lab", "enter", command);
  }

  /** Where a path of the node is on this machine. */
  public Path hostPath(String path) {
    return folder.resolve("node" + path);
  }

  /** Writes a file on the node. One that starts with #! can be run. */
  public void plant(String path, String content) {
    Path file = hostPath(path);
    try {
      Files.createDirectories(file.getParent());
      Files.writeString(file, content);
      file.toFile().setExecutable(content.startsWith("#!"), false);
    } catch (IOException exception) {
      throw new UncheckedIOException(exception);
    }
  }

  public String hostFile(String path) {
    return TextFile.read(hostPath(path));
  }

  public void restartContainerd() {
    onNode("systemctl restart containerd");
    await(
        "containerd to answer",
        () -> onNode("ctr version >/dev/null 2>&1 && echo up || true").contains("up"));
  }

  public void awaitRunning(String namespace, String pod) {
    kubectl(
        "-n",
        namespace,
        "wait",
        "--for=condition=Ready",
        "pod/" + pod,
        "--timeout=" + PATIENCE.toSeconds() + "s");
  }

  /** The names of gpumedic's own pods. */
  public List<String> diagnosticPods() {
    return kubectl("get", "pods", "-A", "-l", "app.kubernetes.io/managed-by=gpumedic", "-o", "name")
        .lines()
        .toList();
  }

  public static void await(String what, BooleanSupplier done) {
    await(what, PATIENCE, done);
  }

  public static void await(String what, Duration patience, BooleanSupplier done) {
    Instant deadline = Instant.now().plus(patience);
    while (!done.getAsBoolean()) {
      if (Instant.now().isAfter(deadline)) {
        throw new AssertionError("Gave up waiting for " + what);
      }
      Background.pause(Duration.ofMillis(500));
    }
  }

  @Override
  public void close() {
    shape.ifPresent(started -> script("lab", "down"));
  }

  private Path home() {
    return folder.resolve("home");
  }

  private static String launcher(Shape shape) {
    return shape == Shape.GPU_VM ? "vm" : "lab";
  }

  private static String argument(Shape shape) {
    return shape == Shape.CONTROL_PLANE ? "control-plane" : "node";
  }

  private static List<String> command(Path program, String... arguments) {
    return Stream.concat(Stream.of(program.toString()), Stream.of(arguments)).toList();
  }

  private static Path setting(String variable, String name) {
    return Path.of(
        System.getenv()
            .getOrDefault(
                variable, Path.of(System.getProperty("java.io.tmpdir"), name).toString()));
  }
}
