package dev.gpumedic.source.cluster.pod;

import dev.gpumedic.evidence.kube.HostPod;
import java.util.List;
import java.util.stream.Stream;

/** The command that takes a diagnostic pod into its host. */
public final class NodeShell {
  /** Arguments: TERM, then the user's command, if any. */
  private static final String ENTER =
      """
      export TERM="$1" HOME=/root
      shift
      path=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:/opt/bin:/snap/bin:/home/kubernetes/bin
      if nsenter -t 1 -m -- /bin/sh -c : 2>/dev/null; then
        exec nsenter -t 1 -m -u -i -n -- /bin/sh -c '
          export PATH="$1"
          shift
          unset %s
          [ $# -eq 0 ] || exec "$@"
          [ -t 0 ] || exec sh
          exec "$(command -v bash || command -v sh)" -l' sh "$path" "$@"
      fi
      if [ $# -gt 0 ] && ! command -v "$1" >/dev/null; then
        exec env PATH="$path" "$(command -v nsenter)" -t 1 -m -u -i -n -- "$@"
      fi
      echo "gpumedic: this host has no shell, so this is busybox, with the host's files under /host" >&2
      cd /host && exec "${@:-sh}"
      """
          .formatted(String.join(" ", HostPod.variables()));

  private NodeShell() {}

  /** With no words, a login shell. */
  public static List<String> command(String term, List<String> words) {
    return Stream.concat(Stream.of("sh", "-c", ENTER, "sh", term), words.stream()).toList();
  }
}
