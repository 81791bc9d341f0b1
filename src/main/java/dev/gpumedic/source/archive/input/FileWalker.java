package dev.gpumedic.source.archive.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gpumedic.evidence.read.HostEntries;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.text.TextFile;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.apache.commons.io.input.ProxyInputStream;

/** Visits the files of a folder or an archive. Nothing is unpacked to disk, no link is followed. */
public final class FileWalker {
  /** Takes one file. */
  public interface Visitor {
    void visit(SavedFile entry) throws IOException;
  }

  private static final int TAR_BLOCK = 512;

  /** A zip's index is at its end, so one that is no file of its own has to be held. */
  private static final int HELD_ZIP_BYTES = 256 << 20;

  /** What macOS adds to an archive, and a checkout's history. */
  private static final Pattern LITTER =
      Pattern.compile("(^|/)(__MACOSX/|\\.git/|\\._|\\.DS_Store$)");

  private final InputLimits limits;
  private final Visitor visitor;
  private long bytes;
  private int entries;

  public FileWalker(InputLimits limits, Visitor visitor) {
    this.limits = limits;
    this.visitor = visitor;
  }

  /** The path that the user named may itself be a link or a pipe. */
  public void walk(Path given) {
    String shown = given.toString();
    try {
      if (Files.isDirectory(given)) {
        // Its own name counts: it may be one part of a layout, such as a bundle's hosts/.
        Path real = given.toRealPath();
        folder(given, Objects.toString(real.getFileName(), ""));
      } else {
        file(given, String.valueOf(given.getFileName()));
      }
    } catch (IOException exception) {
      throw unreadable(shown, exception);
    }
  }

  public void walk(InputStream in, String shown) {
    open(new SavedFile("-", shown, in), 0);
  }

