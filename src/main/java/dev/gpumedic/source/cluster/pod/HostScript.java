package dev.gpumedic.source.cluster.pod;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.read.HostEntries;
import dev.gpumedic.source.cluster.ExecResult;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.text.Resources;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/** The POSIX script that reads a node, and its run in a diagnostic pod. */
public final class HostScript {
  private static final String NODE_LINE = "node=${1:-}";

  private HostScript() {}

  public static String text() {
    return Resources.text("host-script.sh");
  }

  /** The script with a node's name in it, for a host that is called something else. */
  public static String forNode(String node) {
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

  public static HostEvidence run(DiagnosticPod pod, Duration limit) {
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
