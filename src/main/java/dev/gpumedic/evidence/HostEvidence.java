package dev.gpumedic.evidence;

import dev.gpumedic.evidence.redaction.Redaction;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the host script read on one node.
 *
 * @param files copies of host files, by absolute path
 * @param commands output by the names of the bundle format, such as {@code listing} and {@code pci}
 * @param unreadable files that exist but were not copied (huge, binary), each with the reason
 * @param watched globs of the paths that were looked for; empty means the bundle format's default
 */
public record HostEvidence(
    String node,
    Map<String, String> files,
    Map<String, CommandOutput> commands,
    Map<String, String> unreadable,
    List<String> watched) {

  public HostEvidence {
    files = Collections.unmodifiableSortedMap(new TreeMap<>(files));
    commands = Collections.unmodifiableSortedMap(new TreeMap<>(commands));
    unreadable = Collections.unmodifiableSortedMap(new TreeMap<>(unreadable));
    watched = List.copyOf(watched);
  }

  HostEvidence redacted() {
    Map<String, String> masked = new TreeMap<>(files);
    masked.replaceAll((path, content) -> Redaction.text(content));
    Map<String, CommandOutput> outputs = new TreeMap<>(commands);
    outputs.replaceAll(
        (name, output) -> new CommandOutput(Redaction.text(output.text()), output.exit()));
    return new HostEvidence(node, masked, outputs, unreadable, watched);
  }
}