  private void folder(Path folder, String path) throws IOException {
    List<Path> children;
    try (Stream<Path> listing = Files.list(folder)) {
      children = listing.limit(limits.entries() + 1L).sorted().toList();
    }
    for (Path child : children) {
      String name = path + "/" + child.getFileName();
      boolean isFolder = Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS);
      try {
        if (!admits(isFolder ? name + "/" : name, child.toString())) {
          continue;
        }
        if (isFolder) {
          folder(child, name);
        } else if (Files.isRegularFile(child, LinkOption.NOFOLLOW_LINKS)) {
          file(child, name);
        }
      } catch (IOException exception) {
        throw unreadable(child.toString(), exception);
      }
    }
  }

  private void file(Path file, String path) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      InputStream buffered = new BufferedInputStream(new Shielded(in));
      SavedFile entry = new SavedFile(path, file.toString(), buffered);
      if (!Files.isRegularFile(file)) {
        open(entry, 0);
      } else if (isZip(head(buffered))) {
        zip(entry, Files.newByteChannel(file), 1);
      } else {
        expect(entry.shown(), Files.size(file));
        open(entry, 0);
      }
    }
  }

  /** Goes by content, since attachments lose and change their extensions. */
  private void open(SavedFile entry, int depth) {
    InputStream in = new BufferedInputStream(new Shielded(entry.content()));
    try {
      byte[] head = head(in);
      boolean gzip = GzipCompressorInputStream.matches(head, head.length);
      if (gzip) {
        in =
            new BufferedInputStream(
                GzipCompressorInputStream.builder()
                    .setInputStream(in)
                    .setDecompressConcatenated(true)
                    .get());
        head = head(in);
      }
      // The files of an archive have been counted as part of it.
      in = depth == 0 || gzip ? new Counted(in, entry.shown()) : in;
      if (TarArchiveInputStream.matches(head, head.length)) {
        tar(entry, in, depth + 1);
        // The checksum comes after the last entry.
        in.transferTo(OutputStream.nullOutputStream());
      } else if (isZip(head)) {
        byte[] held = in.readNBytes(HELD_ZIP_BYTES + 1);
        if (held.length > HELD_ZIP_BYTES) {
          throw InputLimits.passed(
              entry.shown(),
              InputLimits.size(HELD_ZIP_BYTES) + " for a zip in a pipe or an archive");
        }
        zip(entry, new SeekableInMemoryByteChannel(held), depth + 1);
      } else {
        String path = gzip ? entry.path().replaceFirst("\\.gz$", "") : entry.path();
        visitor.visit(new SavedFile(path, entry.shown(), in));
      }
    } catch (IOException exception) {
      throw unreadable(entry.shown(), exception);
    }
  }

  private void tar(SavedFile archive, InputStream in, int depth) throws IOException {
    checkNesting(archive, depth);
    TarArchiveInputStream tar = new TarArchiveInputStream(in, UTF_8.name());
    for (TarArchiveEntry item = tar.getNextEntry(); item != null; item = tar.getNextEntry()) {
      SavedFile entry = inside(archive, item.getName(), tar);
      expect(entry.shown(), item.getRealSize());
      if (admits(entry.path(), archive.shown()) && HostEntries.isRegularFile(item)) {
        open(entry, depth);
      }
    }
  }

  private void zip(SavedFile archive, SeekableByteChannel channel, int depth) throws IOException {
    try (channel;
        ZipFile zip = index(channel)) {
      checkNesting(archive, depth);
      for (ZipArchiveEntry item : Collections.list(zip.getEntriesInPhysicalOrder())) {
        if (!admits(item.getName(), archive.shown())
            || item.isDirectory()
            || item.isUnixSymlink()) {
          continue;
        }
        try (CheckedInputStream in =
            new CheckedInputStream(zip.getInputStream(item), new CRC32())) {
          SavedFile entry = inside(archive, item.getName(), new Counted(in, archive.shown()));
          expect(entry.shown(), item.getSize());
          open(entry, depth);
          if (in.read() < 0 && in.getChecksum().getValue() != item.getCrc()) {
            throw new IOException("the checksum of " + item.getName() + " is wrong");
          }
        }
      }
    }
  }

  private static ZipFile index(SeekableByteChannel channel) throws IOException {
    try {
      return ZipFile.builder().setSeekableByteChannel(channel).get();
    } catch (IOException exception) {
      throw new IOException("the zip's index is missing, so it is cut short or damaged", exception);
    }
  }

  private static SavedFile inside(SavedFile archive, String name, InputStream content) {
    // PowerShell writes zips with backslashes.
    String path = name.replace('\\', '/').replaceFirst("^(\\.?/)++", "");
    return new SavedFile(archive.path() + "/" + path, archive.shown() + ":" + path, content);
  }

  private boolean admits(String path, String shown) {
    if (++entries > limits.entries()) {
      throw InputLimits.passed(shown, Words.count(limits.entries(), "file"));
    }
    return !LITTER.matcher(path).find();
  }

  private void expect(String shown, long more) {
    if (more > limits.bytes() - bytes) {
      throw InputLimits.passed(shown, InputLimits.size(limits.bytes()) + " unpacked");
    }
  }

  private void checkNesting(SavedFile archive, int depth) {
    if (depth > limits.nesting()) {
      throw InputLimits.passed(archive.shown(), limits.nesting() + " archives inside each other");
    }
  }

  private static byte[] head(InputStream in) throws IOException {
    in.mark(TAR_BLOCK);
    byte[] head = in.readNBytes(TAR_BLOCK);
    in.reset();
    return head;
  }

  private static boolean isZip(byte[] head) {
    return ZipArchiveInputStream.matches(head, head.length);
  }

  private static Failure unreadable(String shown, IOException exception) {
    boolean cutShort =
        exception instanceof EOFException || TextFile.reason(exception).contains("Truncated");
    return Failure.usage(
        "Cannot read %s: %s."
            .formatted(
                shown, cutShort ? "it is cut short; copy it again" : TextFile.reason(exception)));
  }

  /** Counts what is unpacked, since a stated size may lie. */
  private final class Counted extends ProxyInputStream {
    private final String shown;

    Counted(InputStream in, String shown) {
      super(in);
      this.shown = shown;
    }

    @Override
    protected void afterRead(int count) {
      expect(shown, count);
      bytes += Math.max(count, 0);
    }
  }

  /** Stays open for the next entry, and never asks a pipe how much it holds, which fails. */
  private static final class Shielded extends ProxyInputStream {
    Shielded(InputStream in) {
      super(in);
    }

    @Override
    public int available() {
      return 0;
    }

    @Override
    public void close() {}
  }
}
