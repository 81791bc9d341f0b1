package dev.gpumedic.support.text;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Takes margins, fences, prompts and Helm's banner out of manifests. Every line keeps its number.
 */
public final class PastedManifests {
  private static final Pattern HELM_SECTION = Pattern.compile("(?:HOOKS|MANIFEST):\\s*+");

  private PastedManifests() {}

  public static String clean(String text) {
    String typed = Retyping.of(text).undo(PastedText.clean(text));
    List<String> lines = withoutMargin(typed.lines().map(PastedText::unfenced).toList());
    boolean helm = lines.stream().anyMatch(line -> line.strip().equals("MANIFEST:"));
    boolean inManifests = !helm;
    StringBuilder cleaned = new StringBuilder();
    for (String line : lines) {
      boolean section = helm && HELM_SECTION.matcher(line).matches();
      inManifests = section || (inManifests && !(helm && line.startsWith("NOTES:")));
      cleaned
          .append(!inManifests ? "" : section || PastedText.isPrompt(line) ? "---" : line)
          .append('\n');
    }
    return cleaned.toString();
  }

  /**
   * The first manifest's margin is that of the whole paste, and the text round a paste has none.
   */
  private static List<String> withoutMargin(List<String> lines) {
    Margin margin =
        IntStream.range(0, lines.size())
            .mapToObj(at -> Margin.startedBy(lines.get(at), at == 0 ? "" : lines.get(at - 1)))
            .flatMap(Optional::stream)
            .findFirst()
            .orElse(Margin.NONE);
    boolean othersAreManifests = lines.stream().anyMatch(line -> line.matches("[a-z]\\w*+:( .*)?"));
    return margin.equals(Margin.NONE) || othersAreManifests
        ? lines
        : lines.stream()
            .map(line -> margin.removeFrom(line).map(PastedText::unfenced).orElse(""))
            .toList();
  }
}
