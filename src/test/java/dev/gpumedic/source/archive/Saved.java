package dev.gpumedic.source.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.declaration.Declarations;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.source.archive.input.InputLimits;
import dev.gpumedic.source.archive.merge.SavedEvidence;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.TextFile;
import dev.gpumedic.testing.Manifest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Makes saved evidence, and reads it. */
final class Saved {
  private final Map<String, byte[]> files = new LinkedHashMap<>();

  static Path resource(String name) {
    try {
      return Path.of(Objects.requireNonNull(Saved.class.getResource("/" + name), name).toURI());
    } catch (URISyntaxException exception) {
      throw new IllegalStateException(exception);
    }
  }

  static String dump(String name) {
    return TextFile.read(resource("dumps/" + name));
  }

  static SavedEvidence open(Path... inputs) {
    SavedEvidenceReader saved =
        new SavedEvidenceReader(InputLimits.STANDARD, Declarations.builtIn());
    Stream.of(inputs).forEach(path -> saved.add(path.toString(), InputStream.nullInputStream()));
    return saved.open(note -> {});
  }

  static SavedEvidence open(byte[] input, InputLimits limits) {
    return new SavedEvidenceReader(limits, Declarations.builtIn())
        .add("-", new ByteArrayInputStream(input))
        .open(note -> {});
  }

  static Snapshot read(byte[] input) {
    return open(input, InputLimits.STANDARD).start();
  }

  static Snapshot read(String text) {
    return read(text.getBytes(UTF_8));
  }

  /** As {@code kubectl get} prints several objects. */
  static Tree list(Manifest... objects) {
    return Tree.mapping()
        .with("apiVersion", "v1")
        .with("items", Tree.list(List.of(objects), Manifest::tree))
        .with("kind", "List");
  }

  /** All that a snapshot holds, for comparing two. */
  static List<Object> contents(Snapshot snapshot) {
    List<Object> contents = new ArrayList<>(List.of(snapshot.outputs(), snapshot.hosts()));
    for (Kind<?> kind : Kinds.all()) {
      contents.add(snapshot.seen(kind));
      contents.add(snapshot.inventory(kind).coverage());
    }
    return contents;
  }

  Saved with(String path, String text) {
    return with(path, text.getBytes(UTF_8));
  }

  Saved with(String path, byte[] content) {
    files.put(path, content);
    return this;
  }

  Snapshot read() throws IOException {
    return read(tarGz());
  }

  Path folder(Path folder) throws IOException {
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Path path = folder.resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.write(path, file.getValue());
    }
    return folder;
  }

  byte[] tarGz() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(bytes))) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        TarArchiveEntry entry = new TarArchiveEntry(file.getKey());
        entry.setSize(file.getValue().length);
        tar.putArchiveEntry(entry);
        tar.write(file.getValue());
        tar.closeArchiveEntry();
      }
    }
    return bytes.toByteArray();
  }

  byte[] zip() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue());
      }
    }
    return bytes.toByteArray();
  }
}
