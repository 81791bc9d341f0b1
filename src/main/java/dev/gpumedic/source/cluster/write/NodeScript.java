package dev.gpumedic.source.cluster.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.text.Resources;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Speaks to {@code node-job.sh} on a host. */
public final class NodeScript {
  private static final String SCRIPT =
      Resources.text("host-files.sh") + Resources.text("node-job.sh");
  private static final String NO_FILE = "-";
  private static final Pattern PLAIN = Pattern.compile("[\\w+/=.-]+");

  /**
   * A host as it is now.
   *
   * @param runningJob the id of a job that is changing it, or empty
   * @param files raw, in the order in which they were asked for
   * @param liveRestore whether Docker keeps its containers through a restart
   * @param fatalKillMode the unit's KillMode if its restart kills containers, "unknown" if systemd
   *     did not say, and otherwise empty
   */
  public record Look(
      String runningJob, List<Optional<String>> files, boolean liveRestore, String fatalKillMode) {}

  /** The states of a job. Those from {@code KEPT} on are its ends. */
  public enum State {
    STAGED,
    RESTARTING,
    WAITING,
    RESTORING,
    KEPT,
    RESTORED,
    /** Its files could not be put back, or the service did not start with them. */
    STRANDED,
    /** It was killed. */
    DEAD,
    /** It was never staged. This and the rest have changed nothing. */
    ABSENT,
    BUSY,
    CHANGED,
    UNWRITABLE,
    /** It could not leave the pod's cgroup. */
    TIED;

    boolean isEnd() {
      return compareTo(KEPT) >= 0;
    }
  }

  /** {@code log} is the job's last words, on one line. */
  public record Status(State state, String log) {}

  private NodeScript() {}

  public static Look look(HostShell shell, String service, List<String> paths) {
    List<String> lines =
        call(shell, true, Stream.concat(Stream.of("look", service), paths.stream()).toList());
    List<String> contents = values(lines, "file");
    if (contents.size() != paths.size()) {
      throw Failure.notDone("The node's answer broke off; try again.");
    }
    return new Look(
        String.join("", values(lines, "running")),
        IntStream.range(0, paths.size())
            .mapToObj(at -> decode(paths.get(at), contents.get(at)))
            .toList(),
        values(lines, "live-restore").contains("true"),
        String.join("", values(lines, "kill-mode")));
  }

  static Status start(HostShell shell, NodeJob job, Duration window) {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "start",
                job.id(),
                job.service(),
                Long.toString(window.toSeconds()),
                encode(SCRIPT)));
    for (HostFile file : job.files()) {
      arguments.addAll(
          List.of(
              file.path(),
              file.before().map(NodeScript::sum).orElse(NO_FILE),
              file.after().map(NodeScript::encode).orElse(NO_FILE)));
    }
    return status(call(shell, true, arguments));
  }

  static Status status(HostShell shell, String id) {
    return status(call(shell, false, List.of("status", id)));
  }

  static Status decide(HostShell shell, String id, boolean keep) {
    return status(call(shell, false, List.of("decide", id, keep ? "keep" : "restore")));
  }

  private static Status status(List<String> lines) {
    State state =
        Stream.of(State.values())
            .filter(each -> !lines.isEmpty() && Words.of(each).equals(lines.get(0)))
            .findFirst()
            .orElseThrow(() -> Failure.notDone("The node's answer broke off; try again."));
    return new Status(state, Redaction.text(String.join("; ", lines.subList(1, lines.size()))));
  }

  private static List<String> call(HostShell shell, boolean patient, List<String> arguments) {
    // As one compound command it is read whole before it runs, so a lost connection runs none of
    // it.
    return shell
        .run(
            "{ set -- "
                + arguments.stream().map(NodeScript::word).collect(Collectors.joining(" "))
                + "\n"
                + SCRIPT
                + "\nexit\n} </dev/null\n",
            patient)
        .lines()
        .toList();
  }

  /** Text that could mean something to a shell never reaches its parser. */
  private static String word(String text) {
    return PLAIN.matcher(text).matches()
        ? text
        : "\"$(printf %s '" + encode(text) + "' | base64 -d)\"";
  }

  private static List<String> values(List<String> lines, String key) {
    return lines.stream()
        .filter(line -> line.startsWith(key + " "))
        .map(line -> line.substring(key.length() + 1))
        .toList();
  }

  private static String encode(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }

  /** Strictly, since a replaced byte would be written back. */
  private static Optional<String> decode(String path, String content) {
    try {
      return content.equals(NO_FILE)
          ? Optional.empty()
          : Optional.of(
              UTF_8
                  .newDecoder()
                  .decode(ByteBuffer.wrap(Base64.getDecoder().decode(content)))
                  .toString());
    } catch (CharacterCodingException exception) {
      throw Failure.notDone(path + " is not UTF-8, so an edit could damage it; change it by hand.");
    }
  }

  private static String sum(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException exception) {
      throw new IllegalStateException(exception);
    }
  }
}
