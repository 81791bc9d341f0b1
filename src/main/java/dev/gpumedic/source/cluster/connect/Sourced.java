package dev.gpumedic.source.cluster.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gpumedic.support.Failure;
import dev.gpumedic.support.text.TextFile;
import java.nio.file.Path;
import java.util.Base64;

/** An entry of a kubeconfig, with the file that its relative paths start from. */
record Sourced<T>(T entry, Path file) {
  Path resolve(String path) {
    return file.toAbsolutePath().resolveSibling(path);
  }

  String read(String path) {
    try {
      return TextFile.read(resolve(path));
    } catch (Failure unreadable) {
      throw Failure.cannotRun(unreadable.sentence() + " It is named in " + file + ".");
    }
  }

  /** A file's text in base64; empty for an empty path. */
  String base64(String path) {
    return Base64.getEncoder().encodeToString(pem("", path).getBytes(UTF_8));
  }

  /** PEM text that is given in base64 or as a path; empty if it is given neither way. */
  String pem(String data, String path) {
    if (data.isEmpty()) {
      return path.isEmpty() ? "" : read(path);
    }
    try {
      return new String(Base64.getMimeDecoder().decode(data), UTF_8);
    } catch (IllegalArgumentException exception) {
      throw Failure.cannotRun(
          "A certificate or key in " + file + " is not base64; get the kubeconfig again.");
    }
  }
}
