package dev.gpumedic.evidence.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.text.TextFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Turns the {@code hosts/<node>/} entries of a bundle into {@link HostEvidence}s. */
public final class HostEntries {
  /** Lines of {@code <path><TAB><why>}, for files that exist and were not copied. */
  public static final String UNREADABLE = "unreadable.txt";

  /** One glob to a line. It wins over the bundle's {@code watched}. */
  public static final String WATCHED = "watched.txt";

  private static final int FILE_LIMIT_BYTES = 16 << 20;
  private static final long OUTPUT_LIMIT_BYTES = 256L << 20;
  private static final Pattern ENTRY =
      Pattern.compile(
          "(?:.*?/)??()hosts/([^/]+)/(files/.+|commands/[^/]+\\.(?:txt|exit)|unreadable\\.txt|watched\\.txt)");

  private record Manifest(List<String> watched) {}

  private final Map<String, Map<String, String>> texts = new TreeMap<>();
  private final Map<String, Map<String, String>> unreadable = new HashMap<>();

  /**
   * Reads the host script's output to its end.
   *
   * @throws IOException if it is no {@code .tar.gz}, is cut short, or is too large
   * @throws Malformed if its {@code bundle.json} or an exit status does not parse
   */
  public static List<HostEvidence> read(InputStream tarGz) throws IOException {
    HostEntries entries = new HostEntries();
    List<String> watched = List.of();
    InputStream unpacked = new GZIPInputStream(tarGz);
    TarArchiveInputStream tar = new TarArchiveInputStream(unpacked, UTF_8.name());
    for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
      if (tar.getBytesRead() + entry.getRealSize() > OUTPUT_LIMIT_BYTES) {
        throw new IOException("it is over the limit of " + (OUTPUT_LIMIT_BYTES >> 20) + " MiB");
      }
      if (entry.getName().matches("(\\./)?bundle\\.json")) {
        watched = Documents.read(TextFile.read(tar, entry.getName()), Manifest.class).watched();
      } else if (isRegularFile(entry) && takes(entry.getName())) {
        entries.add(entry.getName(), tar);
      }
    }
    // The checksum comes after the last entry.
    unpacked.transferTo(OutputStream.nullOutputStream());
    return entries.hosts(watched);
  }

  /** The library calls links and devices files too. */
  public static boolean isRegularFile(TarArchiveEntry entry) {
    return entry.isFile()
        && !(entry.isSymbolicLink() || entry.isLink() || entry.isFIFO())
        && !(entry.isCharacterDevice() || entry.isBlockDevice());
  }

  /** Whether the entry is one of a host's. Folders above {@code hosts/} do not matter. */
  public static boolean takes(String path) {
    return ENTRY.matcher(path).matches();
  }

  /** The folders above {@code hosts/} in the path of an entry that it {@link #takes}. */
  public static String root(String path) {
    Matcher entry = ENTRY.matcher(path);
    return entry.matches() ? path.substring(0, entry.start(1)) : "";
  }

  /**
   * The status in a {@code .exit} file.
   *
   * @throws Malformed if it holds anything else
   */
  public static int exitStatus(String text) {
    if (!text.strip().matches("\\d{1,3}")) {
      throw new Malformed(1, "an exit status should be a number");
    }
    return Integer.parseInt(text.strip());
  }

  /** Adds an entry that it {@link #takes}, and returns the number of bytes that it keeps. */
  public int add(String path, InputStream content) throws IOException {
    Matcher entry = ENTRY.matcher(path);
    if (!entry.matches()) {
      throw new IllegalArgumentException(path);
    }
    String node = entry.group(2);
    String name = entry.group(3);
    Map<String, String> known = texts.computeIfAbsent(node, unused -> new HashMap<>());
    byte[] bytes = content.readNBytes(FILE_LIMIT_BYTES + 1);
    String text = TextFile.read(new ByteArrayInputStream(bytes), path);
    boolean huge = bytes.length > FILE_LIMIT_BYTES;
    if (name.startsWith("files/") && (huge || text.indexOf('\0') >= 0)) {
      unreadable
          .computeIfAbsent(node, unused -> new HashMap<>())
          .put(name.substring("files".length()), huge ? "it is too large" : "it is not text");
      return 0;
    }
    if (huge) {
      throw new IOException("it is over the limit of " + (FILE_LIMIT_BYTES >> 20) + " MiB");
    }
    boolean status = name.startsWith("commands/") && name.endsWith(".exit");
    known.put(name, status ? Integer.toString(exitStatus(text)) : text);
    return bytes.length;
  }

  public List<HostEvidence> hosts(List<String> watched) {
    return texts.entrySet().stream()
        .map(node -> host(node.getKey(), node.getValue(), watched))
        .toList();
  }

  private HostEvidence host(String node, Map<String, String> entries, List<String> watched) {
    Map<String, String> files = new HashMap<>();
    Map<String, CommandOutput> commands = new HashMap<>();
    entries.forEach(
        (name, text) -> {
          if (name.startsWith("files/")) {
            files.put(name.substring("files".length()), text);
          } else if (name.startsWith("commands/")) {
            String stem = name.substring(0, name.lastIndexOf('.'));
            commands.put(
                stem.substring("commands/".length()),
                new CommandOutput(
                    entries.getOrDefault(stem + ".txt", ""),
                    exitStatus(entries.getOrDefault(stem + ".exit", "0"))));
          }
        });
    Map<String, String> skipped = new HashMap<>(unreadable.getOrDefault(node, Map.of()));
    entries
        .getOrDefault(UNREADABLE, "")
        .lines()
        .map(line -> line.split("\t", 2))
        .filter(parts -> parts.length == 2)
        .forEach(parts -> skipped.put(parts[0], parts[1]));
    List<String> own =
        entries.getOrDefault(WATCHED, "").lines().filter(line -> !line.isBlank()).toList();
    return new HostEvidence(node, files, commands, skipped, own.isEmpty() ? watched : own);
  }
}
