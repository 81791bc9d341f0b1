package dev.gpumedic.facts.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.ServicePage;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Reads the targets and the history of a real Prometheus, which scrapes a stand-in exporter on the
 * loopback address.
 */
class RealPrometheusTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final int POLLS = 1200;

  @Test
  void aTargetIsUpWhileTheExporterAnswersAndDownOnceItStops(@TempDir Path folder)
      throws IOException, InterruptedException {
    Path program = program();
    HttpServer exporter = exporter();
    String address = LOOPBACK.getHostAddress() + ":" + exporter.getAddress().getPort();
    String web = LOOPBACK.getHostAddress() + ":" + freePort();
    Path config =
        Files.writeString(
            folder.resolve("prometheus.yaml"),
            "scrape_configs: [{job_name: gpus, scrape_interval: 1s, static_configs: [{targets: ['%s']}]}]"
                .formatted(address));
    Process prometheus = start(program, config, folder, web);
    try {
      // No monitor exists, so only the live target keeps this from being an alarm.
      assertThat(seeing(await(web, "up", "")).alarms()).isEmpty();
      exporter.stop(0);
      Finding finding = seeing(await(web, "down", "refused")).only("metrics.target-down");
      assertThat(finding.summary()).contains("the connection is refused");
      assertThat(finding.evidence())
          .anyMatch(quote -> quote.text().startsWith("http://" + address + "/metrics is down"));
    } finally {
      exporter.stop(0);
      prometheus.destroyForcibly().waitFor();
    }
  }

  @Test
  void onlyAPodWithAWholeHistoryOfNoWorkIsIdle(@TempDir Path folder)
      throws IOException, InterruptedException {
    Path program = program();
    long now = Instant.now().getEpochSecond();
    String history =
        "# TYPE DCGM_FI_DEV_GPU_UTIL gauge\n"
            + series("DCGM_FI_DEV_GPU_UTIL", "forgotten", now, minute -> "0")
            + series("DCGM_FI_DEV_GPU_UTIL", "bursts", now, minute -> minute == 150 ? "90" : "0")
            + series("DCGM_FI_DEV_GPU_UTIL", "encodes", now, minute -> "0")
            + series(
                "DCGM_FI_DEV_GPU_UTIL",
                "unwatched",
                now,
                minute -> minute > 30 && minute < 120 ? "" : "0")
            + "# TYPE DCGM_FI_DEV_ENC_UTIL gauge\n"
            + series("DCGM_FI_DEV_ENC_UTIL", "encodes", now, minute -> "60")
            + "# EOF\n";
    Path data = folder.resolve("data");
    Process load =
        new ProcessBuilder(
                program.resolveSibling("promtool").toString(),
                "tsdb",
                "create-blocks-from",
                "openmetrics",
                Files.writeString(folder.resolve("history"), history).toString(),
                data.toString())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("load").toFile())
            .start();
    assertThat(load.waitFor()).isZero();
    String web = LOOPBACK.getHostAddress() + ":" + freePort();
    Process prometheus =
        start(program, Files.writeString(folder.resolve("prometheus.yaml"), "{}"), folder, web);
    try {
      String page = await(web, ServicePage.ACTIVITY, reply -> reply.contains("success"));
      TestCluster cluster =
          new MonitoredCluster()
              .whole()
              .evidence(
                  snapshot ->
                      snapshot.page(
                          new Need.Http(
                              "observability", "prometheus-operated", ServicePage.ACTIVITY),
                          page));
      for (String pod : List.of("forgotten", "bursts", "encodes", "unwatched")) {
        cluster.with(Manifest.gpuPod("ml", pod, 1).runningOn("gpu-1"));
      }
      cluster.with(Manifest.gpuPod("ml", "next", 1));

      List<Finding> findings = cluster.diagnose().findings();

      assertThat(findings)
          .filteredOn(each -> each.id().equals("workload.devices-idle"))
          .flatExtracting(Finding::subjects)
          .containsExactly(Ref.pod("ml", "forgotten"));
      assertThat(findings)
          .filteredOn(each -> each.id().equals("workload.devices-in-use"))
          .flatExtracting(Finding::evidence)
          .contains(
              new Quote(
                  "pod/ml/forgotten", "has 1 nvidia.com/gpu on gpu-1, unused for at least 3 h"));
    } finally {
      prometheus.destroyForcibly().waitFor();
    }
  }

  /** Four hours of samples, by the minutes before now. An empty value is a scrape that failed. */
  private static String series(String metric, String pod, long now, IntFunction<String> value) {
    return IntStream.iterate(240, minute -> minute >= 0, minute -> minute - 1)
        .filter(minute -> !value.apply(minute).isEmpty())
        .mapToObj(
            minute ->
                "%s{namespace=\"monitoring\",pod=\"exporter\",exported_namespace=\"ml\",exported_pod=\"%s\"} %s %d\n"
                    .formatted(metric, pod, value.apply(minute), now - minute * 60L))
        .collect(Collectors.joining());
  }

  private static Process start(Path program, Path config, Path folder, String web)
      throws IOException {
    return new ProcessBuilder(
            program.toString(),
            "--config.file=" + config,
            "--storage.tsdb.path=" + folder.resolve("data"),
            "--web.listen-address=" + web)
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("log").toFile())
        .start();
  }

  private static TestCluster seeing(String page) {
    MonitoredCluster links = new MonitoredCluster();
    return links
        .at(LOOPBACK.getHostAddress())
        .with(links.service, links.prometheus)
        .evidence(MonitoredCluster.targets(page));
  }

  private static String await(String web, String health, String error) throws InterruptedException {
    return await(
        web,
        ServicePage.TARGETS,
        page -> page.contains("\"health\":\"" + health + "\"") && page.contains(error));
  }

  private static String await(String web, ServicePage asked, Predicate<String> wanted)
      throws InterruptedException {
    String page = "";
    for (int poll = 0; poll < POLLS; poll++) {
      try (InputStream in = URI.create("http://" + web + asked.path()).toURL().openStream()) {
        page = new String(in.readAllBytes(), UTF_8);
        if (wanted.test(page)) {
          return page;
        }
      } catch (IOException starting) {
        page = starting.toString();
      }
      Thread.sleep(100);
    }
    throw new AssertionError("Prometheus never gave the awaited reply: " + page);
  }

  private static HttpServer exporter() throws IOException {
    HttpServer server = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
    server.createContext(
        "/metrics",
        exchange -> {
          byte[] page = "DCGM_FI_DEV_GPU_TEMP{gpu=\"0\"} 41\n".getBytes(UTF_8);
          exchange.getResponseHeaders().add("Content-Type", "text/plain; version=0.0.4");
          exchange.sendResponseHeaders(200, page.length);
          try (OutputStream body = exchange.getResponseBody()) {
            body.write(page);
          }
        });
    server.start();
    return server;
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, LOOPBACK)) {
      return socket.getLocalPort();
    }
  }

  private static Path program() {
    Optional<Path> found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .map(folder -> Path.of(folder, "prometheus"))
            .filter(Files::isExecutable)
            .findFirst();
    String reason =
        "prometheus is not on the PATH; install Debian's or conda-forge's package of that name";
    assertThat(found.isPresent() || !"true".equals(System.getenv("CI"))).as(reason).isTrue();
    Assumptions.assumeTrue(found.isPresent(), reason);
    return found.orElseThrow();
  }
}
