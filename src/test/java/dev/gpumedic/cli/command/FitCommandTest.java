package dev.gpumedic.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.Manifest;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FitCommandTest {
  private static final String SERVE =
      """
      kind: Deployment
      metadata: {name: %s}
      spec:
        replicas: %d
        template:
          spec:
            containers:
              - name: main
                resources:
                  %s
      """;
  private static final String ONE = "limits: {nvidia.com/gpu: 1}";

  @TempDir Path home;

  private Cli.Result run(String input, String... arguments) throws IOException {
    Path objects = Files.createDirectories(home.resolve("bundle/objects"));
    Files.writeString(
        objects.resolveSibling("bundle.json"),
        "{\"format\": 1, \"collectedAt\": \"2026-09-14T09:00:00Z\"}");
    Map<String, List<Manifest>> lists =
        Map.of(
            "nodes",
            List.of(
                Manifest.gpuNode("gpu-1", 4),
                Manifest.gpuNode("gpu-2", 2).taint("team", "a", "NoSchedule")),
            "pods",
            List.of(Manifest.gpuPod("ml", "busy", 1).runningOn("gpu-1")),
            "resourcequotas",
            List.of());
    for (Map.Entry<String, List<Manifest>> list : lists.entrySet()) {
      Files.writeString(
          objects.resolve(list.getKey() + ".json"),
          Tree.mapping()
              .with("kind", "List")
              .with("items", Tree.list(list.getValue(), Manifest::tree))
              .json());
    }
    return new Cli(home)
        .reading(input.getBytes(StandardCharsets.UTF_8))
        .run(
            Stream.concat(
                    Stream.of(arguments), Stream.of("--from", home.resolve("bundle").toString()))
                .toArray(String[]::new));
  }

  private Cli.Result fit(String manifest) throws IOException {
    return run(manifest, "fit", "-f", "-");
  }

  @Test
  void laterDocumentsMeetWhatEarlierOnesTook() throws IOException {
    Cli.Result result =
        fit(SERVE.formatted("a", 2, ONE) + "---\n" + SERVE.formatted("b", 2, ONE) + "---\n");
    assertThat(result.out())
        .contains(
            "deployment/default/a: fits (2 of 2 pods)",
            "deployment/default/b: fits in part (1 of 2 pods)",
            "gpu-2: taint team=a:NoSchedule");
    assertThat(result.exit()).isEqualTo(1);
  }

  @Test
  void readsAnyKindWithAnchors() throws IOException {
    Cli.Result result =
        fit(
            """
        kind: PyTorchJob
        metadata: {name: bert}
        spec:
          Master:
            template: &pod
              spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}
          Worker: {replicas: 2, template: *pod}
        """);
    assertThat(result.out())
        .contains("(Master): fits (1 of 1 pod)", "(Worker): fits (2 of 2 pods)");
    assertThat(result.exit()).isZero();
  }

  @Test
  void namesTheLineOfWhatTheApiWouldRefuse() throws IOException {
    for (Map.Entry<String, String> wrong :
        Map.of(
                "limits: {nvidia.com/gpu: 0.5}",
                "whole number",
                "requests: {nvidia.com/gpu: 1}",
                "no limit",
                "limits: {gpu: 1}",
                "vendor's domain",
                "limit: {nvidia.com/gpu: 1}",
                "go under \"limits\"")
            .entrySet()) {
      Cli.Result result = fit(SERVE.formatted("a", 1, wrong.getKey()));
      assertThat(result.out())
          .contains("would be rejected", "standard input, line 10", wrong.getValue());
      assertThat(result.exit()).isEqualTo(1);
    }
  }

  @Test
  void aMalformedManifestGetsItsLine() throws IOException {
    Cli.Result result = fit(SERVE.formatted("a", 1, "limits: {memory: 1GB}"));
    assertThat(result.err()).contains("standard input, line 10: \"memory\" should be a quantity");
    assertThat(result.exit()).isEqualTo(2);
    assertThat(fit(SERVE.formatted("", 1, ONE)).err()).contains("has no metadata.name");
    assertThat(fit("kind: Job.").err()).contains("is not a kind");
    assertThat(fit(SERVE.formatted("a", 1, ONE).replace("kind: ", "kind:\u00a0")).out())
        .contains("fits (1 of 1 pod)");
    assertThat(fit("kind: Service").err()).contains("no pod or pod template");
  }

  @Test
  void neverClaimsAFitOverARuleThatItDoesNotModel() throws IOException {
    Cli.Result result = fit(SERVE.formatted("a", 1, ONE) + "      schedulerName: volcano\n");
    assertThat(result.out()).contains("may still not fit", "the scheduler volcano");
    assertThat(result.exit()).isEqualTo(3);
  }

  @Test
  void withoutThePodsRoomIsNotCertain() throws IOException {
    Path nodes =
        Files.writeString(
            home.resolve("nodes.json"),
            Tree.mapping()
                .with("kind", "List")
                .with("items", Tree.list(List.of(Manifest.gpuNode("gpu-1", 4)), Manifest::tree))
                .json());
    Cli cli = new Cli(home).reading(SERVE.formatted("a", 1, ONE).getBytes(StandardCharsets.UTF_8));
    assertThat(cli.run("fit", "-f", "-", "--from", nodes.toString()).out())
        .contains("may still not fit", "the pods that could not be read");
    assertThat(cli.run("devices", "--from", nodes.toString()).out())
        .contains("gpu-1", "What is free is not known.");
  }

  @Test
  void devicesShowsHoldersAndTheLargestRequest() throws IOException {
    assertThat(run("", "devices").out())
        .contains("[#...]", "1 held by pod/ml/busy", "3 nvidia.com/gpu (on gpu-1)")
        .containsPattern("Versions\n  driver unknown, .*: gpu-1");
    assertThat(run("", "devices", "-o", "json").json().at("devices").items())
        .extracting(row -> row.at("free").text())
        .containsExactly("3", "2");
  }

  @Test
  void judgesOrNamesEveryDocument() throws IOException {
    String first = SERVE.formatted("a", 1, ONE);
    assertThat(
            fit(first
                    + "---\n{kind: InferenceService, metadata: {name: b}, spec: {predictor: {model: {resources: {limits: {nvidia.com/gpu: 64}}}}}}")
                .out())
        .contains("inferenceservice/default/b (predictor.model): does not fit");
    assertThat(fit(first + "---\n{kind: Trainer, metadata: {name: c}, spec: {gpus: 2}}").out())
        .contains("trainer/default/c", "gpus is not under");
    assertThat(fit(first + "  nvidia.com/gpu: 2\n").out()).contains("wrong level");
    assertThat(fit(first + first).err()).contains("appears twice");
  }
}
