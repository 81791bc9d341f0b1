package dev.gpumedic.source.cluster.pod;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.declaration.Declarations;
import dev.gpumedic.evidence.declaration.HostCommand;
import dev.gpumedic.evidence.declaration.HostSoftware;
import dev.gpumedic.evidence.read.HostEntries;
import dev.gpumedic.source.cluster.ExecResult;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.text.Resources;
import dev.gpumedic.support.text.ShellWords;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The POSIX script that reads a node, and its run in a diagnostic pod. */
public final class HostScript {
  private static final String NODE_LINE = "node=${1:-}";

  private static final String DECLARATIONS_LINE = "# DECLARATIONS\n";

  private final Declarations declarations;

  /** It runs every command of these declarations. */
  public HostScript(Declarations declarations) {
    this.declarations = declarations;
  }

  public String text() {
    String declared =
        list("copied_files", files(false))
            + list("listed_files", files(true))
            + list("daemons", software(HostSoftware::daemons))
            + list("host_daemons", software(HostSoftware::hostDaemons))
            + list("programs", software(HostSoftware::programs))
            + list("program_folders", software(HostSoftware::programFolders))
            + list("library_names", software(HostSoftware::libraries))
            + list("library_roots", software(HostSoftware::libraryRoots))
            + list("module_names", software(HostSoftware::modules))
            + list("kernel_words", software(HostSoftware::kernelLog))
            + declarations.hostCommands().stream()
                .map(HostScript::start)
                .collect(Collectors.joining("", "start_declared_commands() {\n", "}\n"));
    return Resources.text("host-script.sh").replace(DECLARATIONS_LINE, declared);
  }

  private Stream<String> files(boolean listOnly) {
    return declarations.hostFiles().stream()
        .filter(each -> each.listOnly() == listOnly)
        .flatMap(each -> each.globs().stream());
  }

  private Stream<String> software(Function<HostSoftware, List<String>> part) {
    return declarations.hostSoftware().stream().map(part).flatMap(List::stream);
  }

  /** The script splits words at the ends of lines only. */
  private static String list(String variable, Stream<String> items) {
    return variable + "=" + ShellWords.quote(String.join("\n", items.distinct().toList())) + "\n";
  }

  private static String start(HostCommand command) {
    List<String> words =
        new ArrayList<>(
            List.of(command.name(), command.driverRoot(), String.join("\n", command.folders())));
    words.addAll(command.run());
    return "  start_declared " + ShellWords.command(words) + "\n";
  }

  /** The script with a node's name in it, for a host that is called something else. */
  public String forNode(String node) {
    if (!node.matches("[a-z0-9][a-z0-9.-]*")) {
      throw Failure.usage(
          "\"" + node + "\" is not the name of a node; \"kubectl get nodes\" lists them.");
    }
    return text().replace(NODE_LINE, "node=${1:-" + node + "}");
  }

  /** The way round a node that no pod can reach. */
  static String offer(String node) {
    return "run \"gpumedic host-script "
        + node
        + "\" and follow its first lines to read the node with no pod";
  }

  /** A refusal's sentence without that offer, for where the node need not be read. */
  public static String withoutOffer(String sentence, String node) {
    return sentence.replaceFirst("(;|, or) " + Pattern.quote(offer(node)), "");
  }

  public HostEvidence run(DiagnosticPod pod, Duration limit) {
    byte[] script = text().getBytes(UTF_8);
    // Older servers cannot end a command's input, so the command counts its bytes.
    String command =
        "GPUMEDIC_ROOT=/host GPUMEDIC_PATIENCE=$2 exec sh -c \"$(head -c $1)\" sh \"$3\"";
    long patience = Math.max(1, Math.min(20, limit.toSeconds() / 3));
    ExecResult ran =
        pod.run(
            List.of(
                "sh",
                "-c",
                command,
                "sh",
                Integer.toString(script.length),
                Long.toString(patience),
                pod.node()),
            script,
            limit);
    try {
      List<HostEvidence> hosts = ran.exit() == 0 ? HostEntries.read(ran.outStream()) : List.of();
      if (hosts.isEmpty()) {
        throw new PodRefused(
            "the host script ended with status "
                + ran.exit()
                + " ("
                + ran.err().strip()
                + "); --probe-image must have busybox");
      }
      return hosts.get(0);
    } catch (IOException | Malformed exception) {
      throw new PodRefused(
          "the host script's output was cut short; try again, or " + offer(pod.node()));
    }
  }
}
