package dev.gpumedic.playbook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.playbook.check.PlaybookProblem;
import dev.gpumedic.testing.Site;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlaybookCheckerTest {
  private static final String SOUND =
      """
      id: site
      title: Title
      for: node
      when: node.ready
      steps:
        - ask: Is it cordoned?
          ok: "!node.cordoned"
          byHand: kubectl get node {{ node.name }}
          otherwise: site.closed
      """
          + Site.cause("site.closed", "node");

  @Test
  void aMisspeltSetWouldNeverBeSearched() {
    assertThat(problems("signature: mine\nin: plugin-logs\nmatches: x\nmeans: y\n"))
        .singleElement()
        .asString()
        .contains("Did you mean plugin-log?");
  }

  @Test
  void aVendorsMistakeGetsTheLineOfItsDocument() {
    assertThat(problems("signature: mine\nin: pasted\nmatches: x\nmeans: y\n---\nvendor: acme\n"))
        .singleElement()
        .asString()
        .contains(":6: vendor acme");
  }

  @Test
  void aSoundFileHasNoProblem() {
    assertThat(problems(SOUND)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "node.cordoned|node.cordonned|7|Did you mean cordoned?",
        "!node.cordoned|node.name|7|should be true or false",
        "!node.cordoned|pod.ready|7|The variables here are node and cluster",
        "!node.cordoned|node.ready &&|7|yntax",
        "!node.cordoned|node.stackPods.exists(p, p.role == 'plugn')|7|role is never \"plugn\"",
        "byHand:|byhand:|8|use byHand",
        "when: node.ready|when: !node.ready|4|put the whole value in double quotes",
        "when: node.ready|when: ! node.ready|4|put the whole value in double quotes",
        "when: node.ready|when: 'pool' in node.labels|4|put the whole value in double quotes",
        "title: Title|title: {{ node.name }} is closed|2|put the whole value in double quotes",
        "when: node.ready|title: Another|4|put a line of --- between documents",
        "when: node.ready|when: node.ready and node.cordoned|4|&& for and",
        "when: node.ready|when: node.host.ready|4|node.host has no fact ready",
        "{{ node.name }}|{{node.name}}|8|needs a space inside",
        "node {{ node.name }}|node '{{ node.name }}'|8|move it outside the quotes",
        "otherwise: site.closed|otherwise: site.close|9|Did you mean site.closed?",
        "otherwise: site.closed|otherwise: workload.exits-at-once|9|is for a pod",
        "otherwise: site.closed|otherwise: {follow: site}|1|following itself",
        "when: node.ready|affects: []|1|it would never run",
        "id: site|name: site|1|needs one of the fields",
      })
  void aMistakeGetsItsLineAndASuggestion(String right, String wrong, int line, String says) {
    assertThat(problems(SOUND.replace(right, wrong)))
        .anySatisfy(
            problem -> {
              assertThat(problem.line()).isEqualTo(line);
              assertThat(problem.text()).contains(says);
            });
  }

  @Test
  void aUsersCauseReplacesTheBuiltInOne() {
    Knowledge knowledge =
        Knowledge.with(
            new PlaybookFolder(Map.of("site.yaml", Site.cause("node.not-ready", "node"))));

    assertThat(knowledge.requireCause("node.not-ready").title())
        .isEqualTo("Title of node.not-ready");
  }

  @Property(tries = 60, seed = "20261225")
  void aDamagedFileGivesProblemsWithLinesAndNoException(
      @ForAll @IntRange(max = 330) int at,
      @ForAll @IntRange(max = 30) int cut,
      @ForAll String inserted) {
    String damaged =
        SOUND.substring(0, at) + inserted + SOUND.substring(Math.min(SOUND.length(), at + cut));

    assertThat(problems(damaged))
        .allMatch(problem -> problem.line() >= 1 && !problem.text().isBlank());
  }

  private static List<PlaybookProblem> problems(String yaml) {
    return new PlaybookFolder(Map.of("site.yaml", yaml)).problems();
  }
}
