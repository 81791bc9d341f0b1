package dev.gpumedic.assistant;

import dev.gpumedic.change.Workstation;
import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.read.HostEntries;
import dev.gpumedic.evidence.read.ListReader;
import dev.gpumedic.source.cluster.read.ServicePages;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.text.PastedText;
import dev.gpumedic.support.text.ShellWords;
import dev.gpumedic.support.text.TextFile;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.core.JsonParser;

/** The command with which a user gets a piece of evidence, and the reader of what it prints. */
public final class ManualEvidence {
  private static final Pattern STATUS = Pattern.compile("(?s)(.*?)exit status (\\d{1,3})\\s*");
  private static final Pattern BASE64_LINE = Pattern.compile("[A-Za-z0-9+/]+={0,2}|={1,2}");

  private static final String GZIP_IN_BASE64 = "H4sI";

  private ManualEvidence() {}

  public static String command(Need need, Workstation workstation, Snapshot known) {
    if (need instanceof Need.OnHost host) {
      return "gpumedic host-script | "
          + ShellWords.command(List.of("ssh", host.node(), "sudo", "sh", "-s", host.node()))
          + " | base64";
    }
    if (need instanceof Need.Exec exec) {
      return workstation.kubectl(
          "-n",
          exec.namespace(),
          "exec",
          exec.pod(),
          "-c",
          exec.container(),
          "--",
          "sh",
          "-c",
          "{ " + exec.command().run() + "; } 2>&1; echo exit status $?");
    }
    if (need instanceof Need.Log log) {
      return workstation.kubectl(
              "-n", log.namespace(), "logs", log.pod(), "-c", log.container(), "--tail=100")
          + (log.previous() ? " --previous" : "");
    }
    if (need instanceof Need.Http page) {
      return workstation.kubectl("get", "--raw", ServicePages.path(page, known));
    }
    Need.Listing listing = (Need.Listing) need;
    List<String> words = new ArrayList<>(List.of("get", listing.kind().resource(), "-o", "yaml"));
    words.addAll(narrowing(listing));
    return workstation.kubectl(words.toArray(String[]::new));
  }

  /**
   * What the text says, as evidence.
   *
   * @throws Failure if it is not what the command prints
   */
  static Snapshot read(Need need, String pasted, Instant now) {
    Snapshot.Builder evidence = Snapshot.at(now);
    String text = PastedText.clean(pasted);
    try {
      if (need instanceof Need.OnHost host) {
        evidence.host(host(host.node(), unpacked(text)));
      } else if (need instanceof Need.Exec exec) {
        evidence.exec(exec, output(text));
      } else if (need instanceof Need.Log log) {
        evidence.log(log, PastedText.log(text));
      } else if (need instanceof Need.Http page) {
        evidence.page(page, text);
      } else if (need instanceof Need.Listing listing) {
        list(listing.kind(), listing.scope(), text, evidence);
      }
    } catch (IOException | Malformed | IllegalArgumentException wrong) {
      throw Failure.usage(
          "That is not the command's whole output ("
              + wrong.getMessage()
              + "). Paste all of it, or skip.");
    }
    return evidence.build();
  }

  /** The same from a file, in which the host script's output may also stand as it was written. */
  static Snapshot read(Need need, Path file, Instant now) {
    if (need instanceof Need.OnHost host && file.toString().endsWith("gz")) {
      try (InputStream archive = Files.newInputStream(file)) {
        return Snapshot.at(now).host(host(host.node(), archive)).build();
      } catch (IOException | Malformed wrong) {
        throw Failure.usage(
            file + " is not the host script's whole output (" + wrong.getMessage() + ").");
      }
    }
    return read(need, TextFile.read(file), now);
  }

  private static List<String> narrowing(Need.Listing listing) {
    if (listing.scope() instanceof Scope.InNamespace within) {
      return List.of("-n", within.namespace());
    }
    if (listing.scope() instanceof Scope.OnNode on) {
      return List.of("-A", "--field-selector=spec.nodeName=" + on.node());
    }
    if (listing.scope() instanceof Scope.Named named) {
      String byName = "--field-selector=metadata.name=" + named.name();
      return named.namespace().isEmpty()
          ? List.of(byName)
          : List.of("-n", named.namespace(), byName);
    }
    return listing.kind().namespaced() ? List.of("-A") : List.of();
  }

  /** A prompt or a login banner that was copied along is left out. */
  private static InputStream unpacked(String text) throws IOException {
    if (!text.contains(GZIP_IN_BASE64)) {
      throw new IOException("that starts with " + GZIP_IN_BASE64);
    }
    return new ByteArrayInputStream(
        Base64.getDecoder()
            .decode(
                text.lines()
                    .map(String::strip)
                    .dropWhile(line -> !line.startsWith(GZIP_IN_BASE64))
                    .takeWhile(BASE64_LINE.asMatchPredicate())
                    .collect(Collectors.joining())));
  }

  private static HostEvidence host(String node, InputStream archive) throws IOException {
    List<HostEvidence> hosts;
    try {
      hosts = HostEntries.read(archive);
    } catch (EOFException early) {
      throw new IOException("it ends too early", early);
    }

    return hosts.stream()
        .filter(host -> host.node().equals(node))
        .findFirst()
        .orElseThrow(
            () ->
                Failure.usage(
                    "That is from "
                        + (hosts.isEmpty()
                            ? "no node"
                            : Words.list(hosts.stream().map(HostEvidence::node).toList()))
                        + ", not from "
                        + node
                        + "."));
  }

  private static CommandOutput output(String text) throws IOException {
    Matcher status = STATUS.matcher(text);
    if (!status.matches()) {
      throw new IOException("it ends without \"exit status\"");
    }
    return new CommandOutput(status.group(1), Integer.parseInt(status.group(2)));
  }

  private static <T extends ApiObject> void list(
      Kind<T> kind, Scope scope, String text, Snapshot.Builder evidence) {
    List<T> items = new ArrayList<>();
    try (JsonParser parser = Documents.open(text)) {
      ListReader.read(parser, kind, items::add);
    }
    evidence.list(kind, scope, items);
  }
}
