package dev.gpumedic.source.archive.layout;

import dev.gpumedic.source.archive.input.SavedFile;
import java.io.IOException;
import java.util.List;

/** The way in which one tool saves evidence. An instance reads one {@code --from}. */
public interface DumpLayout {
  /** Reads the file if it is one of this layout's, and says whether it was. */
  boolean read(SavedFile entry) throws IOException;

  /** After the last file: records what needed them all, and names what it has read, if anything. */
  List<String> finish();
}
