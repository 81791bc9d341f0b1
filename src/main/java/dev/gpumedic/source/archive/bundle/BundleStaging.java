package dev.gpumedic.source.archive.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gpumedic.support.Failure;
import dev.gpumedic.support.text.TextFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.io.file.PathUtils;

/**
 * A bundle that is being written: in a hidden folder beside its target, which only its owner can
 * read. It takes the target's name in one step, and is removed on every other way out.
 */
final class BundleStaging implements AutoCloseable {
  private static final Pattern TAR_GZ = Pattern.compile("\\.(tar\\.gz|tgz)$");
  private static final int OWNER_ONLY = 0b110_000_000;

  private final Path target;
  private final Path folder;
  private final Path contents;
  private final List<String> names = new ArrayList<>();
  private final Thread onSignal = new Thread(this::discard);
  private volatile boolean discarded;

  BundleStaging(Path target) throws IOException {
    this.target = target;
    refuseExisting();
    Path parent = Objects.requireNonNull(target.toAbsolutePath().getParent());
    if (!Files.isDirectory(parent)) {
      throw new IOException("the folder " + parent + " does not exist");
    }
    folder = Files.createTempDirectory(parent, ".gpumedic-partial-");
    contents = folder.resolve("bundle");
    Runtime.getRuntime().addShutdownHook(onSignal);
  }

  synchronized void write(String name, Iterable<String> pieces) throws IOException {
    refuseDiscarded();
    Path file = contents.resolve(name);
    if (!file.equals(file.normalize()) || name.startsWith("/")) {
      throw new IOException("the evidence holds the path " + name + ", which leaves the bundle");
    }
    Files.createDirectories(file.getParent(), permissions("rwx------"));
    Files.createFile(file, permissions("rw-------"));
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      for (String piece : pieces) {
        out.write(piece.getBytes(UTF_8));
      }
    }
    names.add(name);
  }

  synchronized void publish() throws IOException {
    Matcher extension = TAR_GZ.matcher(String.valueOf(target.getFileName()));
    Path finished = extension.find() ? pack(extension.replaceFirst("")) : contents;
    refuseDiscarded();
    refuseExisting();
    Files.move(finished, target);
  }

  @Override
  public void close() {
    discard();
    try {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    } catch (IllegalStateException exiting) {
      // The hook is running, and finds nothing left to do.
    }
  }

  private Path pack(String topFolder) throws IOException {
    Path archive = Files.createFile(folder.resolve("bundle.tar.gz"), permissions("rw-------"));
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(
            new GZIPOutputStream(new BufferedOutputStream(Files.newOutputStream(archive))),
            UTF_8.name())) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      for (String name : names) {
        refuseDiscarded();
        TarArchiveEntry entry = new TarArchiveEntry(topFolder + "/" + name);
        entry.setSize(Files.size(contents.resolve(name)));
        entry.setMode(OWNER_ONLY);
        tar.putArchiveEntry(entry);
        Files.copy(contents.resolve(name), tar);
        tar.closeArchiveEntry();
      }
    }
    return archive;
  }

  private void discard() {
    discarded = true;
    synchronized (this) {
      try {
        if (Files.exists(folder)) {
          PathUtils.deleteDirectory(folder);
        }
      } catch (IOException exception) {
        throw Failure.usage("Cannot remove " + folder + ": " + TextFile.reason(exception) + ".");
      }
    }
  }

  private void refuseDiscarded() throws IOException {
    if (discarded) {
      throw new IOException("the run was interrupted");
    }
  }

  private void refuseExisting() {
    if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
      throw Failure.usage(target + " exists, and collect never overwrites; give a new name.");
    }
  }

  private FileAttribute<?>[] permissions(String mode) {
    return folder.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))
        }
        : new FileAttribute<?>[0];
  }
}
