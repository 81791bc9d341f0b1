package dev.gpumedic.source.cluster.pod;

import dev.gpumedic.support.Lazy;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The process that started a diagnostic pod, written as {@code user@machine:pid}. */
public record PodCreator(String user, String machine, long pid) {
  private static final Pattern FORM = Pattern.compile("(.*)@([^@]+):(\\d{1,18})");
  private static final Lazy<PodCreator> SELF =
      new Lazy<>(
          () ->
              new PodCreator(
                  System.getProperty("user.name"), machineName(), ProcessHandle.current().pid()));

  public static PodCreator self() {
    return SELF.get();
  }

  static Optional<PodCreator> parse(String text) {
    Matcher parts = FORM.matcher(text);
    return parts.matches()
        ? Optional.of(
            new PodCreator(parts.group(1), parts.group(2), Long.parseLong(parts.group(3))))
        : Optional.empty();
  }

  /** Whether it still runs; empty if it is on another machine or another user's. */
  Optional<Boolean> isAlive() {
    return machine.equals(self().machine()) && user.equals(self().user())
        ? Optional.of(ProcessHandle.of(pid).isPresent())
        : Optional.empty();
  }

  @Override
  public String toString() {
    return user + "@" + machine + ":" + pid;
  }

  private static String machineName() {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException exception) {
      return UUID.randomUUID()
          .toString(); // Then no other process takes this one's pods for its own.
    }
  }
}
