package dev.gpumedic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.lab.Lab;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** A run of {@code onboard} on the lab's node, and its JSON summary. */
record OnboardRun(Cli.Result result) {
  static final String IMAGES = "--probe-image " + Lab.IMAGE + " --test-image " + Lab.IMAGE;

  static OnboardRun of(Lab lab, String... flags) {
    String line = "onboard " + Lab.NODE + " -o json " + IMAGES;
    return new OnboardRun(
        lab.cli()
            .run(
                Stream.concat(Stream.of(line.split(" ", -1)), Stream.of(flags))
                    .toArray(String[]::new)));
  }

  /** With a stand-in that plays its part meanwhile. */
  static OnboardRun beside(Runnable standIn, Lab lab, String... flags) {
    Future<Boolean> played =
        Background.compute(
            "stand-in",
            () -> {
              standIn.run();
              return true;
            });
    try {
      return of(lab, flags);
    } finally {
      played.cancel(true);
    }
  }

  OnboardRun exits(int code) {
    assertThat(result.exit()).as("%s%s", result.err(), result.out()).isEqualTo(code);
    return this;
  }

  Tree stage(String name) {
    return result.json().at("stages").items().stream()
        .filter(each -> each.at("stage").text().equals(name))
        .findFirst()
        .orElseThrow();
  }

  String state(String stage) {
    return stage(stage).at("state").text();
  }

  String detail(String stage) {
    return stage(stage).at("detail").text();
  }

  /** The stage of each change. */
  List<String> changes() {
    return result.json().at("changes").items().stream()
        .map(each -> each.at("stage").text())
        .toList();
  }

  List<String> models() {
    return result.json().at("models").items().stream().map(Tree::text).toList();
  }
}
