package dev.gpumedic.change.host;

import dev.gpumedic.change.FileEdit;
import dev.gpumedic.support.Failure;

/** A file that is gpumedic's own, such as a drop-in of one line. */
public record NewFile(@Override String path, String content) implements FileEdit {
  @Override
  public String apply(String before) {
    if (!before.isEmpty() && !before.equals(content)) {
      throw Failure.notDone(path + " exists with other content; edit it by hand.");
    }
    return content;
  }
}
