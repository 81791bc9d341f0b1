package dev.gpumedic;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Vendors are data: their names belong in playbooks, in their own packages and in help texts. */
class VendorNamesTest {
  private static final Path SOURCE = Path.of("src/main/java/dev/gpumedic");
  private static final Pattern VENDOR =
      Pattern.compile(
          "(?i)nvidia|nvml|nvrm|nvcr|dcgm|cuda|rbln|rebellions|\\bamd(gpu)?\\b|rocm|habana|gaudi|neuron");
  private static final String TEXT = "\"(?:[^\"\\\\\\n]|\\\\.)*+\"";
  private static final String TEXTS = "\\s*" + TEXT + "(?:\\s*\\+\\s*" + TEXT + ")*";
  private static final Pattern HELP =
      Pattern.compile(
          "(?m)(?:@Fact\\((?:\\s*value =)?|description =)"
              + TEXTS
              + "|(?:as in|such as) [\\w./:]+|(?s:/\\*\\*.*?\\*/)|^\\s*//.*|^import dev\\.gpumedic\\.vendor\\..*");

  /** Three released facts, whose names are a promise, and one field of an operator's resource. */
  private static final Pattern FIXED_NAMES =
      Pattern.compile("\\bdcgm(?=\\(|,$)|cudaNeeded|cudaServed|useNvidiaDriverCRD");

  @Test
  void noOtherJavaNamesAVendor() throws IOException {
    List<String> found = new ArrayList<>();
    try (Stream<Path> paths = Files.walk(SOURCE)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        Path name = SOURCE.relativize(file);
        if (!name.startsWith("vendor") && !name.startsWith("plan")) {
          HELP.matcher(Files.readString(file))
              .replaceAll("")
              .lines()
              .map(line -> FIXED_NAMES.matcher(line).replaceAll(""))
              .filter(VENDOR.asPredicate())
              .forEach(line -> found.add(name + ": " + line.strip()));
        }
      }
    }

    assertThat(found).isEmpty();
  }
}
