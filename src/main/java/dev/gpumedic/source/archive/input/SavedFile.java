package dev.gpumedic.source.archive.input;

import dev.gpumedic.support.text.TextFile;
import java.io.IOException;
import java.io.InputStream;

/**
 * One file of the saved evidence. It can be read once, and only while it is being visited.
 *
 * @param path with slashes, from the top of the folder or archive
 * @param shown how messages name it
 */
public record SavedFile(String path, String shown, InputStream content) {
  public String fileName() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  public String text() {
    return TextFile.read(content, shown);
  }

  public LineStream lines() throws IOException {
    return new LineStream(TextFile.reader(content));
  }
}
